"""This module writes a problem and its tests as a package for another judge."""

import contextlib
import re
from collections.abc import Sequence
from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._model.result import Limits
from propjudge._packages import package_files
from propjudge._packages.definitions import ExportProblem, ExportTest
from propjudge._packages.dmoj.writer import dmoj
from propjudge._packages.icpc.writer import icpc, icpc_legacy
from propjudge._packages.package_files import Files
from propjudge._packages.program_files import ProgramFiles
from propjudge._packages.programs import Programs
from propjudge._packages.verification import run_on_tests

FORMATS = {"icpc": icpc, "icpc-legacy": icpc_legacy, "dmoj": dmoj}


def preflight(source: ExportProblem, format: str, out: Path, *, force: bool) -> None:
    """Raise what `export` would, short of what only the tests can show, and write nothing."""
    _check_request(source, format, out, force=force)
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
    if all(test.sample for test in tests):
        raise InputError("a package needs secret tests, and there are none besides the samples")

    def tested(programs: Programs) -> tuple[Files, list[str], list[ProgramFiles]]:
        files = FORMATS[format](programs, tests, limits)
        return files, programs.notes, run_on_tests(programs, tests, limits)

    files, notes, too_slow = tested(Programs(source))
    if any(solution.bundle for solution in too_slow):
        # The time may go to loading, as when the plugin builds tables for its generators.
        with contextlib.suppress(InputError):
            files, notes, _ = tested(Programs(source, lean=True))
    if not any(test.sample for test in tests):
        notes.insert(0, "the package has no samples")
    name = out.stem if package_files.is_zip(out) else out.resolve().name
    if format != "dmoj" and not re.fullmatch("[a-z0-9]+", name):
        notes.append(f"ICPC tools refuse the name {name!r}: rename it, using only a-z and 0-9")
    # Programs that share a module repeat the notes about it.
    return list(dict.fromkeys(notes)) + package_files.write(files, out)


def _check_request(source: ExportProblem, format: str, out: Path, *, force: bool) -> None:
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    package_files.require_writable(out, force=force)
    for path in source.own_files:
        if path.resolve().is_relative_to(out.resolve()):
            raise InputError(f"{out} holds the problem's own {path.name}; choose another --out")
