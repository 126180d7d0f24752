"""The goal of `stress` is any failure that holds up when it is confirmed."""

import math
from collections.abc import Sequence

from propjudge._judging.confirming import confirm
from propjudge._judging.outcome import Outcome
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Case, Origin
from propjudge._model.result import Verdict
from propjudge._parts.parts import Parts
from propjudge._search.loop import BlockResult, Goal
from propjudge._storage.files import MIB

_LIMIT_VERDICTS = (Verdict.TLE, Verdict.MLE, Verdict.OLE)


class FirstFailure(Goal):
    def __init__(self, runner: SubmissionRunner, parts: Parts) -> None:
        self._runner = runner
        self._parts = parts
        self._has_run = False
        self._too_many_pieces = math.inf

    def prepare(self, cases: Sequence[Case]) -> None:
        # Only a format makes cases so cheaply that the runs are all that there is to save on.
        self._runner.prepare([case for case in cases if case.by_format])

    def examine(self, case: Case, result: BlockResult) -> Outcome | None:
        outcomes = self._outcomes(case, result.notes)
        for outcome in outcomes:
            result.stats.add(outcome)
        return outcomes[-1] if outcomes[-1].fault else None

    def first_run(self, case: Case, *, fresh: bool) -> Outcome:
        """Run the case. A failure has yet to be confirmed."""
        return self._runner.evaluate(case, fresh=fresh)

    def _outcomes(self, case: Case, notes: set[str]) -> list[Outcome]:
        """Give one outcome, or several if a joined case has to be split. Only the last may fail."""
        if len(case.pieces) >= self._too_many_pieces:
            return self._in_halves(case, notes)
        fresh, self._has_run = case.origin is Origin.SAMPLE or not self._has_run, True
        first = self.first_run(case, fresh=fresh)
        if case.pieces and first.verdict in _LIMIT_VERDICTS:
            # Joining was our idea, so it must not cost the submission its limits; unless the
            # halves are so far within them that the joining has exposed a bug.
            halves = self._in_halves(case, notes)
            if halves[-1].fault:
                return halves
            if not _far_within_limits(halves):
                self._too_many_pieces = min(self._too_many_pieces, len(case.pieces))
                notes.add(
                    "many cases in one file were too much for its limits, so fewer were joined"
                )
                return halves
        believed = confirm(self._runner, first)
        if first.verdict == Verdict.TLE and not believed.fault:
            notes.add("a run exceeded the time limit, but kept within it when run alone")
        return [believed]

    def _in_halves(self, case: Case, notes: set[str]) -> list[Outcome]:
        pieces, middle = case.pieces, len(case.pieces) // 2
        outcomes: list[Outcome] = []
        for half in (pieces[:middle], pieces[middle:]):
            if not (outcomes and outcomes[-1].fault):
                joined = self._parts.inputs.join(half)
                if case.answer is not None:
                    joined = self._parts.solvers.answer(joined)
                outcomes += self._outcomes(joined, notes)
        return outcomes


def _far_within_limits(outcomes: list[Outcome]) -> bool:
    limits, usages = outcomes[0].run.limits, [outcome.usage for outcome in outcomes]
    return (
        sum(max(usage.cpu, usage.wall) for usage in usages) < limits.time / 4
        and sum(usage.memory for usage in usages) < limits.memory / 2
        and sum(len(outcome.run.stdout) for outcome in outcomes) < limits.output * MIB / 4
    )
