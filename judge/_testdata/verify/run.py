"""This module puts the checks in order, and gives each finding as soon as it is made."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from propjudge._judging.stored_tests import load_test
from propjudge._model.case import Origin
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.scoring import ScoredTest
from propjudge._model.text import counted, storable
from propjudge._model.verification import Check, Table, TableGroup
from propjudge._parts.subtasks import declared_subtasks
from propjudge._session.context import JudgeContext
from propjudge._session.events import Watch
from propjudge._session.jobs.stored_tests import StoredTestsJob, tests_to_run
from propjudge._storage.solutions import Solution, find_solutions, oversights
from propjudge._storage.tests import StoredTest
from propjudge._testdata.verify import junk, stored
from propjudge._testdata.verify.checks import checked
from propjudge._testdata.verify.margins import Bound, Margins
from propjudge._testdata.verify.parts import PartChecks
from propjudge._testdata.verify.solutions import Judged, judged_solutions

_TESTS_FOR_JUNK = 4
_FEW_FOLDERS = 4
_SCORED_SUITE = "suite for the scores"


def verify(
    context: JudgeContext, roots: Sequence[Path], watch: Watch, *, has_time_limit: bool = True
) -> Iterator[Check | Table | Judged]:
    """A table comes without rows, before the solutions that fill it."""
    package, parts = context.loaded.package, PartChecks(context)
    if package and not roots:
        package.require("tests")
    tests = tests_to_run(context, roots) if roots or (package and package.tests) else ()
    built = checked("programs build", parts.build)
    if built.status == "fault":
        yield built
        return
    yield from _parts_and_tests(context, parts, tests)
    if has_time_limit:
        yield from _solutions(context, tests, watch)


def _parts_and_tests(
    context: JudgeContext, parts: PartChecks, tests: Sequence[StoredTest]
) -> Iterator[Check]:
    package = context.loaded.package
    if package and not context.loaded.choice.ref:
        # Its reference is one of its solutions, which all meet the samples later.
        samples = [test for test in package.tests if test.name.startswith("sample/")]
        tests_with_answers = [test for test in tests if test not in samples]
        yield checked("samples and edge cases", partial(stored.answers_pass, context, samples))
    else:
        tests_with_answers = list(tests)
        yield checked("samples and edge cases", parts.given)
    if package or tests:
        yield checked("test data against validator", partial(stored.inputs_pass, context, tests))
        answers = partial(stored.answers_pass, context, tests_with_answers)
        yield checked("answers against checker", answers)
    if package and package.self_tests:
        self_tests = partial(stored.self_tests_pass, context.parts, package.self_tests)
        yield checked("valid and invalid examples", self_tests)
    yield checked("generators against validator", parts.generators)
    yield checked("reference against optimized", parts.solvers)
    yield checked("validator against junk", partial(junk.validator_rejects_junk, context))

    def checker() -> str:
        some = [test for test in tests if test.answer][:_TESTS_FOR_JUNK]
        cases = [load_test(context.parts, test) for test in some]
        return junk.checker_rejects_junk(context, cases + parts.cases)

    yield checked("checker against junk", checker)


def _solutions(
    context: JudgeContext, tests: Sequence[StoredTest], watch: Watch
) -> Iterator[Check | Table | Judged]:
    package, problem = context.loaded.package, context.parts.problem
    place = problem.solutions, package.format if package else None
    solutions, notes = find_solutions(*place), oversights(*place)
    if package and not any(solution.accepted for solution in solutions):
        notes.append("the package has no accepted solution")
    if notes:
        yield Check("solutions", "ok", f"{len(solutions)} found", warnings=tuple(notes))
    if not solutions:
        return
    try:
        if not tests and declared_subtasks(problem):
            tests = _generated(context, watch)
            yield Check(_SCORED_SUITE, "ok", f"{counted(len(tests), 'test')} generated")
        job = StoredTestsJob.of(context, tests) if tests else None
    except (InputError, JudgeError) as error:
        yield Check(_SCORED_SUITE, "fault", str(error), getattr(error, "input", None))
        return
    if job and job.notes:
        yield Check(_SCORED_SUITE, "skipped" if package else "fault", job.notes[0])
    if job:
        yield _table(context, job, solutions)
    bounds: list[Bound] = []
    for judged in judged_solutions(context, solutions, job and _with_few_folders(job), watch):
        bounds += judged.bounds
        yield judged
    if job:
        yield checked("time margins", partial(Margins(context, {}).check, bounds))


def _with_few_folders(job: StoredTestsJob) -> StoredTestsJob:
    """Timeouts are counted by folder, so with many of them an endless loop would take minutes."""
    if job.scoring or len({test.group.name for test in job.tests}) <= _FEW_FOLDERS:
        return job
    groups = (replace(test.group, name=test.group.name.partition("/")[0]) for test in job.tests)
    tests = (replace(test, group=group) for test, group in zip(job.tests, groups, strict=True))
    return replace(job, tests=tuple(tests))


def _generated(context: JudgeContext, watch: Watch) -> tuple[StoredTest, ...]:
    from propjudge._testdata.generate import generate

    source = context.loaded.home or Path()
    cases = generate(context, None, (), watch).cases
    # A sample earns nothing, and is known by its folder.
    names = (f"sample/{n}" if c.origin is Origin.SAMPLE else n for n, c in cases.items())
    return tuple(
        StoredTest(name, source, source, verbatim=True, texts=(case.text, case.expected))
        for name, case in zip(names, cases.values(), strict=True)
    )


def _table(context: JudgeContext, job: StoredTestsJob, solutions: Sequence[Solution]) -> Table:
    names = [storable(test.name) for test in job.tests]
    scoring = job.scoring if job.scoring and job.scoring.has_scores else None
    scored = [
        TableGroup(group.name, own, group.max_score if group.counts else None)
        for group in (scoring.groups() if scoring else ())
        if (own := tuple(storable(m.name) for m in group.members if isinstance(m, ScoredTest)))
    ]
    placed = {name for group in scored for name in group.tests}
    folders = defaultdict(list)
    for name in names:
        if name not in placed:
            folders[name.rpartition("/")[0]].append(name)
    return Table(
        time_limit=context.limits.time,
        solutions=tuple(solution.name for solution in solutions),
        tests=tuple(names),
        groups=(*(TableGroup(name, tuple(own)) for name, own in folders.items()), *scored),
        max_score=scoring.max_score if scoring else None,
        has_scores=scoring is not None,
    )
