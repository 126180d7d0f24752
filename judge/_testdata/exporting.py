"""This module gets a problem and its tests ready for `_packages` to write."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from propjudge._judging.stored_tests import load_test
from propjudge._model.case import Case, Origin
from propjudge._model.errors import InputError
from propjudge._model.scoring import ScoredGroup, ScoredTest
from propjudge._model.text import unix_lines
from propjudge._packages.definitions import ExportProblem, ExportTest
from propjudge._parts.subtasks import declared_scoring
from propjudge._search.generation import CaseGenerator
from propjudge._search.plan import Plan
from propjudge._session.context import JudgeContext
from propjudge._session.jobs.stored_tests import tests_to_run
from propjudge._storage.manifest import read_manifest


def stored_cases(context: JudgeContext, roots: Sequence[Path]) -> dict[str, Case]:
    """Read an existing suite, validate it, and check its answers against the reference."""
    parts = context.parts
    manifests = filter(None, map(read_manifest, roots))
    samples = {entry.name for manifest in manifests for entry in manifest.tests if entry.sample}
    cases = {}
    for test in tests_to_run(context, roots):
        if test.group.checker:
            raise InputError(f"{test.name} has checker flags of its own, which cannot be exported")
        case = load_test(parts, replace(test, verbatim=False))
        case = replace(case, answer=unix_lines(case.expected))
        if case.answer_is_stored and parts.solvers.can_answer:
            ours = parts.solvers.answer(case, may_be_hard=True).expected
            if not (feedback := parts.checker.check(case.text, ours, case.expected)).accepted:
                raise InputError(f"the reference disagrees with {test.answer}: {feedback.message}")
        if test.name in samples or any(p.startswith("sample") for p in test.name.split("/")):
            case = replace(case, origin=Origin.SAMPLE)
        cases[test.name] = case
    return cases


def export_tests(
    source: ExportProblem, cases: dict[str, Case]
) -> tuple[list[ExportTest], ScoredGroup | None]:
    """List the problem's samples and then the other cases, each input once, with their scoring."""
    parts, tests, kept = source.parts, {}, {}
    for number, (text, answer) in enumerate(parts.problem.samples, 1):
        text = parts.inputs.validate_saved(text).text
        tests[text] = ExportTest(f"sample-{number}", text, answer, True)
    for name, case in cases.items():
        is_sample = case.origin is Origin.SAMPLE
        test = ExportTest(name, case.text, case.expected, is_sample, case.group)
        kept[name] = tests.setdefault(case.text, test).name
    scoring = (source.package and source.package.scoring) or declared_scoring(parts, cases)
    return list(tests.values()), scoring and _renamed(scoring, kept)


def _renamed(group: ScoredGroup, names: Mapping[str, str]) -> ScoredGroup:
    members = (
        replace(each, name=names[each.name])
        if isinstance(each, ScoredTest)
        else _renamed(each, names)
        for each in group.members
    )
    return replace(group, members=tuple(members))


def export_problem(
    context: JudgeContext, cases: dict[str, Case], author: str | None, license: str | None
) -> ExportProblem:
    """Give the problem, with the convention of its validator and checker programs found out."""
    parts = context.parts
    if parts.programs_in("validator", "checker"):
        case = next(iter(cases.values()), None) or _first_generated(context)
        parts.inputs.run_validators(case)
        parts.checker.check(case.text, case.expected, case.expected)
    problem = parts.problem
    problem = replace(problem, author=author or problem.author, license=license or problem.license)
    parts = replace(parts, problem=problem)
    return ExportProblem(
        parts,
        context.executor,
        context.loaded.plugin,
        context.options.python,
        context.loaded.package,
    )


def _first_generated(context: JudgeContext) -> Case:
    parts, max_size = context.parts, context.options.max_size
    parts.require_generators()
    generator, blocks = CaseGenerator(parts, max_size), Plan(parts, context.seed, max_size).rounds()
    return next(case for block in blocks for case in generator.answered(block))
