"""This module lists the files in a folder, in the order that a person would give them."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from propjudge._storage.files import read_bytes


def files_below(root: Path, is_left_out: Callable[[str], bool]) -> list[Path]:
    """List the files at any depth, but for files and folders whose names are left out."""
    found = []
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if not is_left_out(name)]
        found += [Path(folder, name) for name in files if not is_left_out(name)]
    return sorted(found, key=_natural)


def visible_files(root: Path) -> list[Path]:
    """List the files without hidden ones, and without folders such as `__MACOSX`."""
    files = files_below(root, lambda name: name.startswith("."))
    return [f for f in files if not any(p.startswith("__") for p in f.relative_to(root).parts[:-1])]


def _natural(path: Path) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), str(path)), str(path)


def files_in(folder: Path | None) -> dict[str, bytes]:
    """Read the files below the folder, by their relative paths."""
    if folder is None:
        return {}
    return {path.relative_to(folder).as_posix(): read_bytes(path) for path in visible_files(folder)}
