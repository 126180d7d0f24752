"""`verify`: a problem's own parts, checked against each other."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from propjudge._execution.toolchain import NotInstalled, find_toolchain
from propjudge._execution.workers import as_finished
from propjudge._inputs.reader import InvalidInput
from propjudge._judging.case import Case, Input
from propjudge._judging.stored import load_test
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import Verdict
from propjudge._model.text import counted, decode
from propjudge._search.plan import Plan
from propjudge._search.repeatability import Repeatability
from propjudge._session.bench import Bench
from propjudge._session.events import Update
from propjudge._session.tasks import Task, perform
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
    """The input that shows the fault."""


class _Skip(Exception):
    pass


def verify(bench: Bench) -> Iterator[Check]:
    parts = _Parts(bench)
    built = _checked("programs build", parts.build)
    if built.status == "fault":
        yield built
        return
    yield _checked("samples and edge cases", parts.given)
    if bench.loaded.package:
        yield _checked("test data against validator", parts.stored)
    yield _checked("generators against validator", parts.generators)
    yield _checked("reference against optimized", parts.solutions)
    yield _checked("validator against junk", parts.validator)
    yield _checked("checker against junk", parts.checker)
    yield from _solutions(bench)


def _checked(name: str, check: Callable[[], str]) -> Check:
    try:
        return Check(name, "ok", check())
    except (_Skip, NotInstalled) as why:
        return Check(name, "skipped", str(why))
    except JudgeError as error:
        return Check(name, "fault", str(error), error.input)
    except InputError as error:
        return Check(name, "fault", str(error))


class _Parts:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._oracle = bench.oracle
        self._problem = bench.loaded.problem
        self._plan = Plan(self._problem, bench.seed, bench.options.max_size)
        self._inputs: list[Input] = []
        self._cases: list[Case] = []

    def build(self) -> str:
        self._bench.build_parts()
        return ""

    def given(self) -> str:
        self._require_answers()
        self._cases += [c for block in self._plan.given() for c in self._bench.maker.cases(block)]
        if not self._cases:
            raise _Skip("there are none")
        return f"{len(self._cases)} valid, and the samples' answers are right"

    def stored(self) -> str:
        package = self._bench.loaded.package
        assert package
        self._cases += [load_test(self._oracle, test, trusted=True) for test in package.tests[:2]]
        if not self._oracle.vouches:
            raise _Skip("there is no validator that propjudge can run")
        for test in package.tests:
            text = decode(read_bytes(test.input))
            try:
                self._oracle.inspect(text)
            except InvalidInput as error:
                raise JudgeError(f"{test.name} is invalid: {error}") from None
        return f"{counted(len(package.tests), 'test')} valid"

    def generators(self) -> str:
        maker = self._bench.maker
        if not maker.generators:
            raise _Skip("there are no generators")
        repeatability = Repeatability(maker, self._plan)
        for block in itertools.islice(self._plan.rounds(), _BLOCKS):
            self._inputs += maker.generated(block)
        if warnings := repeatability.warnings(patient=True):
            raise JudgeError(warnings[0])
        if not self._oracle.vouches:
            raise _Skip("the generators run, but there is no validator")
        return f"{counted(sum(len(input.parts) or 1 for input in self._inputs), 'case')} valid"

    def solutions(self) -> str:
        self._require_answers()
        self._cases += map(self._oracle.answer, self._inputs)
        if not (self._problem.reference and self._problem.optimized):
            raise _Skip("there is only one solution")
        bound = self._problem.reference_max_size
        both = [c for c in self._cases if not bound or (self._oracle.extent(c.input) or 0) <= bound]
        return f"they agree on {counted(len(both), 'input')}"

    def validator(self) -> str:
        if not self._oracle.vouches:
            raise _Skip("there is no validator")
        for junk in _JUNK[3:]:
            try:
                self._oracle.inspect(junk, strict=True)
            except InvalidInput:
                continue
            raise JudgeError("the validator accepts junk", junk)
        return "junk is rejected"

    def checker(self) -> str:
        cases = self._cases[:: max(1, len(self._cases) // 8)]
        if not cases:
            raise _Skip("there is no input to try it on")
        for case in cases:
            text, answer = case.input.text, case.answer
            if not case.stored and (objection := self._oracle.check(text, answer, answer)):
                raise JudgeError(f"the checker rejects the expected answer: {objection}", text)
            for junk in _JUNK:
                rejected = self._oracle.check(text, junk, answer) is not None
                if not rejected and junk.split() != answer.split():
                    raise JudgeError(f"the checker accepts the output {junk!a}", text)
        return f"junk is rejected on {counted(len(cases), 'input')}"

    def _require_answers(self) -> None:
        if not (self._problem.reference or self._problem.optimized):
            if self._bench.loaded.package:
                raise _Skip("no accepted solution runs here")
            raise JudgeError("the problem has no reference solution")


def _solutions(bench: Bench) -> Iterator[Check]:
    package = bench.loaded.package

    def judge(solution: Solution, _: object) -> Check:
        return _checked(solution.name, partial(judged, solution))

    def judged(solution: Solution) -> str:
        _require_language(bench, solution)
        budget = bench.options.budget or (_ACCEPTED_SECONDS if solution.accepted else None)
        quick = replace(bench, options=replace(bench.options, budget=budget, shrink_budget=0))
        task = Task("stress", str(solution.path))
        if package:
            task = Task("test", str(solution.path), tests=package.tests)
        elif not bench.maker.generators:
            raise _Skip("there are no generators")
        return _as_expected(solution, perform(quick, task, lambda _: None))

    solutions = find_solutions(bench.loaded.problem.solutions)
    checks = dict(as_finished(judge, solutions, bench.jobs, bench.executor, lambda _: None))
    for solution in solutions:
        check = checks[solution]
        yield check if isinstance(check, Check) else Check(solution.name, "fault", str(check))


def _require_language(bench: Bench, solution: Solution) -> None:
    try:
        code = bench.executor.collect(solution.path)
    except InputError:
        raise _Skip("its language is not one that propjudge knows") from None
    if "python2" in code.text.partition("\n")[0]:
        raise _Skip("Python 2 is not one of propjudge's languages")
    find_toolchain(code.language, bench.options.python)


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
