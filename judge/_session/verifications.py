"""The findings of `verify` are kept in a run's folder, as the result of any other run is."""

import contextlib
from dataclasses import replace
from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._model.result import FORMAT
from propjudge._model.verification import Verification
from propjudge._session.folder import REPORT
from propjudge._storage import versioned
from propjudge._storage.files import write_atomically

FINDINGS = "verify.json"
"""It is not `result.json`, since later runs look through those for failures to try again."""


def save_verification(verification: Verification, folder: Path) -> Verification:
    from propjudge.reports.page import render_verification

    verification = replace(verification, report=str(folder / REPORT))
    write_atomically(folder / FINDINGS, versioned.to_json(verification))
    write_atomically(folder / REPORT, render_verification(verification))
    return verification


def stored_verification(path: Path) -> Verification | None:
    """Read a run's folder, or what `verify --json` printed. Give None if it is something else."""
    file = path / FINDINGS if path.is_dir() else path
    if file.name == FINDINGS and file.exists():
        return _load(file)
    with contextlib.suppress(InputError):
        return _load(file)
    return None


def _load(file: Path) -> Verification:
    return versioned.load(file, Verification, "verification", FORMAT)
