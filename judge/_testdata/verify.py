"""`verify` checks a problem's own parts against each other."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from propjudge._execution.toolchain import NotInstalled, find_toolchain
from propjudge._execution.workers import as_finished
from propjudge._inputs.reader import InvalidInput
from propjudge._judging.stored_tests import load_test
from propjudge._model.case import Case
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import Submission, Verdict
from propjudge._model.text import counted, decode
from propjudge._search.cache import CaseCache
from propjudge._search.generation import CaseGenerator
from propjudge._search.plan import Plan
from propjudge._search.repeatability import Repeatability
from propjudge._session.context import JudgeContext
from propjudge._session.events import Update
from propjudge._session.jobs.base import Job, Task, perform
from propjudge._session.jobs.stored_tests import StoredTestsJob
from propjudge._session.jobs.stress import StressJob
from propjudge._session.options import DEFAULT_BUDGET
from propjudge._storage.files import read_bytes
from propjudge._storage.solutions import Solution, find_solutions

_BLOCKS = 12
_ACCEPTED_SECONDS = 2.0
_JUNK = ("", "\n", "junk\n", "-99999999999999999999 nan 1e999 ?\n", "\0\udcff\udcfe\x1b[0m")


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["ok", "fault", "skipped"]
    detail: str = ""
    input: str | None = None
    """This input shows the fault."""


class _Skip(Exception):
    pass


def verify(context: JudgeContext) -> Iterator[Check]:
    checks = _PartChecks(context)
    built = _checked("programs build", checks.build)
    if built.status == "fault":
        yield built
        return
    yield _checked("samples and edge cases", checks.given)
    if context.loaded.package:
        yield _checked("test data against validator", checks.stored)
    yield _checked("generators against validator", checks.generators)
    yield _checked("reference against optimized", checks.solutions)
    yield _checked("validator against junk", checks.validator)
    yield _checked("checker against junk", checks.checker)
    yield from _solutions(context)


def _checked(name: str, check: Callable[[], str]) -> Check:
    try:
        return Check(name, "ok", check())
    except (_Skip, NotInstalled) as why:
        return Check(name, "skipped", str(why))
    except JudgeError as error:
        return Check(name, "fault", str(error), error.input)
    except InputError as error:
        return Check(name, "fault", str(error))


class _PartChecks:
    def __init__(self, context: JudgeContext) -> None:
        self._context = context
        self._parts = context.parts
        self._generator = CaseGenerator(context.parts, context.options.max_size)
        self._plan = Plan(context.parts, context.seed, context.options.max_size)
        self._unanswered: list[Case] = []
        self._cases: list[Case] = []

    def build(self) -> str:
        self._context.build(self._parts.programs)
        return ""

    def given(self) -> str:
        self._require_answers()
        self._cases += [c for block in self._plan.given() for c in self._generator.answered(block)]
        if not self._cases:
            raise _Skip("there are none")
        return f"{len(self._cases)} valid, and the samples' answers are right"

    def stored(self) -> str:
        package = self._context.loaded.package
        assert package
        self._cases += [load_test(self._parts, test) for test in package.tests[:2]]
        if not self._parts.inputs.has_validator:
            raise _Skip("there is no validator that propjudge can run")
        for test in package.tests:
            text = decode(read_bytes(test.input))
            try:
                self._parts.inputs.validate(text)
            except InvalidInput as error:
                raise JudgeError(f"{test.name} is invalid: {error}") from None
        return f"{counted(len(package.tests), 'test')} valid"

    def generators(self) -> str:
        if not self._parts.generators:
            raise _Skip("there are no generators")
        repeatability = Repeatability(self._generator, self._plan)
        for block in itertools.islice(self._plan.rounds(), _BLOCKS):
            self._unanswered += self._generator.unanswered(block)
        if warnings := repeatability.warnings(patient=True):
            raise JudgeError(warnings[0])
        if not self._parts.inputs.has_validator:
            raise _Skip("the generators run, but there is no validator")
        return f"{counted(sum(len(c.pieces) or 1 for c in self._unanswered), 'case')} valid"

    def solutions(self) -> str:
        self._require_answers()
        solvers = self._parts.solvers
        self._cases += filter(None, map(self._generator.answer, self._unanswered))
        if not (solvers.reference and solvers.optimized):
            raise _Skip("there is only one solution")
        both = list(filter(solvers.suits_reference, self._cases))
        return f"they agree on {counted(len(both), 'input')}"

    def validator(self) -> str:
        if not self._parts.inputs.has_validator:
            raise _Skip("there is no validator")
        for junk in _JUNK[3:]:
            try:
                self._parts.inputs.validate(junk, strict=True)
            except InvalidInput:
                continue
            raise JudgeError("the validator accepts junk", junk)
        return "junk is rejected"

    def checker(self) -> str:
        cases = self._cases[:: max(1, len(self._cases) // 8)]
        if not cases:
            raise _Skip("there is no input to try it on")
        for case in cases:
            text, answer, check = case.text, case.expected, self._parts.checker.check
            if not case.answer_is_stored and not (own := check(text, answer, answer)).accepted:
                raise JudgeError(f"the checker rejects the expected answer: {own.message}", text)
            for junk in _JUNK:
                if check(text, junk, answer).accepted and junk.split() != answer.split():
                    raise JudgeError(f"the checker accepts the output {junk!a}", text)
        return f"junk is rejected on {counted(len(cases), 'input')}"

    def _require_answers(self) -> None:
        if not self._parts.solvers.can_answer:
            if self._context.loaded.package:
                raise _Skip("no accepted solution runs here")
            raise JudgeError("the problem has no reference solution")


def _solutions(context: JudgeContext) -> Iterator[Check]:
    package = context.loaded.package

    def judge(solution: Solution, _: object) -> Check:
        return _checked(solution.name, partial(judged, solution))

    def judged(solution: Solution) -> str:
        _require_language(context, solution)
        job: Job
        if package:
            job = StoredTestsJob(package.tests)
        elif context.parts.generators:
            seconds = _ACCEPTED_SECONDS if solution.accepted else DEFAULT_BUDGET
            job = StressJob(seconds=context.options.budget or seconds)
        else:
            raise _Skip("there are no generators")
        task = Task(job, Submission(path=str(solution.path)))
        return _as_expected(solution, perform(context, task, CaseCache(), lambda _: None))

    solutions = find_solutions(context.parts.problem.solutions)
    checks = dict(as_finished(judge, solutions, context.jobs, context.executor, lambda _: None))
    for solution in solutions:
        check = checks[solution]
        yield check if isinstance(check, Check) else Check(solution.name, "fault", str(check))


def _require_language(context: JudgeContext, solution: Solution) -> None:
    try:
        code = context.executor.collect(solution.path)
    except InputError:
        raise _Skip("its language is not one that propjudge knows") from None
    if "python2" in code.text.partition("\n")[0]:
        raise _Skip("Python 2 is not one of propjudge's languages")
    find_toolchain(code.language, context.options.python)


def _as_expected(solution: Solution, update: Update) -> str:
    submission = update.submission
    if submission.error:
        raise JudgeError(submission.error, update.input)
    failed = {test.verdict for test in submission.tests} - {Verdict.AC, None}
    verdicts = failed or {submission.verdict}
    # A slow or crashing solution may also be wrong somewhere; a wrong one may be nothing else.
    strict = solution.folder in ("accepted", "wrong_answer")
    if not (verdicts <= solution.verdicts if strict else verdicts & solution.verdicts):
        wanted, got = (" or ".join(sorted(map(str, v))) for v in (solution.verdicts, verdicts))
        detail = submission.failure.message if submission.failure else submission.compiler_message
        detail = detail or f"it passed {counted(submission.cases, 'case')}"
        raise JudgeError(f"expected {wanted}, got {got}: {detail}", update.input)
    return f"{' and '.join(sorted(map(str, verdicts)))} after {counted(submission.cases, 'case')}"
