"""This module writes a problem and its tests as a package for another judge."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._model.result import Limits
from propjudge._packages import package_files
from propjudge._packages.bundling.bundler import Allowance
from propjudge._packages.definitions import ExportProblem, ExportTest
from propjudge._packages.dmoj.writer import dmoj
from propjudge._packages.flat_groups import is_lenient
from propjudge._packages.icpc.writer import icpc, icpc_legacy
from propjudge._packages.package_files import Files
from propjudge._packages.polygon.writer import polygon
from propjudge._packages.programs import Programs
from propjudge._packages.source_package import losses, require_fit
from propjudge._packages.verification import run_on_tests

FORMATS = {"icpc": icpc, "icpc-legacy": icpc_legacy, "dmoj": dmoj, "polygon": polygon}

_FOR_UNUSED_CODE = Allowance(seconds=0.1, memory=32)
"""A solution should not pay for the tables that a plugin builds for its generators."""


def preflight(source: ExportProblem, format: str, out: Path, *, force: bool) -> None:
    """Raise what `export` would, short of what only the tests can show, and write nothing."""
    _check_request(source, format, out, force=force)
    require_fit(source, [], format)
    FORMATS[format](Programs(source), [], Limits())


def export(
    source: ExportProblem,
    tests: Sequence[ExportTest],
    limits: Limits,
    format: str,
    out: Path,
    *,
    force: bool,
) -> list[str]:
    """Test the package, write it to a folder or to a zip if `out` is named so, and return notes."""
    _check_request(source, format, out, force=force)
    require_fit(source, tests, format)
    if all(test.sample for test in tests):
        raise InputError("a package needs secret tests, and there are none besides the samples")
    source, dropped = _without_idle_groups(source, format)

    def tested(programs: Programs) -> tuple[Files, list[str]]:
        files = FORMATS[format](programs, tests, limits)
        run_on_tests(programs, tests, limits)
        return files, programs.notes

    try:
        files, notes = tested(Programs(source, _FOR_UNUSED_CODE))
    except InputError:
        files, notes = tested(Programs(source))  # What was skipped may have been needed after all.
    notes += dropped + losses(source, format)
    cut = (test.name for test in tests if any(turn.skipped for turn in test.transcript))
    notes += [f"the interaction of {name} is too long to show whole" for name in cut]
    if not any(test.sample for test in tests) and not any("/sample/" in name for name in files):
        notes.insert(0, "the package has no samples")
    name = out.stem if package_files.is_zip(out) else out.resolve().name
    if format.startswith("icpc") and not re.fullmatch("[a-z0-9]+", name):
        notes.append(f"ICPC tools refuse the name {name!r}: rename it, using only a-z and 0-9")
    # Programs that share a module repeat the notes about it.
    return list(dict.fromkeys(notes)) + package_files.write(files, out)


def _without_idle_groups(source: ExportProblem, format: str) -> tuple[ExportProblem, list[str]]:
    """Only in the legacy format can the groups of a pass-fail problem decide its verdict."""
    scoring = source.scoring
    if scoring is None or scoring.has_scores or format == "icpc-legacy":
        return source, []
    if is_lenient(scoring):
        raise InputError(
            "the package's graders may accept a submission that fails a test, which this format "
            "cannot express; use --format icpc-legacy"
        )
    note = "left out the graders' flags: any failed test now decides the verdict"
    return replace(source, scoring=None), [note]


def _check_request(source: ExportProblem, format: str, out: Path, *, force: bool) -> None:
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    package_files.require_writable(out, force=force)
    for path in source.own_files:
        if path.resolve().is_relative_to(out.resolve()):
            raise InputError(f"{out} holds the problem's own {path.name}; choose another --out")
