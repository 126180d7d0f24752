"""This module finds the paths in a user's flags, since compilers work in a scratch folder."""

import os
from collections.abc import Sequence
from pathlib import Path

from propjudge._storage.folders import visible_files

_INCLUDE_FOLDER = ("-I", "-isystem", "-iquote", "-idirafter")


def split_include_folders(flags: Sequence[str]) -> tuple[list[str], list[str]]:
    """Give the folders that flags such as `-I` name, and the other flags."""
    folders: list[str] = []
    others: list[str] = []
    for flag in flags:
        option = next(filter(flag.startswith, _INCLUDE_FOLDER), None)
        if others and others[-1] in _INCLUDE_FOLDER and os.path.isdir(os.path.expanduser(flag)):
            others.pop()
            folders.append(flag)
        elif option and os.path.isdir(os.path.expanduser(flag.removeprefix(option))):
            folders.append(flag.removeprefix(option))
        else:
            others.append(flag)
    return folders, others


def with_absolute_paths(flags: Sequence[str]) -> list[str]:
    made = []
    for before, flag in zip(["", *flags], flags, strict=False):
        if before == "-L" or (before == "-include" and os.path.exists(flag)):
            flag = os.path.abspath(flag)
        elif flag.startswith("-L") and flag[2:]:
            flag = "-L" + os.path.abspath(flag[2:])
        made.append(flag)
    return made


def files_named(flags: Sequence[str]) -> list[Path]:
    """List the files that the flags mean to be read. Of a `-L` folder, those are its libraries."""
    words = with_absolute_paths(flags)
    files: list[Path] = []
    for before, word in zip(["", *words], words, strict=False):
        path = Path(word.removeprefix("-L"))
        if path.is_absolute() and os.path.isdir(path):
            is_for_linker = "-L" in (before, word[:2])
            files += path.glob("lib*.[as]*") if is_for_linker else visible_files(path)
        elif path.is_absolute() and os.path.isfile(path):
            files.append(path)
    return files
