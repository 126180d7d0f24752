"""This module runs a submission on stored tests as they are asked for, on several cores."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import NamedTuple

from propjudge._execution.verdicts import Fault
from propjudge._execution.workers import in_order
from propjudge._judging.confirming import confirm
from propjudge._judging.outcome import Outcome
from propjudge._judging.scoring import Judgement, mark_of
from propjudge._judging.stored_tests import load_for_judging
from propjudge._model.result import TestOutcome, Verdict
from propjudge._model.scoring import ScoredTest
from propjudge._model.text import digest, storable
from propjudge._search.stats import SearchStats, TotalStats
from propjudge._session.jobs.work import Work
from propjudge._storage.tests import StoredTest


class PlannedTest(NamedTuple):
    stored: StoredTest
    original: int
    """This is the index of the first test that is the same as this one, which may be its own."""
    scored: ScoredTest | None
    """This is the test as the first group that holds it has it."""
    counts: bool


class _Run(NamedTuple):
    judgement: Judgement
    stats: SearchStats
    evidence: Outcome | None
    """A worker sends back a whole outcome only if it may have to be shown."""


class StoredRuns:
    """Workers run ahead in the expected order, and start anew if some tests are passed over."""

    def __init__(
        self, work: Work, tests: Sequence[PlannedTest], order: Sequence[int], *, tells_all: bool
    ) -> None:
        self.total = TotalStats()
        self.outcomes: dict[int, TestOutcome] = {}
        self._failures: dict[tuple[Verdict, bool], Outcome] = {}
        """This has the first failure with each verdict, among tests that count and the others."""
        self._work = work
        self._tests = tests
        self._order = order
        self._tells_all = tells_all
        self._done: dict[int, _Run] = {}
        self._queue: deque[int] = deque()
        self._results: Generator[_Run, None, None] | None = None

    def judge(self, index: int) -> Judgement:
        """Give the judgement of a test, which runs unless it or its like has run already."""
        original = self._tests[index].original
        if original not in self._done:
            self._done[original] = self._result_of(index)
            self.total.merge(self._done[original].stats)
        if index not in self.outcomes:
            self._record(index)
        return self._done[original].judgement

    def failure(self, verdict: Verdict | None = None) -> Outcome | None:
        """Give the first failure, by preference one with this verdict, and then one that counts."""
        best = max(self._failures, key=lambda key: (key[0] == verdict, key[1]), default=None)
        return self._failures[best] if best else None

    def close(self) -> None:
        if self._results:
            self._results.close()

    def _result_of(self, index: int) -> _Run:
        if not (self._results and self._queue and self._queue[0] == index):
            self.close()
            ahead: dict[int, int] = {}
            for later in self._order[self._order.index(index) :]:
                ahead.setdefault(self._tests[later].original, later)
            self._queue = deque(ahead[original] for original in ahead if original not in self._done)
            work = self._work
            self._results = in_order(self._run, [*self._queue], work.cores, work.context.executor)
        self._queue.popleft()
        return next(self._results)

    def _run(self, index: int) -> _Run:
        work, (test, original, scored, _) = self._work, self._tests[index]
        key = digest("test", original)
        (case,) = work.cache.get(key, lambda: [load_for_judging(work.parts, test)])
        # On a cluster, the checker of a cached group lies in the folder of an earlier task.
        case = replace(case, name=test.name, group=test.group, is_scored=bool(scored))
        outcome = work.runner.evaluate(case, fresh=index == 0)
        if not (scored and _has_credit(outcome)):
            outcome = confirm(work.runner, outcome)
        credit = outcome.credit if scored and _has_credit(outcome) else None
        stats = SearchStats()
        stats.add(outcome)
        judgement = Judgement(outcome.verdict, outcome.message, credit, outcome.comment)
        return _Run(judgement, stats, outcome if outcome.fault or credit else None)

    def _record(self, index: int) -> None:
        work, (test, original, scored, counts) = self._work, self._tests[index]
        judgement, stats, evidence = self._done[original]
        if counts:  # Outputs can be large. A sample's is kept for a group that shares the sample.
            self._done[original] = _Run(judgement, stats, None)
        mark = mark_of(scored or ScoredTest(test.name), judgement)
        message = mark.message or judgement.comment * self._tells_all
        shown = self.outcomes[index] = TestOutcome(
            name=storable(test.name),
            verdict=mark.verdict,
            usage=stats.usage,
            message=storable(message),
        )
        if evidence and mark.verdict != Verdict.AC:
            if mark.verdict == Verdict.PA:
                evidence = replace(evidence, fault=Fault(Verdict.PA, mark.message))
            work.record_behaviour(test.name, evidence)
            case = replace(evidence.case, name=test.name, group=test.group)
            self._failures.setdefault((mark.verdict, counts), replace(evidence, case=case))
        if self._tells_all or work.progress_is_due:
            work.tell(f"test {index + 1} of {len(self._tests)}", shown)


def _has_credit(outcome: Outcome) -> bool:
    return outcome.credit is not None and outcome.verdict in (Verdict.AC, Verdict.WA)
