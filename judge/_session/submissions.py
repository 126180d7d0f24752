"""This module says which files are the submissions."""

import contextlib
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from propjudge._execution.companions.headers import HEADERS
from propjudge._execution.executor import Executor
from propjudge._execution.languages import by_extension
from propjudge._execution.sources import is_library
from propjudge._model.errors import InputError
from propjudge._model.text import counted
from propjudge._storage.folders import visible_files

_NOT_CODE = (*HEADERS, ".ans", ".csv", ".html", ".in", ".json", ".md", ".out", ".pdf", ".txt")


@dataclass
class FoundSubmissions:
    paths: list[str] = field(default_factory=list)
    in_class: list[Path] = field(default_factory=list)
    """These were found in a folder, rather than named."""
    warnings: list[str] = field(default_factory=list)


def find_submissions(
    paths: Sequence[str], executor: Executor, language: str | None, excluded: Iterable[Path]
) -> FoundSubmissions:
    """List the files named and the programs in the folders named."""
    ours = {path.resolve() for path in excluded}
    found = FoundSubmissions()
    skipped: list[Path] = []
    libraries: list[Path] = []
    for path in paths:
        if not os.path.isdir(path):
            executor.collect(Path(path), language)  # Says now if it cannot be judged.
            found.paths.append(path)
            continue
        # An include folder may lie among the submissions, but may also be their own folder.
        inside = {
            f for f in map(Path.resolve, executor.libraries) if Path(path).resolve() in f.parents
        }
        visible = list(visible_files(Path(path)))
        files = [
            f for f in visible if (ours | inside).isdisjoint([f.resolve(), *f.resolve().parents])
        ]
        # A link could lead to the reference, and would show its source in a student's report.
        regular = [file for file in files if file.is_file() and not file.is_symlink()]
        programs = [file for file in regular if by_extension(executor.languages, file)]
        if language and not programs:
            programs = [file for file in regular if file.suffix not in _NOT_CODE]
        skipped += [f for f in sorted({*files} - {*programs}) if f.suffix not in _NOT_CODE]
        libraries += _libraries_among(programs, Path(path), executor, language)
        programs = [program for program in programs if program not in libraries]
        if not programs and any(by_extension(executor.languages, f) for f in {*visible} - {*files}):
            raise InputError(
                f"{path} holds only the problem's own programs and libraries: "
                "to judge one of them, name its file"
            )
        if not programs:
            raise InputError(f"{path} holds no program in a known language")
        found.paths += map(str, programs)
        found.in_class += programs
    found.paths = list(dict.fromkeys(found.paths))
    if skipped:
        found.warnings.append(
            f"skipped {counted(len(skipped), 'link or unknown file')}: {_listed(skipped)}"
        )
    if libraries:
        found.warnings.append(
            f"not judged, since they are only parts of submissions: {_listed(libraries)}"
        )
    return found


def _libraries_among(
    files: list[Path], root: Path, executor: Executor, language: str | None
) -> list[Path]:
    """List the files that do nothing by themselves, and that are a part of another submission."""
    named: set[Path] = set()
    languages = {}
    for file in files:
        with contextlib.suppress(InputError):  # A worker will say what is wrong with it.
            code = executor.collect(file, language)
            named.update(code.companions)
            languages[file] = code.language
    homes = {file.parent for file in files} - {root}

    def is_a_part(file: Path) -> bool:
        """A student's package may hold modules that nothing imports."""
        return Path(os.path.abspath(file)) in named or not homes.isdisjoint(file.parent.parents)

    return [file for file in languages if is_a_part(file) and is_library(languages[file], file)]


def _listed(paths: list[Path]) -> str:
    return ", ".join(map(str, paths[:10])) + (", ..." if len(paths) > 10 else "")
