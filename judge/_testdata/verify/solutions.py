"""This module judges a problem's own solutions, on its tests or else by a search."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from propjudge._execution.sources import Code
from propjudge._execution.workers import Emit, as_finished
from propjudge._judging.stored_tests import first_alike
from propjudge._model.errors import JudgeError
from propjudge._model.expectation import Expectation
from propjudge._model.result import Submission, TestOutcome, Verdict
from propjudge._model.text import counted
from propjudge._model.verification import Check, Row
from propjudge._search.cache import CaseCache
from propjudge._session.context import JudgeContext
from propjudge._session.events import Progress, Update, Watch
from propjudge._session.jobs.base import Job, Task, perform
from propjudge._session.jobs.stored_tests import StoredTestsJob
from propjudge._session.jobs.stress import StressJob
from propjudge._session.options import DEFAULT_BUDGET
from propjudge._session.own_solutions import collect_solution, require_python_3
from propjudge._storage.solutions import EXPECTATIONS, Solution, folder_defaults
from propjudge._testdata.verify.checks import Passed, Skip, checked, require_none
from propjudge._testdata.verify.expectations import Scope, either, is_undecided, unmet
from propjudge._testdata.verify.margins import Bound, Margins

_ACCEPTED_SECONDS = 2.0


@dataclass(frozen=True)
class Judged:
    check: Check
    row: Row | None = None
    bounds: tuple[Bound, ...] = ()


def judged_solutions(
    context: JudgeContext, solutions: Sequence[Solution], job: StoredTestsJob | None, watch: Watch
) -> Iterator[Judged]:
    """Give each as soon as it and those before it are done. Without a job, search for failures."""
    cores = max(1, context.jobs // max(1, len(solutions)))

    def judge(index: int, emit: Emit) -> Judged:
        return _Trial(context, solutions[index], cores, emit).judged(job)

    def show(event: object) -> None:
        if isinstance(event, Progress):
            watch(replace(event, done=given, total=len(solutions)))

    given, waiting = 0, {}
    finished = as_finished(judge, range(len(solutions)), context.jobs, context.executor, show)
    with contextlib.closing(finished):
        for index, found in finished:
            if isinstance(found, Judged):
                waiting[index] = found
            else:
                waiting[index] = Judged(Check(solutions[index].name, "fault", str(found)))
            while given in waiting:
                yield waiting.pop(given)
                given += 1


class _Trial:
    def __init__(self, context: JudgeContext, solution: Solution, cores: int, emit: Emit) -> None:
        self._context = context
        self._solution = solution
        self._cores = cores
        self._emit = emit
        self._row: Row | None = None
        self._bounds: list[Bound] = []

    def judged(self, job: StoredTestsJob | None) -> Judged:
        check = checked(self._solution.name, lambda: self._on_tests(job) if job else self._search())
        return Judged(check, self._row, tuple(self._bounds))

    def _search(self) -> str:
        solution, code = self._solution, self._collect()
        if not self._context.parts.generators:
            raise Skip("there are no generators")
        seconds = DEFAULT_BUDGET if solution.must_fail else _ACCEPTED_SECONDS
        update = self._perform(code, StressJob(seconds=self._context.options.budget or seconds))
        submission, cases = update.submission, counted(update.submission.cases, "case")
        allowed = solution.verdicts - {Verdict.AC} if solution.must_fail else solution.verdicts
        if (Verdict.WA if submission.verdict == Verdict.PA else submission.verdict) not in allowed:
            detail = submission.failure.message if submission.failure else f"it passed {cases}"
            wanted = either(allowed)
            raise JudgeError(f"expected {wanted}, got {submission.verdict}: {detail}", update.input)
        return f"{submission.verdict} after {cases}"

    def _on_tests(self, job: StoredTestsJob) -> Passed:
        solution, code, scope = self._solution, self._collect(), Scope(job.scoring)
        # Where any verdict will do, the tests that the score does not need would only cost time.
        runs_all = any(each.is_about_tests for each in solution.expectations)
        submission = self._perform(code, replace(job, runs_all=runs_all)).submission
        submission = self._with_skipped_tests(code, job, submission)
        self._row = Row(
            solution=solution.name,
            verdict=submission.verdict,
            tests=submission.tests,
            score=submission.score,
            groups=submission.groups,
        )
        self._bounds += self._measure_bounds(code, job, submission)
        expectations = solution.expectations
        if job.notes:  # These tests give no score, and that has been said.
            expectations = tuple(replace(e, score=None, is_partial=False) for e in expectations)
        if self._is_rejected_as_polygon_sees_it(submission):
            expectations = tuple(each for each in expectations if not each.covers_all)
        faults, doubts = [], list(self._doubts(submission, scope))
        for each in expectations:
            for why in unmet(each, submission, scope):
                if self._is_excused(each, submission, scope):
                    doubts.append(f"{solution.name} is {submission.verdict} as a whole, but {why}")
                else:
                    faults.append(why)
        require_none(list(dict.fromkeys(faults)))
        return Passed(_summary(submission), doubts)

    def _is_rejected_as_polygon_sees_it(self, submission: Submission) -> bool:
        """Polygon has no tag for a partial score, so `rejected` stands for that too."""
        package = self._context.loaded.package
        is_tagged = package and package.format == "polygon" and self._solution.folder == "rejected"
        return bool(is_tagged) and submission.verdict == Verdict.PA

    def _is_excused(self, expectation: Expectation, submission: Submission, scope: Scope) -> bool:
        """In a scored legacy package, judges compare only the overall verdict with the folder."""
        package = self._context.loaded.package
        if not (package and package.format == "icpc-legacy" and scope.has_scores):
            return False
        default = folder_defaults(package.format).get(self._solution.folder)
        required = expectation.required
        return (
            expectation == default and Verdict.AC not in required and submission.verdict in required
        )

    def _with_skipped_tests(
        self, code: Code, job: StoredTestsJob, submission: Submission
    ) -> Submission:
        """Go on with the tests that timeouts cut off, for as long as an expectation needs them."""
        scope, outcomes = Scope(job.scoring), {test.name: test for test in submission.tests}
        stored = dict(zip(outcomes, job.tests, strict=True))
        for expectation in self._solution.expectations:
            while is_undecided(expectation, tests := list(outcomes.values()), scope):
                rest = [stored[t.name] for t in scope.tests_of(expectation, tests) if not t.verdict]
                again = StoredTestsJob(tuple(rest), tuple(first_alike(rest)), runs_all=True)
                more = self._perform(code, again).submission
                outcomes |= {test.name: test for test in more.tests}
        return replace(submission, tests=tuple(outcomes.values()))

    def _measure_bounds(
        self, code: Code, job: StoredTestsJob, submission: Submission
    ) -> Iterator[Bound]:
        name, scope = self._solution.name, Scope(job.scoring)
        names = (test.name for test in submission.tests)
        margins = Margins(self._context, dict(zip(names, job.tests, strict=True)))
        self._emit(Progress(name, "measuring its margin"))
        in_time: list[TestOutcome] = []
        for expectation in self._solution.expectations:
            tests = scope.tests_of(expectation, submission.tests)
            in_time += tests * expectation.is_lower_bound
            if expectation.is_upper_bound:
                yield from margins.upper_bound(name, code, tests)
        yield from margins.lower_bound(name, code, in_time)

    def _doubts(self, submission: Submission, scope: Scope) -> Iterator[str]:
        solution = self._solution
        for expectation in solution.expectations:
            if not scope.tests_of(expectation, submission.tests):
                yield f"{expectation.tests!a} in {EXPECTATIONS} matches no test"
        if solution.accepted and submission.verdict == Verdict.PA:
            yield f"{solution.name} is accepted on every test, but does not earn the best score"

    def _collect(self) -> Code:
        context = self._context
        python = context.options.python
        return collect_solution(self._solution, context.executor, context.boundary, python)

    def _perform(self, code: Code, job: Job) -> Update:
        path = str(self._solution.path)
        context = replace(self._context, shipped={path: code})
        task = Task(job, Submission(path=path), self._cores, finds_crash_line=False)
        update = perform(context, task, CaseCache(), self._emit)
        submission = update.submission
        if submission.error:
            raise JudgeError(submission.error, update.input)
        if submission.verdict == Verdict.CE:
            if context.loaded.package:
                require_python_3(submission.compiler_message)
            wanted = either(self._solution.verdicts)
            raise JudgeError(f"expected {wanted}, got CE: {submission.compiler_message}")
        return update


def _summary(submission: Submission) -> str:
    judged = [test for test in submission.tests if test.verdict]
    firsts: dict[Verdict | None, str] = {}
    # Where there are points, a sample seldom explains their loss.
    is_scored = submission.score is not None
    for test in sorted(judged, key=lambda test: is_scored and test.name.startswith("sample/")):
        firsts.setdefault(test.verdict, test.name)
    failures = [f"{verdict} on {name}" for verdict, name in firsts.items() if verdict != Verdict.AC]
    said = [" and ".join(failures) or f"AC after {counted(len(judged), 'test')}"]
    if submission.score is not None:
        most = "" if submission.max_score is None else f" of {submission.max_score:g}"
        said.insert(0, f"{submission.score:g}{most} points")
    if not_run := len(submission.tests) - len(judged):
        said.append(f"{counted(not_run, 'test')} not run")
    return "; ".join(said)
