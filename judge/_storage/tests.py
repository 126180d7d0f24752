"""Tests that are stored as files: `NAME.in` beside `NAME.ans` or `NAME.out`."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._parts.problem import CheckFunction, Script


@dataclass(frozen=True)
class StoredTest:
    name: str
    """Its path within the suite, without the extension."""
    input: Path
    answer: Path | None
    """None if there is no answer file, in which case the problem has to supply the answer."""
    checker: CheckFunction | Script | None = None
    """Replaces the problem's checker, for a package whose flags differ from test to test."""


def find_tests(root: Path) -> list[StoredTest]:
    """The tests in a folder and below it, in natural order; or the one that `root` names."""
    if root.is_file():
        inputs, root = [root], root.parent
    elif root.is_dir():
        inputs = [path for path in visible_files(root) if path.suffix.lower() == ".in"]
    else:
        raise InputError(f"cannot read {root}: no such file or directory")
    if not inputs:
        raise InputError(f"{root} holds no tests: expected NAME.in with NAME.ans or NAME.out")
    return [
        StoredTest(path.relative_to(root).with_suffix("").as_posix(), path, _answer_for(path))
        for path in inputs
    ]


def visible_files(root: Path) -> list[Path]:
    """The files below `root` in natural order, without hidden ones and tools' litter."""
    found = []
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        found += [Path(folder, name) for name in files if not name.startswith(".")]
    return sorted(found, key=_natural)


def _answer_for(path: Path) -> Path | None:
    candidates = (path.with_suffix(suffix) for suffix in (".ans", ".out", ".ANS", ".OUT"))
    return next((candidate for candidate in candidates if candidate.is_file()), None)


def _natural(path: Path) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), str(path)), str(path)
