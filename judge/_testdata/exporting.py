"""This module gets a problem and its tests ready for `_packages` to write."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from propjudge._execution.conversation import Call
from propjudge._judging.stored_tests import load_test
from propjudge._model.case import Case, Origin
from propjudge._model.errors import InputError
from propjudge._model.scoring import ScoredGroup, ScoredTest
from propjudge._model.text import unix_lines
from propjudge._packages.definitions import ExportProblem, ExportTest
from propjudge._parts.parts import Parts
from propjudge._parts.problem import Problem
from propjudge._parts.subtasks import declared_scoring, declared_subtasks, require_tests_in_each
from propjudge._search.generation import CaseGenerator
from propjudge._search.plan import Plan
from propjudge._session.context import JudgeContext
from propjudge._session.jobs.stored_tests import tests_to_run
from propjudge._storage.manifest import read_manifest
from propjudge._storage.tests import StoredTest
from propjudge._testdata.export_runs import accepted_program, solution_judge

_SCORING_HEADING = re.compile(r"^(#+ *|\*\*)(scoring|subtasks|grading)\b", re.I | re.MULTILINE)


def stored_cases(context: JudgeContext, roots: Sequence[Path]) -> dict[str, Case]:
    """Read an existing suite, validate it, and check its answers against the reference."""
    parts = context.parts
    manifests = filter(None, map(read_manifest, roots))
    samples = {entry.name for manifest in manifests for entry in manifest.tests if entry.sample}
    cases = {}
    for test in tests_to_run(context, roots):
        case = _package_case(parts, test) if test.verbatim else _checked_case(parts, test)
        if test.name in samples or any(p.startswith("sample") for p in test.name.split("/")):
            case = replace(case, origin=Origin.SAMPLE)
        cases[test.name] = case
    return cases


def _package_case(parts: Parts, test: StoredTest) -> Case:
    """The exported validators and solutions will meet it, each with its group's arguments."""
    case = load_test(parts, test)
    if parts.checker_for(test.group).rules.spaces == "exact":
        return case
    return replace(case, text=case.text.replace("\r\n", "\n"), answer=unix_lines(case.expected))


def _checked_case(parts: Parts, test: StoredTest) -> Case:
    case = load_test(parts, test)
    case = replace(case, answer=unix_lines(case.expected))
    if case.answer_is_stored and parts.solvers.can_answer and not parts.interaction:
        ours = parts.solvers.answer(case, may_be_hard=True).expected
        if not (feedback := parts.checker.check(case.text, ours, case.expected)).accepted:
            raise InputError(f"the reference disagrees with {test.answer}: {feedback.message}")
    return case


def export_tests(
    source: ExportProblem, cases: dict[str, Case]
) -> tuple[list[ExportTest], ScoredGroup | None]:
    """List the problem's samples and then the other cases, each once, with their scoring."""
    parts, package = source.parts, source.package
    are_its_own = bool(package and [*cases] == [test.name for test in package.tests])

    def identity(test: ExportTest) -> Hashable:
        return test.input, are_its_own and test.answer, replace(test.group, name="")

    tests, kept = {}, {}
    for number, (text, answer) in enumerate(() if are_its_own else parts.problem.samples, 1):
        test = ExportTest(f"sample-{number}", parts.inputs.validate_saved(text).text, answer, True)
        tests[identity(test)] = test
    for name, case in cases.items():
        test = ExportTest(name, case.text, case.expected, case.origin is Origin.SAMPLE, case.group)
        kept[name] = tests.setdefault(identity(test), test).name

    scoring = package.scoring if package else None
    if scoring and not are_its_own:
        if scoring.has_scores:
            raise InputError(
                "the package's groups say nothing of what other tests are worth: export its own, "
                "without --tests, --gen or --test-script"
            )
        scoring = None
    if not scoring and (scoring := declared_scoring(parts, cases)):
        require_tests_in_each(scoring)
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
    """Give the problem, with the convention of each of its programs found out."""
    parts, loaded = context.parts, context.loaded
    programs = parts.programs_in("validator", "checker", "interactor")
    if any(not each.script.convention for each in programs):
        case = next(iter(cases.values()), None) or _first_generated(context)
        parts.inputs.run_validators(case)
        if not parts.interaction:
            parts.checker.check(case.text, case.expected, case.expected)
        elif solution := accepted_program(context):
            parts.interaction.play(Call(solution), case.text, case.expected)
        else:
            raise InputError("give a solution to try the interactor with: add --ref")
    problem = replace(
        parts.problem,
        statement=parts.problem.statement if loaded.package else _with_subtasks(parts.problem),
        author=" ".join((author or parts.problem.author).split()),
        license=" ".join((license or parts.problem.license).split()),
    )
    return ExportProblem(
        replace(parts, problem=problem),
        context.executor,
        loaded.plugin,
        context.options.python,
        loaded.package,
        judge=solution_judge(context),
    )


def _with_subtasks(problem: Problem[Any]) -> str:
    """Give the statement, with a table of the declared subtasks unless it tells of them itself."""
    statement, subtasks = problem.statement, declared_subtasks(problem)
    if not (subtasks and statement.strip()) or _SCORING_HEADING.search(statement):
        return statement
    rows = [
        f"| {number} | {subtask.points:g} | {_literal(subtask.description)} |"
        for number, subtask in enumerate(subtasks, 1)
    ]
    table = ["| Subtask | Points | Constraints |", "|---|---|---|", *rows]
    return "\n".join([statement.rstrip(), "", "## Scoring", "", *table, ""])


def _literal(text: str) -> str:
    """Write plain text as Markdown."""
    signs = text.replace("<=", "≤").replace(">=", "≥").replace("!=", "≠")
    return re.sub(r"[][\\`*_<>|$&~]", r"\\\g<0>", signs)


def _first_generated(context: JudgeContext) -> Case:
    parts, max_size = context.parts, context.options.max_size
    parts.require_generators()
    generator, blocks = CaseGenerator(parts, max_size), Plan(parts, context.seed, max_size).rounds()
    return next(case for block in blocks for case in generator.answered(block))
