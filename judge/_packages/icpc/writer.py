"""This module lays a problem out as an ICPC package, in the current or the legacy format."""

import functools
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from propjudge._checkers.builtin import Rules
from propjudge._model.errors import InputError
from propjudge._model.result import Limits, Verdict
from propjudge._model.scoring import ScoredGroup
from propjudge._packages.adapting import buildable
from propjudge._packages.common_files import markdown_page, tex_files, title_of
from propjudge._packages.definitions import ExportTest
from propjudge._packages.icpc.arguments import Arguments, default_flags
from propjudge._packages.icpc.carried import copied_folders, submission_rules
from propjudge._packages.icpc.credits import credits
from propjudge._packages.icpc.current_data import CurrentData
from propjudge._packages.icpc.expectations import expectations
from propjudge._packages.icpc.legacy_data import (
    LegacyData,
    pass_fail_tree,
    subtask_tree,
    verdict_in,
)
from propjudge._packages.package import Package
from propjudge._packages.package_files import Files, PackageFile, under, yaml_file
from propjudge._packages.programs import Programs
from propjudge._packages.subtasks import subtasks_of
from propjudge._parts.problem import Problem
from propjudge._storage.solutions import EXPECTATIONS

_EMPTY_ANSWERS = """\
import sys

# The output validator needs no answers, so each is empty.
sys.exit(43 if sys.stdin.buffer.read() else 42)
"""
_LEGACY_FOLDERS = {
    "accepted": "accepted",
    "wrong_answer": "wrong_answer",
    "time_limit_exceeded": "time_limit_exceeded",
    "brute_force": "time_limit_exceeded",
    "run_time_error": "run_time_error",
    "memory_limit_exceeded": "run_time_error",
}
_FOLDER_OF_VERDICT = {
    Verdict.AC: "partially_accepted",
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RTE: "run_time_error",
    Verdict.MLE: "run_time_error",
}


def icpc(programs: Programs, tests: Sequence[ExportTest], limits: Limits) -> Files:
    source, problem, notes = programs.source, programs.parts.problem, programs.notes
    scoring, rules = source.scoring, submission_rules(source)
    is_native = bool(rules and scoring and scoring.scores_if_rejected)
    arguments = _arguments(programs, tests, keeps_credit=is_native, by_validator=True)
    gives_credit = bool(scoring) and (is_native or arguments.converts_credit)
    data = CurrentData({test.name: test for test in tests}, arguments, gives_credit)
    kinds = {
        "scoring": scoring,
        "interactive": problem.interactor,
        "multi-pass": problem.passes > 1,
    }
    metadata = {
        "problem_format_version": "2025-09",
        "type": [kind for kind, applies in kinds.items() if applies] or "pass-fail",
        "name": title_of(problem),
        "uuid": _uuid(problem, "icpc"),
        **credits(source, notes, legacy=False),
        "limits": {
            "time_limit": limits.time,
            # The limit must be a multiple of it, in floating point too.
            "time_resolution": next(r for r in (1.0, 0.5, limits.time) if not limits.time % r),
            **_common_limits(programs, limits),
            **({"validation_passes": problem.passes} if problem.passes > 1 else {}),
        },
        **({"languages": list(rules.languages)} if rules and rules.languages else {}),
    }
    moves = {"memory_limit_exceeded": "run_time_error", "output_limit_exceeded": "rejected"}
    checker = arguments.output_validator
    files = {
        "problem.yaml": yaml_file(metadata),
        **under("statement", tex_files(problem, notes)),
        **under("output_validator", checker.files if checker else {}),
        **_common_files(programs, arguments, moves, "__main__.py"),
        **data.write(subtasks_of(scoring, tests, notes) if scoring else None),
    }
    names = [path[len("data/") : -len(".in")] for path in data.files if path.endswith(".in")]
    if expected := expectations(programs.placed, data.folders, names, notes):
        comment = "A solution that must fail on some test may fail on others in any way."
        files["submissions/submissions.yaml"] = yaml_file(expected, comment)
    if problem.passes > 1 and not problem.interactor and not any(test.answer for test in tests):
        # BAPCtools wants one wherever the output validator cannot vouch for the answers.
        files["answer_validators/empty.py"] = PackageFile(_EMPTY_ANSWERS)
    return files | _sensitivities(programs, arguments)


def _sensitivities(programs: Programs, arguments: Arguments) -> Files:
    """BAPCtools expects any checker to ignore case and spacing, unless this file says no."""
    checker, script = arguments.output_validator, programs.checker_script
    if checker is None or checker.test_arguments or programs.interactor_script:
        return {}
    if script and script.convention == "icpc":
        return {}  # It would be handed flags that it may not know.
    rules = arguments.rules if isinstance(arguments.rules, Rules) else Rules(spaces="exact")
    flags = default_flags(rules._replace(absolute=None, relative=None))
    comment = "For verifiers that probe the output validator, which itself ignores these."
    return {
        "data/valid_output/test_group.yaml": yaml_file({"output_validator_args": flags}, comment)
    }


def icpc_legacy(programs: Programs, tests: Sequence[ExportTest], limits: Limits) -> Files:
    source, problem, notes = programs.source, programs.parts.problem, programs.notes
    is_native = bool(source.package and source.package.format == "icpc-legacy")
    arguments = _arguments(programs, tests, keeps_credit=is_native, by_validator=False)
    by_name, checker = {test.name: test for test in tests}, arguments.output_validator
    moves = _legacy_folders(programs)
    if source.scoring is None:
        tree = pass_fail_tree(tests)
    elif source.scoring.scores_if_rejected:
        tree = subtask_tree(subtasks_of(source.scoring, tests, notes))
        moves |= _folders_by_verdict(programs, tree, by_name)
    else:
        tree = source.scoring  # It was read from this format.
    moves |= {"partially_accepted": "partially_accepted"} if tree.has_scores else {}

    writes_scores = arguments.converts_credit or any(t.credit == "required" for t in tree.tests())
    validation = ["custom" if checker else "default"]
    validation += ["interactive"] * bool(problem.interactor)
    validation += ["score"] * (tree.has_scores and writes_scores)
    grading = {"objective": "min" if tree.lower_is_better else "max", "show_test_data_groups": True}
    metadata = {
        "name": title_of(problem),
        "uuid": _uuid(problem, "icpc-legacy"),
        **credits(source, notes, legacy=True),
        **({"type": "scoring", "grading": grading} if tree.has_scores else {}),
        "validation": " ".join(validation),
        "limits": {**_legacy_timing(source.package), **_common_limits(programs, limits)},
    }
    notes.append(
        f"DOMjudge and propjudge read the time limit of {limits.time:g} s from this package; "
        "Kattis derives its own from the accepted solutions"
    )
    if problem.solutions and (problem.solutions / EXPECTATIONS).exists():
        notes.append("in this format, only its folder says what a solution must do")
    data = LegacyData(tree, by_name, arguments).write()
    if any(b"output_validator_flags" in f.data for n, f in data.items() if n.endswith(".yaml")):
        notes.append("DOMjudge ignores the flags that these tests give the output validator")
    return {
        "problem.yaml": yaml_file(metadata),
        ".timelimit": PackageFile(f"{limits.time}\n"),
        "domjudge-problem.ini": PackageFile(f"timelimit={limits.time}\n"),
        **under("problem_statement", tex_files(problem, notes)),
        # DOMjudge ignores TeX, and shows no images with a text.
        "problem.txt": PackageFile(markdown_page(problem, tests, limits)),
        **(under(f"output_validators/{checker.name}", checker.files) if checker else {}),
        **_grader(programs, tree),
        **_common_files(programs, arguments, moves, "main.py"),
        **data,
    }


def _legacy_timing(package: Package | None) -> dict[str, float]:
    if package and (rule := package.time_rule) and not package.states_time_limit:
        return {"time_multiplier": rule.multiplier, "time_safety_margin": rule.margin}
    # The default of 5 can derive a limit so far above ours that slow solutions pass.
    return {"time_multiplier": 2}


def _legacy_folders(programs: Programs) -> dict[str, str | None]:
    moves: dict[str, str | None] = {}
    for solution in programs.solutions:
        moves[solution.folder] = _LEGACY_FOLDERS.get(solution.folder)
        if solution.accepted != (solution.folder == "accepted"):
            moves[solution.name] = "accepted" if solution.accepted else None
    return moves


def _folders_by_verdict(
    programs: Programs, tree: ScoredGroup, tests: Mapping[str, ExportTest]
) -> dict[str, str | None]:
    """One that passes any subtask is accepted with fewer points, whatever it does in the rest."""
    moves: dict[str, str | None] = {}
    judge = programs.source.judge
    for solution in programs.solutions:
        if judge and not solution.accepted:
            verdict = verdict_in(tree, tests, functools.partial(judge, solution))
            if verdict == Verdict.CE:
                programs.notes.append(f"{solution.name} does not run here: check its folder")
            else:
                moves[solution.name] = _FOLDER_OF_VERDICT.get(verdict)
    return moves


def _grader(programs: Programs, tree: ScoredGroup) -> Files:
    script = next((group.grader for group in tree.groups() if group.grader), None)
    if script is None:
        return {}
    grader = buildable(programs.collect(replace(script, convention="icpc"), "grader"))
    return under(f"graders/{grader.name}", grader.files)


def _arguments(
    programs: Programs, tests: Sequence[ExportTest], *, keeps_credit: bool, by_validator: bool
) -> Arguments:
    """Make the validators. With `keeps_credit`, the checker already scores as the format wants."""
    converts = programs.may_give_credit and not keeps_credit
    checker = programs.output_validator(tests, converts_credit=converts)
    # A built-in checker has rules of its own on a test only if they came from the default one.
    is_default = any(isinstance(test.group.checker, Rules) for test in tests)
    validators = programs.input_validators(tests, by_validator=by_validator)
    if not validators:
        raise InputError(
            "an ICPC package needs an input validator, and this problem has none; "
            "add --validator, or give the problem `parse` or `validator`"
        )
    rules = programs.parts.checker.definition
    return Arguments(validators, None if is_default else checker, rules, converts)


def _common_limits(programs: Programs, limits: Limits) -> dict[str, float]:
    rules = submission_rules(programs.source)
    code = {"code": round(rules.code_limit)} if rules and rules.code_limit else {}
    return {"memory": limits.memory, "output": limits.output, **code}


def _common_files(
    programs: Programs, arguments: Arguments, moves: Mapping[str, str | None], entry: str
) -> Files:
    earlier = len(programs.notes)
    submissions = programs.submissions(moves, entry)
    if not any(name.startswith("accepted/") for name in submissions):
        causes = "; ".join(programs.notes[earlier:]) or "this problem has none"
        raise InputError(f"an ICPC package needs an accepted solution: {causes}")
    files = under("submissions", submissions) | copied_folders(programs.source)
    for name, validator in arguments.validators.items():
        files |= under(f"input_validators/{name}", validator.files)
    return files


def _uuid(problem: Problem[Any], format: str) -> str:
    # BAPCtools refuses a package whose neighbour, say in the other format, has the same one.
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"propjudge:{format}:{problem.name}:{problem.title}"))
