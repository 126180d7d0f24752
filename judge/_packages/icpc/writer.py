"""This module lays a problem out as an ICPC package, in the current or the legacy format."""

import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from propjudge._checkers.builtin import Rules
from propjudge._model.errors import InputError
from propjudge._model.result import Limits
from propjudge._model.script import Script
from propjudge._packages.common_files import data_files, markdown_page, tex_files, title_of
from propjudge._packages.definitions import ExportTest
from propjudge._packages.package_files import Files, PackageFile, under, yaml_file
from propjudge._packages.programs import Programs
from propjudge._parts.problem import Problem


def icpc(programs: Programs, tests: Sequence[ExportTest], limits: Limits) -> Files:
    problem, notes = programs.parts.problem, programs.notes
    metadata = {
        "problem_format_version": "2025-09",
        "name": title_of(problem),
        "uuid": _uuid(problem, "icpc"),
        "limits": {"time_limit": limits.time, "memory": limits.memory, "output": limits.output},
    }
    moves = {"memory_limit_exceeded": "run_time_error", "output_limit_exceeded": "rejected"}
    checker = programs.output_validator()
    files = {
        "problem.yaml": yaml_file(metadata),
        **under("statement", tex_files(problem, notes)),
        **under("output_validator", checker.files),
        **_icpc_programs(programs, moves, "__main__.py"),
        **data_files(tests),
    }

    def filled(folder: str) -> bool:
        return any(name.startswith(f"submissions/{folder}/") for name in files)

    anything = {folder: {"permitted": ["AC", "WA", "TLE", "RTE"]} for folder in _FAILING}
    if expectations := {folder: rule for folder, rule in anything.items() if filled(folder)}:
        comment = "Each must earn its folder's verdict on some test, and may fail others otherwise."
        files["submissions/submissions.yaml"] = yaml_file(expectations, comment)
    if checker.has_scripts or programs.checker_script is None:
        files |= _sensitivities(programs.parts.checker.definition)
    return files


_FAILING = ("wrong_answer", "time_limit_exceeded", "run_time_error")


def _sensitivities(checker: object) -> Files:
    """BAPCtools expects any checker to ignore case and spacing, unless this file says no."""
    if isinstance(checker, Script) and checker.convention == "icpc":
        return {}  # It would be handed flags that it may not know.
    rules = checker if isinstance(checker, Rules) else None
    flags = [] if rules and rules.ignore_case else ["case_sensitive"]
    flags += [] if rules and rules.spaces == "free" else ["space_change_sensitive"]
    comment = "For verifiers that probe the output validator, which itself ignores these."
    return {
        "data/valid_output/test_group.yaml": yaml_file({"output_validator_args": flags}, comment)
    }


def icpc_legacy(programs: Programs, tests: Sequence[ExportTest], limits: Limits) -> Files:
    problem, notes = programs.parts.problem, programs.notes
    metadata = {
        "name": title_of(problem),
        "uuid": _uuid(problem, "icpc-legacy"),
        "validation": "custom",
        # The default of 5 can derive a limit so far above ours that slow solutions pass.
        "limits": {"time_multiplier": 2, "memory": limits.memory, "output": limits.output},
    }
    moves = {
        "memory_limit_exceeded": "run_time_error",
        "brute_force": "time_limit_exceeded",
        "output_limit_exceeded": None,
        "rejected": None,
    }
    checker = programs.output_validator()
    notes.append(
        f"DOMjudge and propjudge read the time limit of {limits.time:g} s from this package; "
        "Kattis derives its own from the accepted solutions"
    )
    return {
        "problem.yaml": yaml_file(metadata),
        ".timelimit": PackageFile(f"{limits.time}\n"),
        "domjudge-problem.ini": PackageFile(f"timelimit={limits.time}\n"),
        **under("problem_statement", tex_files(problem, notes)),
        # DOMjudge ignores TeX, and shows no images with a text.
        "problem.txt": PackageFile(markdown_page(problem, tests, limits)),
        **under(f"output_validators/{checker.name}", checker.files),
        **_icpc_programs(programs, moves, "main.py"),
        **data_files(tests),
    }


def _icpc_programs(programs: Programs, moves: Mapping[str, str | None], entry: str) -> Files:
    validators = programs.input_validators()
    if not validators:
        raise InputError(
            "an ICPC package needs an input validator, and this problem has none; "
            "add --validator, or give the problem `parse` or `validator`"
        )
    earlier = len(programs.notes)
    submissions = programs.submissions(moves, entry)
    if not any(name.startswith("accepted/") for name in submissions):
        causes = "; ".join(programs.notes[earlier:]) or "this problem has none"
        raise InputError(f"an ICPC package needs an accepted solution: {causes}")
    return under("input_validators", validators) | under("submissions", submissions)


def _uuid(problem: Problem[Any], format: str) -> str:
    # BAPCtools refuses a package whose neighbour, say in the other format, has the same one.
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"propjudge:{format}:{problem.name}:{problem.title}"))
