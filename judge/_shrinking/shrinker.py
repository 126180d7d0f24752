"""The shrinker takes a failure to the smallest that its passes can find within the budget.

The best so far is published as it improves, so that an interrupt loses little.
"""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from propjudge._judging.confirming import confirm, judge
from propjudge._judging.outcome import Outcome
from propjudge._model.result import Verdict
from propjudge._search.cache import CaseCache
from propjudge._shrinking.passes.choices import choice_passes
from propjudge._shrinking.passes.pieces import DROP_PIECES
from propjudge._shrinking.passes.reductions import OWN_REDUCTIONS
from propjudge._shrinking.passes.restart import FreshSearch
from propjudge._shrinking.passes.strategy import BY_HYPOTHESIS
from propjudge._shrinking.passes.text import TEXT_PASSES
from propjudge._shrinking.reproducer import Reproducer
from propjudge._shrinking.scheduler import Pass, Scheduler
from propjudge._shrinking.state import ShrinkState

_PUBLISH_SECONDS = 0.3


class Methods(Enum):
    ALL = auto()
    BY_FORMAT = auto()
    VOUCHED_FOR = auto()
    """These are all but the edits by an input format."""


def _passes(
    methods: Methods, scheduler: Scheduler, cache: CaseCache, seed: int, jobs: int
) -> list[Pass]:
    """List the passes with the cheapest gain first. One that does not apply takes no step."""
    from propjudge._shrinking.passes.formats import FORMAT_PASSES  # Only a failure needs these.

    by_format = [] if methods is Methods.VOUCHED_FOR else FORMAT_PASSES
    if methods is Methods.BY_FORMAT:
        return by_format
    edits = [DROP_PIECES, OWN_REDUCTIONS, *by_format, BY_HYPOTHESIS, *choice_passes(), *TEXT_PASSES]
    small_sizes, *searches = FreshSearch(scheduler, edits, cache, seed, jobs).passes()
    return [small_sizes, *edits, *searches]


class Shrinker:
    def __init__(
        self, reproducer: Reproducer, methods: Methods, cache: CaseCache, seed: int, jobs: int
    ) -> None:
        self.finished = False
        """This is set once no pass has anything left to try."""
        self._reproducer = reproducer
        self._scheduler = Scheduler(reproducer.deadline)
        self._passes = _passes(methods, self._scheduler, cache, seed, jobs)

    @property
    def runs(self) -> int:
        return self._reproducer.runs

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(self._scheduler.used)

    @property
    def notes(self) -> list[str]:
        """Say why a way of shrinking that the problem offers was not used."""
        parts, errors = self._reproducer.parts, self._scheduler.errors
        notes = [f"shrinking went on without {p.method}: {error}" for p, error in errors.items()]
        if parts.reducer and not parts.inputs.is_users_word:
            notes.append("`reduce` was not used: give the problem `parse` or `validator` as well")
        if parts.inputs.has_own_validator and not parts.inputs.rejects_junk:
            notes.append("the validator accepts junk, so the text of the input was not edited")
        return notes

    def shrink(self, found: Outcome, publish: Callable[[Outcome], object]) -> Outcome:
        """Shrink a confirmed failure. What comes back is confirmed too."""
        best = found
        while not self.finished and not self._reproducer.deadline.expired:
            best = self._shrink_from(best, publish)
        if best is found:
            return found
        runner = self._reproducer.runner
        final = judge(runner, best.case, fresh=True)
        if final.signature == found.signature and not final.unstable:
            return final
        # A larger example that always fails is worth more than a small one that sometimes does.
        if found.verdict == Verdict.TLE or not confirm(runner, found).unstable:
            return found
        return replace(best, unstable=True)

    def _shrink_from(self, published: Outcome, publish: Callable[[Outcome], object]) -> Outcome:
        """Give the best failure that holds up. Return early if one does not."""
        deadline, state = self._reproducer.deadline, ShrinkState(published, self._reproducer)
        publish_at = deadline.elapsed + _PUBLISH_SECONDS
        with contextlib.closing(self._scheduler.run(self._passes, state)) as steps:
            for _ in steps:
                if deadline.expired:
                    break
                if state.outcome is not published and deadline.elapsed > publish_at:
                    if not self._holds_up(state.outcome):
                        return published
                    publish(published := state.outcome)
                    publish_at = deadline.elapsed + _PUBLISH_SECONDS
        if state.outcome is not published and not self._holds_up(state.outcome):
            return published
        self.finished = not deadline.expired
        return state.outcome

    def _holds_up(self, outcome: Outcome) -> bool:
        """Say whether it fails in a fresh start too. If not, warm starts are given up."""
        if not outcome.run.warm or outcome.verdict == Verdict.TLE:
            return True
        runner, relaxed = self._reproducer.runner, self._reproducer.relaxed
        if (
            runner.evaluate(outcome.case, fresh=True, relaxed=relaxed).signature
            == outcome.signature
        ):
            return True
        runner.warm = False
        return False
