"""`stress` searches for a failure, and shrinks the first that it finds."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from propjudge._judging.outcome import Outcome
from propjudge._model.case import Origin
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import Result, Submission
from propjudge._model.trust import Trust
from propjudge._parts.parts import Parts
from propjudge._search.broken_reference import require_a_working_reference
from propjudge._search.examples import known_inputs
from propjudge._search.first_failure import FirstFailure
from propjudge._search.generation import CaseGenerator
from propjudge._search.loop import search
from propjudge._search.plan import Block, Given, Plan
from propjudge._search.repeatability import Repeatability, advice_on_few_inputs
from propjudge._search.sources import CaseSource, answered_cases
from propjudge._search.stats import TotalStats
from propjudge._session.context import JudgeContext
from propjudge._session.events import Update
from propjudge._session.grouping import counterexamples
from propjudge._session.jobs.base import Command, Job
from propjudge._session.jobs.pypy import FirstFailureOfEitherPython, may_be_meant_for_pypy
from propjudge._session.jobs.recurrence import last_failure, report_if_recurring
from propjudge._session.jobs.searching import Search
from propjudge._session.jobs.unanswered import require_its_own_fault, shrunk
from propjudge._session.jobs.work import Work

_EARLIER_FAILURES = 50
_FEW_CASES = 10


@dataclass(frozen=True, kw_only=True)
class StressJob(Job):
    shares_counterexamples = True

    seconds: float
    max_cases: int | None = None
    shrink_seconds: float = 0
    try_first: tuple[Given, ...] = ()
    try_last: tuple[Given, ...] = ()
    """These two hold the failures of earlier runs."""
    last: Submission | None = None
    """This is how a lone submission failed in the last run."""
    is_alone: bool = False
    """Only the search of a lone submission may reuse a JVM between cases, or turn to PyPy."""

    def get_ready(self, parts: Parts) -> None:
        if self.last and parts.solvers.can_answer:
            parts.solvers.fastest().get_ready()

    def perform(self, work: Work) -> Update:
        if self.last and report_if_recurring(work, self.last):
            return work.update()
        if self.is_alone:
            work.runner.keep_jvms_warm()
        context = work.context
        plan = Plan(work.parts, context.seed, context.options.max_size)
        generator = CaseGenerator(
            work.parts, context.options.max_size, self.seconds, answers_are_optional=True
        )
        repeatability, goal = Repeatability(generator, plan), self._goal(work)

        source = answered_cases(plan.search(self.try_first), generator, work.cache)
        found = self._search(work, plan, source, goal)
        if self.try_last and not found:
            source = answered_cases([Block(self.try_last)], generator, work.cache)
            (result,) = search(source, goal, context.executor)
            found = result.found
        if found:
            require_a_working_reference(found, work.parts, work.runner)
            require_its_own_fault(work, found)
            work.fail(found)
        work.note(*repeatability.warnings())
        if not found and work.parts.programs_in("generator"):
            work.note(*advice_on_few_inputs(work.submission))
        return shrunk(work, found, self.shrink_seconds) if found else work.accepted()

    def _goal(self, work: Work) -> FirstFailure:
        if self.is_alone and may_be_meant_for_pypy(work):
            return FirstFailureOfEitherPython(work)
        return FirstFailure(work.runner, work.parts)

    def _search(
        self, work: Work, plan: Plan, source: CaseSource, goal: FirstFailure
    ) -> Outcome | None:
        searching = Search(work, plan, goal, self.seconds, self.max_cases)
        found = searching.first_failure(source)
        if (rules := work.parts.inputs.format) and not found:
            self._require_a_real_comparison(work, searching.total, rules.trust)
        if not searching.total.cases:
            raise InputError("the generators make no input as small as --max-size")
        return found

    def _require_a_real_comparison(self, work: Work, total: TotalStats, trust: Trust) -> None:
        """Say what is unsure about a format, and refuse a pass that rests on next to nothing."""
        if not any(generator.by_format for generator in work.parts.generators.values()):
            return
        work.note(*(f"the input format is uncertain: {doubt}" for doubt in trust.doubts))
        is_only_samples = bool(trust.doubts) and total.distinct <= len(known_inputs(work.parts))
        mostly_crashes = total.generated < min(work.reference_crashes, _FEW_CASES)
        has_enough = total.cases >= (self.max_cases or math.inf)
        if not has_enough and (not total.generated or is_only_samples or mostly_crashes):
            why = " ".join(work.submission.notes) or "Its rules are too tight to meet by chance."
            raise JudgeError(
                f"the input format gave next to no input to compare on. {why} Correct the format, "
                "which `propjudge infer` prints, or give a generator with --gen"
            )


@dataclass(frozen=True)
class Stress(Command):
    name = "stress"
    needs_answers = False

    is_watched: bool = False
    """If so, the last counterexample always comes first."""

    def prepare(self, context: JudgeContext, earlier: Iterable[Result]) -> StressJob:
        context.parts.require_generators()
        options, results = context.options, _comparable(context, earlier)
        failures = tuple(dict.fromkeys(_earlier_failures(results)))[:_EARLIER_FAILURES]
        # A run with a seed and a count is meant to be repeated, so earlier failures are tried last.
        is_repeatable = (
            options.seed is not None and options.cases is not None and not self.is_watched
        )
        path, *others = context.submissions.paths
        fingerprint = context.files.inputs_fingerprint()
        alike = (
            r for r in results if (r.command, r.problem_fingerprint) == (self.name, fingerprint)
        )
        return StressJob(
            last=None if others or is_repeatable else last_failure(alike, path),
            is_alone=not others,
            seconds=options.search_seconds,
            max_cases=options.cases,
            shrink_seconds=options.shrink_seconds,
            try_first=() if is_repeatable else failures,
            try_last=failures if is_repeatable else (),
        )


def _earlier_failures(results: Iterable[Result]) -> Iterator[Given]:
    for result in results:
        bare = (s for s in result.submissions if s.failure and not s.failure.has_expected)
        unanswered = set(counterexamples(bare))
        for text in counterexamples(result.submissions):
            yield Given(Origin.EARLIER_FAILURE, text, needs_answer=text not in unanswered)


def _comparable(context: JudgeContext, earlier: Iterable[Result]) -> list[Result]:
    """Give the runs whose counterexamples the parser can check, or the same generator made."""
    parts, fingerprint = context.parts, context.files.inputs_fingerprint()
    found = []
    for result in earlier:
        same_source = result.command == Stress.name and result.problem_fingerprint == fingerprint
        can_be_checked = parts.inputs.parser and result.command != "test"
        if result.problem == parts.problem.name and (same_source or can_be_checked):
            found.append(result)
    return found
