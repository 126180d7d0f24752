"""This module spends the budget of `stress`: on its plan, and then on the largest inputs.

The plan starts small, since most mistakes show there. A slow program would never get to its
largest inputs, and a slow reference cannot answer them. So they get a share of the time to
themselves, for the checks that need no answer.
"""

import contextlib
import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from propjudge._judging.checks import CHECKER, SANITIZERS
from propjudge._judging.outcome import Outcome
from propjudge._model.text import counted
from propjudge._parts.checkers import BuiltInChecker
from propjudge._search.first_failure import FirstFailure
from propjudge._search.generation import CaseGenerator
from propjudge._search.loop import search
from propjudge._search.plan import Plan
from propjudge._search.sources import CaseSource, answered_cases
from propjudge._search.stats import TotalStats
from propjudge._session.jobs.work import Work

_PLAN_SHARE_ALONE = 0.4
_PLAN_SHARE_WITH_A_REFERENCE = 0.7
_CASES_PER_EXTREME = 10
_BEYOND_THE_REFERENCE = "beyond that, no answer was compared: only the other checks were made"
_NO_SANITIZERS = "no run under sanitizers came to its end: it may not build or start with them here"


class Search:
    def __init__(
        self, work: Work, plan: Plan, goal: FirstFailure, seconds: float, max_cases: int | None
    ) -> None:
        self.total = TotalStats()
        self._work = work
        self._plan = plan
        self._goal = goal
        self._seconds = seconds
        self._max_cases = max_cases
        self._has_extremes = plan.uses_format and not work.parts.interaction_for
        self._reference_fell_short = False
        self._spent = 0.0

    def first_failure(self, source: CaseSource) -> Outcome | None:
        """Search, and put in the submission what was tried."""
        work = self._work
        try:
            found = self._compare(source) if work.parts.solvers.can_answer else self._alone(source)
        finally:
            work.describe(self.total)
            work.submission = replace(work.submission, seconds=round(self._spent, 3))
        if self.total.unanswered and not found:
            work.note(*self._checks_not_made())
        return found

    def _checks_not_made(self) -> Iterator[str]:
        work, made = self._work, self.total.checks
        if work.runner.sanitizers.are_wanted and SANITIZERS.name not in made:
            yield _NO_SANITIZERS
        judged = made[CHECKER.name].inputs if CHECKER.name in made else 0
        unjudged = self.total.unanswered - judged
        if unjudged and not isinstance(work.parts.checker, BuiltInChecker):
            yield (
                f"the checker had no say on {counted(unjudged, 'input')}: it needs an answer, or "
                "it crashed on the output"
            )

    def _alone(self, source: CaseSource) -> Outcome | None:
        self._work.runner.sanitizers.build()
        if self._max_cases or not self._has_extremes:
            return self._run(source, self._seconds, self._max_cases)
        share = _PLAN_SHARE_ALONE * self._seconds
        found = self._run(source, share)
        has_tried_all = self._spent < share
        return found if found or has_tried_all else self._extremes()

    def _compare(self, source: CaseSource) -> Outcome | None:
        share = math.inf if self._max_cases else _PLAN_SHARE_WITH_A_REFERENCE * self._seconds
        found = self._run(
            source,
            self._seconds,
            self._max_cases,
            is_enough=lambda: self._spent > share and self._wants_extremes,
        )
        if found or not self._wants_extremes:
            return found
        self._work.note(_BEYOND_THE_REFERENCE)
        self._work.runner.sanitizers.build()
        return self._extremes()

    @property
    def _wants_extremes(self) -> bool:
        """A reference that crashes shows that the format allows inputs which no program can do."""
        is_sound = not self._work.reference_crashes
        return self._has_extremes and self._reference_fell_short and is_sound

    def _extremes(self) -> Outcome | None:
        work, left = self._work, self._seconds - self._spent
        parts = replace(work.parts, solvers=work.parts.solvers.without_answers())
        generator = CaseGenerator(parts, work.context.options.max_size, self._seconds)
        source = answered_cases(self._plan.extremes(), generator, work.cache)
        most = self._max_cases and max(1, self._max_cases // _CASES_PER_EXTREME)
        return self._run(source, left, most)

    def _run(
        self,
        source: CaseSource,
        seconds: float,
        max_cases: int | None = None,
        is_enough: Callable[[], bool] = lambda: False,
    ) -> Outcome | None:
        work, before = self._work, self._spent
        deadline, executor = work.deadline(seconds), work.context.executor
        results = search(
            source, self._goal, executor, deadline=deadline, max_cases=max_cases, jobs=work.cores
        )
        try:
            with contextlib.closing(results):
                for result in results:
                    self._spent = before + deadline.elapsed
                    self.total.merge(result.stats)
                    work.note(*sorted(result.notes))
                    work.remark(result.remarks)
                    self._reference_fell_short |= any(r.is_of_reach for r in result.remarks)
                    if result.found or is_enough():
                        return result.found
                    if work.progress_is_due:
                        work.describe(self.total)
                        work.tell(f"{counted(self.total.cases, 'case')} passed")
                        work.publish()
        finally:
            self._spent = before + deadline.elapsed
        return None
