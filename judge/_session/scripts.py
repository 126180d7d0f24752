"""This module reads the commands that options such as `--gen` give."""

import itertools
import os
import re
import shutil
from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._model.script import Script
from propjudge._session.options import split_words

_PYTHON = re.compile(r"(python|pypy)[\d.]*")
_OTHER_RUNTIMES = ("java", "node")


def parse_script(text: str, flag: str) -> Script:
    """Read a path, or a path with arguments and perhaps an interpreter, as a shell would."""
    interpreter, words = _split(text)
    if not words or not os.path.exists(words[0]):
        raise InputError(f"cannot read {flag} {text}: no such file or directory")
    if interpreter and not shutil.which(interpreter[0]):
        if interpreter[0] not in ("python", "python3"):
            raise InputError(f"{flag} {text} names {interpreter[0]}, which is not installed")
        interpreter[0] = ""  # Any Python will do.
    return Script(Path(words[0]), tuple(words[1:]), interpreter=tuple(interpreter))


def names_own_interpreter(text: str) -> bool:
    """Say whether the command starts with the path of a Python, rather than one on PATH."""
    return any(os.sep in python for python in _split(text)[0][:1])


def _split(text: str) -> tuple[list[str], list[str]]:
    """Give the Python that the command names, with its flags, and then the other words."""
    first, *rest = [text] if os.path.exists(text) else split_words(text) or [""]
    if rest and _PYTHON.fullmatch(os.path.basename(first)):
        flags = list(itertools.takewhile(lambda word: word.startswith("-"), rest))
        return [os.path.expanduser(first), *flags], rest[len(flags) :]
    if rest and first in _OTHER_RUNTIMES and not os.path.isfile(first):
        return [], rest  # The language follows from the file.
    return [], [first, *rest]
