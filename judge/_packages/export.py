"""Writing a problem and its tests as a package for another judge."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from propjudge._model.errors import InputError
from propjudge._model.result import Limits
from propjudge._packages import contents, layouts
from propjudge._packages.layouts import ExportTest
from propjudge._packages.parts import source_of
from propjudge._parts.problem import Problem, families, validators

__all__ = ["FORMATS", "ExportTest", "export", "preflight"]

FORMATS = {"icpc": layouts.icpc, "icpc-legacy": layouts.icpc_legacy, "dmoj": layouts.dmoj}


def preflight(problem: Problem[Any], format: str, out: Path, *, force: bool) -> None:
    """Raise what `export` would, short of faults in the tests, and write nothing."""
    _check_request(problem, format, out, force=force)
    FORMATS[format](problem, [], Limits(), [])


def export(
    problem: Problem[Any],
    tests: Sequence[ExportTest],
    limits: Limits,
    format: str,
    out: Path,
    *,
    force: bool,
) -> list[str]:
    """Write the package to a folder, or to a zip if `out` is named so. Returns notes."""
    _check_request(problem, format, out, force=force)
    if all(test.sample for test in tests):
        raise InputError("a package needs secret tests, and there are none besides the samples")
    notes = [] if any(test.sample for test in tests) else ["the package has no samples"]
    files = FORMATS[format](problem, tests, limits, notes)
    name = out.stem if contents.is_zip(out) else out.resolve().name
    if format != "dmoj" and not re.fullmatch("[a-z0-9]+", name):
        notes.append(f"ICPC tools refuse the name {name!r}: rename it, using only a-z and 0-9")
    return notes + contents.write(files, out)


def _check_request(problem: Problem[Any], format: str, out: Path, *, force: bool) -> None:
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    contents.require_writable(out, force=force)
    own = [problem.reference, problem.optimized, problem.parse, problem.checker, problem.solutions]
    for part in [*own, *validators(problem), *families(problem).values()]:
        if (path := source_of(part)) and path.is_relative_to(out.resolve()):
            raise InputError(f"{out} holds the problem's own {path.name}; choose another --out")
