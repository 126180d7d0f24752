"""This pass tries what the problem's own `reduce` proposes."""

from collections.abc import Iterator

from propjudge._model.case import Case
from propjudge._parts.functions import guarded, require_text
from propjudge._parts.parts import Parts
from propjudge._shrinking.lowering import try_each
from propjudge._shrinking.scheduler import Pass, Steps
from propjudge._shrinking.state import ShrinkState


def _reduce(state: ShrinkState) -> Steps:
    while (yield from try_each(state.try_text, proposals(state.reproducer.parts, state.case))):
        pass


def proposals(parts: Parts, case: Case) -> Iterator[str]:
    reducer = parts.reducer
    if reducer is None or not parts.inputs.is_users_word:
        return
    value, call = parts.inputs.value_of(case), (reducer.title, reducer.timeout, case.text)
    made = guarded(*call, lambda: iter(reducer.function(value)))
    while (proposal := guarded(*call, lambda: next(made, None))) is not None:
        yield require_text(reducer.title, proposal, case.text)


OWN_REDUCTIONS = Pass("the problem's own reductions", _reduce)
