"""Tests that are stored as files: `NAME.in` beside `NAME.ans` or `NAME.out`."""

from dataclasses import dataclass, field
from pathlib import Path

from propjudge._model.case import CaseGroup
from propjudge._model.errors import InputError
from propjudge._storage.folders import visible_files


@dataclass(frozen=True)
class StoredTest:
    name: str
    """Its path within the suite, without the extension."""
    input: Path
    answer: Path | None
    """None if there is no answer file, in which case the problem has to supply the answer."""
    group: CaseGroup = field(default_factory=CaseGroup)
    verbatim: bool = False
    """A package's own data is passed on unchecked and unchanged, as real judges do."""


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


def _answer_for(path: Path) -> Path | None:
    candidates = (path.with_suffix(suffix) for suffix in (".ans", ".out", ".ANS", ".OUT"))
    return next((candidate for candidate in candidates if candidate.is_file()), None)
