"""`test` judges a submission on stored tests."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self

from propjudge._judging.outcome import Outcome
from propjudge._judging.scoring import Judgement, Score, Scorer
from propjudge._judging.scoring_programs import run_grader
from propjudge._judging.stored_tests import first_alike
from propjudge._model.errors import InputError
from propjudge._model.result import (
    VERDICT_NAMES,
    GroupOutcome,
    Result,
    Submission,
    TestOutcome,
    Verdict,
)
from propjudge._model.scoring import ScoredGroup
from propjudge._model.text import digest, storable
from propjudge._parts.parts import Parts
from propjudge._parts.programs import Builder, PartProgram, part_limits
from propjudge._session.context import JudgeContext
from propjudge._session.events import Update
from propjudge._session.jobs.base import Command, Job
from propjudge._session.jobs.stored_runs import PlannedTest, StoredRuns
from propjudge._session.jobs.work import MAX_TIMEOUTS, Work
from propjudge._session.loading import LoadedProblem
from propjudge._session.stored_scoring import scoring_of
from propjudge._storage.files import read_bytes
from propjudge._storage.tests import StoredTest, find_tests


@dataclass(frozen=True)
class StoredTestsJob(Job):
    uses_seed = False
    checks_properties = False

    tests: tuple[StoredTest, ...]
    originals: tuple[int, ...] = ()
    """Each test has the index of the first that is the same. If this is empty, all differ."""
    scoring: ScoredGroup | None = None
    notes: tuple[str, ...] = ()
    runs_all: bool = False
    """If so, tests run even after their group has failed, and each outcome is told as it comes."""

    @classmethod
    def of(
        cls,
        context: JudgeContext,
        tests: Sequence[StoredTest],
        *,
        runs_all: bool = False,
        whole: bool = True,
    ) -> Self:
        """Make the job with the problem's scoring. `whole` is false for a part of a suite."""
        tree, note = scoring_of(context, tests, whole=whole)
        return cls(tuple(tests), tuple(first_alike(tests)), tree, (note,) * bool(note), runs_all)

    def perform(self, work: Work) -> Update:
        clock = work.deadline(0)
        work.note(*self.notes)
        index_of = {test.name: index for index, test in enumerate(self.tests)}
        grouped = [index_of[test.name] for test in self.scoring.tests()] if self.scoring else []
        others = sorted(set(range(len(self.tests))) - set(grouped))
        first = range(len(self.tests)) if self.runs_all else others
        order = list(dict.fromkeys([*first, *grouped]))
        runs = StoredRuns(work, self._planned(), order, tells_all=self.runs_all)
        with contextlib.closing(runs):
            self._run_each(work, runs, first)
            score = self.scoring and _score(work, self.scoring, lambda t: runs.judge(index_of[t]))
        work.describe(runs.total)
        shown = [
            runs.outcomes.get(index) or TestOutcome(name=storable(test.name), verdict=None)
            for index, test in enumerate(self.tests)
        ]
        work.submission = replace(
            work.submission, families={}, tests=tuple(shown), seconds=round(clock.elapsed, 3)
        )
        if score:
            self._conclude(work, runs, score, [shown[index] for index in others])
        return work.update() if work.submission.verdict else work.accepted()

    def _planned(self) -> list[PlannedTest]:
        in_groups = list(self.scoring.tests()) if self.scoring else []
        scored = {test.name: test for test in reversed(in_groups)}
        groups = self.scoring.groups() if self.scoring else ()
        idle = {test.name for group in groups if not group.counts for test in group.tests()}
        originals = self.originals or range(len(self.tests))
        return [
            PlannedTest(test, original, scored.get(test.name), test.name not in idle)
            for test, original in zip(self.tests, originals, strict=True)
        ]

    def _run_each(self, work: Work, runs: StoredRuns, indices: Iterable[int]) -> None:
        """Run these tests, but for those of a folder in which too many have timed out."""
        timeouts: Counter[str] = Counter()
        for index in indices:
            folder = self.tests[index].group.name
            if timeouts[folder] < MAX_TIMEOUTS:
                timeouts[folder] += runs.judge(index).verdict == Verdict.TLE
            # Without groups the first failure decides, so an interrupt should keep it.
            if not (self.scoring or work.submission.failure) and (failure := runs.failure()):
                work.fail(failure)

    def _conclude(
        self, work: Work, runs: StoredRuns, score: Score, ungrouped: list[TestOutcome]
    ) -> None:
        """Give the verdict and the score. A test that is in no group can still deny a pass."""
        assert self.scoring
        verdict = score.verdict
        if verdict == Verdict.AC:
            failed = (test.verdict for test in ungrouped if test.verdict not in (None, Verdict.AC))
            verdict = next(failed, None) or Verdict.AC
        first = runs.failure(verdict)
        if first and verdict == Verdict.AC:
            work.note(f"it gets {first.verdict} on {first.case.name}, which costs it nothing")
        elif first:
            work.fail(_explained(first, verdict))
        if self.scoring.lower_is_better:
            work.note("a lower score is better")
        work.submission = replace(
            work.submission,
            verdict=verdict,
            score=score.points,
            max_score=self.scoring.max_score if self.scoring.has_scores else None,
            groups=tuple(
                replace(group, name=storable(group.name), message=storable(group.message))
                for group in score.groups
            ),
        )

    def uncompiled(self, submission: Submission) -> Submission:
        tree = self.scoring
        if tree is None or not tree.has_scores or tree.lower_is_better:
            return submission
        groups = tuple(
            GroupOutcome(
                name=storable(group.name),
                verdict=Verdict.CE,
                max_score=group.max_score,
                counts=group.counts,
            )
            for group in tree.groups()
            if group is not tree
        )
        return replace(submission, score=0.0, max_score=tree.max_score, groups=groups)

    def programs(self, parts: Parts) -> Sequence[PartProgram]:
        validates = not all(test.verbatim for test in self.tests)
        return parts.programs_in("checker", "interactor", *["validator"] * validates)

    def fingerprint(self) -> str:
        contents = (digest(file, read_bytes(file)) for file in self.files())
        return digest(*contents, *filter(None, [self.scoring]))

    def files(self) -> list[Path]:
        return [file for test in self.tests for file in (test.input, test.answer) if file]

    def moved(self, new_place: Callable[[Path], Path], context: JudgeContext) -> Self:
        tests = [
            replace(
                test, input=new_place(test.input), answer=test.answer and new_place(test.answer)
            )
            for test in self.tests
        ]
        package = context.loaded.package
        # The package's tree names its grader's file, and a tree of subtasks names none.
        scoring = (package.scoring if package and self.scoring else None) or self.scoring
        return replace(self, tests=_as_the_package_has_them(context, tests), scoring=scoring)

    def file_of(self, origin: str) -> Path | None:
        own = (
            test.input for test in self.tests if storable(test.name) == origin and not test.texts
        )
        return next(own, None)


def _explained(failure: Outcome, overall: Verdict) -> Outcome:
    """Make a failure's message name its verdict, if that is not the submission's."""
    if failure.fault is None or failure.verdict == overall:
        return failure
    message = f"{VERDICT_NAMES[failure.verdict].lower()}: {failure.message}"
    return replace(failure, fault=replace(failure.fault, message=message))


def _score(work: Work, tree: ScoredGroup, judge: Callable[[str], Judgement]) -> Score:
    context = work.context
    limits = part_limits(context.limits.time, context.limits.memory)
    builder = Builder(context.executor, limits, context.options.python)
    return Scorer(tree, judge, partial(run_grader, builder), MAX_TIMEOUTS).score()


@dataclass(frozen=True)
class StoredTests(Command):
    name = "test"

    roots: tuple[Path, ...]
    """Without any, the tests are those of the problem's package, or else the samples."""

    def prepare(self, context: JudgeContext, earlier: Iterable[Result]) -> StoredTestsJob:
        whole = all(root.is_dir() for root in self.roots)
        tests = tests_to_run(context, self.roots, all_need_answers=False)
        return StoredTestsJob.of(context, tests, whole=whole)

    def test_paths(self) -> list[Path]:
        return list(self.roots)


def tests_to_run(
    context: JudgeContext, roots: Sequence[Path], *, all_need_answers: bool = True
) -> tuple[StoredTest, ...]:
    loaded = context.loaded
    found = find_tests(roots, list(map(Path, loaded.choice.submissions))).tests
    if loaded.package and not found:
        loaded.package.require("tests")
    found = found or (loaded.package.tests if loaded.package else _samples(loaded))
    if not found:
        raise InputError("say where the tests are, with --tests DIR")
    tests = _as_the_package_has_them(context, found)
    for test in tests:
        is_wanted = all_need_answers or not test.needs_no_answer
        if test.answer is None and is_wanted and not context.parts.solvers.can_answer:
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
    own = package.tests if package else ()
    by_target = {test.input.resolve(): test for test in own}
    by_place = {_place(test): test for test in own}
    return tuple(
        by_place.get(_place(test)) or by_target.get(test.input.resolve(), test) for test in tests
    )


def _place(test: StoredTest) -> Path:
    """Resolve all but the file itself, since groups share a test through links of their own."""
    return test.input.parent.resolve() / test.input.name
