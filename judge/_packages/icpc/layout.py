"""This module lists the files of an ICPC package that count, and the programs among them."""

import re
from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._storage.folders import files_below

_ALLOWED_NAME = re.compile(r"[a-zA-Z0-9_][a-zA-Z0-9_.-]*")
_NOT_PROGRAMS = {".h", ".hpp", ".md", ".txt", ".yaml"}


def is_ignored(name: str) -> bool:
    """The format has a judge act as if files such as `.git` or `1 copy.in` were not there."""
    return not _ALLOWED_NAME.fullmatch(name) or name == "__pycache__"


def entries(folder: Path) -> list[Path]:
    found = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in found if not is_ignored(path.name)]


def programs(folder: Path) -> list[Path]:
    return [path for path in entries(folder) if is_source(path)]


def is_source(path: Path) -> bool:
    return path.suffix not in _NOT_PROGRAMS


def files(folder: Path) -> list[Path]:
    """List the files at any depth."""
    return [path for path in files_below(folder, is_ignored) if path.is_file()]


def require_no_loop(folder: Path) -> None:
    if any(folder.samefile(parent) for parent in folder.parents if parent.name not in ("", "..")):
        raise InputError(f"{folder} is a link to a folder that holds it")


def files_through_links(folder: Path) -> list[Path]:
    require_no_loop(folder)
    paths = [*entries(folder), folder / ".timelimit"]
    inner = [file for path in paths if path.is_dir() for file in files_through_links(path)]
    return [*filter(Path.is_file, paths), *inner]
