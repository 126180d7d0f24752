"""This module reads the files in which the cph editor extension keeps a problem's tests."""

import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._storage.files import read_text
from propjudge._storage.shared_folders import require_same_problem

_NAME = re.compile(r"\.?(.+)_([0-9a-f]+)\.prob")


@dataclass(frozen=True)
class CphTest:
    input: str
    output: str = ""


@dataclass(frozen=True)
class CphStream:
    fileName: str | None = None


@dataclass(frozen=True)
class CphProblem:
    tests: list[CphTest]
    timeLimit: float | None = None
    """This is in milliseconds."""
    memoryLimit: float | None = None
    interactive: bool = False
    input: CphStream = field(default_factory=CphStream)
    output: CphStream = field(default_factory=CphStream)


def read_problem(path: Path) -> CphProblem:
    import msgspec

    try:
        problem = msgspec.json.decode(read_text(path), type=CphProblem, strict=False)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(f"{path} is not a problem as cph saves it: {error}") from None
    if problem.interactive:
        raise InputError(f"{path} holds an interactive problem, whose tests cannot be compared")
    if not problem.tests:
        raise InputError(f"{path} holds no tests: add some in cph first")
    return problem


def problem_files(root: Path) -> list[Path]:
    return sorted([*root.glob(".cph/*.prob"), *root.glob("*.prob")])


def file_for(files: Sequence[Path], sources: Sequence[Path]) -> Path:
    """Choose the file that cph made for the sources. Its name ends in a hash of their path."""
    hashes = {
        hashlib.md5(os.fsencode(os.path.abspath(source)), usedforsecurity=False).hexdigest()
        for source in sources
    }
    names = {file: found for file in files if (found := _NAME.fullmatch(file.name))}
    exact = [file for file, name in names.items() if name[2] in hashes]
    named = [file for file, name in names.items() if name[1] in {s.name for s in sources}]
    alike = [
        file for file, name in names.items() if Path(name[1]).stem in {s.stem for s in sources}
    ]
    chosen = exact or named or alike or files
    if len(chosen) > 1:
        listed = ", ".join(file.name for file in chosen[:5])
        raise InputError(
            f"{chosen[0].parent} holds several problems ({listed}), and the submission's name does "
            "not single one out: name the .prob file itself"
        )
    if not (exact or alike) and chosen[0] in names:
        require_same_problem(Path(names[chosen[0]][1]).stem, sources, chosen[0].parent)
    return chosen[0]
