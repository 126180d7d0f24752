"""This pass lets Hypothesis shrink a case that it took from one of the user's strategies."""

from propjudge._model.case import Recipe
from propjudge._shrinking.scheduler import Pass, Steps, generated_case
from propjudge._shrinking.state import ShrinkState

_CALLS = (64, 512, 2048)
"""Hypothesis cannot be paused, so each step starts it again and lets it get further."""


class _CallLimitReached(Exception):
    pass


def _shrink_by_hypothesis(state: ShrinkState) -> Steps:
    recipe, start = state.generated.recipe, state.generated.text
    if recipe is None or state.reproducer.parts.generators[recipe.family].takes_seed:
        return
    failing = {start}
    for calls in _CALLS:
        finished = _run_hypothesis(state, recipe, failing, recipe.count + calls)
        yield finished
        if finished:
            return


def _run_hypothesis(state: ShrinkState, recipe: Recipe, failing: set[str], calls: int) -> bool:
    """Lead Hypothesis to the failure and on from there. Say whether it got to the end."""
    reproducer, reached = state.reproducer, False

    def fails(text: str) -> bool:
        nonlocal calls, reached
        calls -= 1
        if calls < 0 or reproducer.deadline.expired:
            raise _CallLimitReached
        if (case := reproducer.parse(text)) is None:
            return False
        if reached and state.try_text(case.text):
            failing.add(case.text)
        reached |= case.text in failing
        return case.text in failing

    try:
        reproducer.parts.generators[recipe.family].shrink(recipe, fails)
    except _CallLimitReached:
        return False
    return True


BY_HYPOTHESIS = Pass("Hypothesis", _shrink_by_hypothesis, generated_case)
