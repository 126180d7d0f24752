"""`test` judges a submission on stored tests."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self

from propjudge._execution.workers import in_order
from propjudge._judging.confirming import judge
from propjudge._judging.outcome import Outcome
from propjudge._judging.stored_tests import load_test
from propjudge._model.errors import InputError
from propjudge._model.result import Result, TestOutcome, Verdict
from propjudge._model.text import digest, storable
from propjudge._parts.parts import Parts
from propjudge._parts.programs import PartProgram
from propjudge._search.stats import SearchStats, TotalStats
from propjudge._session.context import JudgeContext
from propjudge._session.events import Update
from propjudge._session.jobs.base import Command, Job
from propjudge._session.jobs.work import Work
from propjudge._session.loading import LoadedProblem
from propjudge._storage.files import read_bytes
from propjudge._storage.tests import StoredTest, find_tests


@dataclass(frozen=True)
class StoredTestsJob(Job):
    uses_seed = False

    tests: tuple[StoredTest, ...]

    def perform(self, work: Work) -> Update:
        tests, clock, total = self.tests, work.deadline(0), TotalStats()
        shown = [TestOutcome(name=storable(test.name), verdict=None) for test in tests]
        indices, executor = range(len(tests)), work.context.executor
        results = in_order(partial(self._judge, work), indices, work.cores, executor)
        with contextlib.closing(results):
            for index, (stats, failure) in enumerate(results):
                total.merge(stats)
                verdict = failure.verdict if failure else Verdict.AC
                shown[index] = replace(shown[index], verdict=verdict, usage=stats.usage)
                if work.progress_is_due:
                    work.tell(f"test {index + 1} of {len(tests)}")
                if failure:
                    work.record_behaviour(tests[index].name, failure)
                    if work.submission.failure is None:
                        work.fail(failure)
                if work.has_timed_out_enough:
                    break
        work.describe(total)
        work.submission = replace(
            work.submission,
            families={},
            tests=tuple(shown),
            seconds=round(clock.elapsed, 3),
        )
        return work.update() if work.submission.failure else work.accepted()

    def _judge(self, work: Work, index: int) -> tuple[SearchStats, Outcome | None]:
        test, stats = self.tests[index], SearchStats()
        (case,) = work.cache.get(digest("test", index), lambda: [load_test(work.parts, test)])
        # On a cluster, the checker of a cached group lies in the folder of an earlier task.
        outcome = judge(work.runner, replace(case, group=test.group), fresh=index == 0)
        stats.add(outcome)
        return stats, outcome if outcome.fault else None

    def programs(self, parts: Parts) -> Sequence[PartProgram]:
        return parts.programs_in("checker", "validator")

    def fingerprint(self) -> str:
        return digest(*(digest(file, read_bytes(file)) for file in self.files()))

    def files(self) -> list[Path]:
        return [file for test in self.tests for file in (test.input, test.answer) if file]

    def moved(self, new_place: Callable[[Path], Path], context: JudgeContext) -> Self:
        tests = [
            replace(
                test, input=new_place(test.input), answer=test.answer and new_place(test.answer)
            )
            for test in self.tests
        ]
        return replace(self, tests=_as_the_package_has_them(context, tests))

    def file_of(self, origin: str) -> Path | None:
        own = (
            test.input for test in self.tests if storable(test.name) == origin and not test.texts
        )
        return next(own, None)


@dataclass(frozen=True)
class StoredTests(Command):
    name = "test"

    roots: tuple[Path, ...]
    """Without any, the tests are those of the problem's package, or else the samples."""

    def prepare(self, context: JudgeContext, earlier: Iterable[Result]) -> StoredTestsJob:
        return StoredTestsJob(tests_to_run(context, self.roots))

    def test_paths(self) -> list[Path]:
        return list(self.roots)


def tests_to_run(context: JudgeContext, roots: Sequence[Path]) -> tuple[StoredTest, ...]:
    loaded = context.loaded
    found = find_tests(roots, list(map(Path, loaded.choice.submissions))).tests
    if loaded.package and not found:
        loaded.package.require("tests")
    found = found or (loaded.package.tests if loaded.package else _samples(loaded))
    if not found:
        raise InputError("say where the tests are, with --tests DIR")
    tests = _as_the_package_has_them(context, found)
    for test in tests:
        if test.answer is None and not context.parts.solvers.can_answer:
            raise InputError(
                f"{test.title} has no answer: add one, such as a .ans or .out file, or give --ref"
            )
    return tests


def _samples(loaded: LoadedProblem) -> tuple[StoredTest, ...]:
    """Give the samples of `--statement` and `--samples` as tests."""
    if not (loaded.choice.statement or loaded.choice.samples):
        return ()
    source, samples = loaded.described_in[-1], enumerate(loaded.problem.samples, 1)
    return tuple(StoredTest(f"sample-{n}", source, source, texts=pair) for n, pair in samples)


def _as_the_package_has_them(
    context: JudgeContext, tests: Iterable[StoredTest]
) -> tuple[StoredTest, ...]:
    """Give a package's own tests their names and groups. Any other test stays the user's."""
    package = context.loaded.package
    own = {test.input.resolve(): test for test in (package.tests if package else ())}
    return tuple(own.get(test.input.resolve(), test) for test in tests)
