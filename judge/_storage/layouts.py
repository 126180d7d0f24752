"""This module knows how people and their tools name inputs, and where the answers then are."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

_BY_HAND = re.compile(r"(?:input|in)([-_.]?\d*)(\.txt)?", re.IGNORECASE)
_ANSWER_WORDS = ("ans", "answer", "expected", "expected_output", "exp", "out", "output")
_ANSWER_FOLDERS = {"in": "out", "input": "output", "inputs": "outputs"}


def _is_polygons(path: Path) -> bool:
    is_numbered = path.name.isdecimal() and path.parent.absolute().name == "tests"
    return is_numbered or os.path.isfile(f"{path}.a")


def _is_by_hand(path: Path, *, numbered: bool) -> bool:
    found = _BY_HAND.fullmatch(path.name)
    return found is not None and bool(found[1]) == numbered


LAYOUTS: dict[str, Callable[[Path], bool]] = {
    "NAME.in with NAME.ans or NAME.out": lambda path: path.suffix.lower() == ".in",
    "01 with 01.a": _is_polygons,
    "in/NAME with out/NAME": lambda path: path.absolute().parent.name.lower() in _ANSWER_FOLDERS,
    "in1.txt with ans1.txt or out1.txt": lambda path: _is_by_hand(path, numbered=True),
    "input.txt with output.txt": lambda path: _is_by_hand(path, numbered=False),
}
"""Each layout says whether a file is an input. Those that leave least doubt come first."""


def answers_for(input: Path) -> list[Path]:
    """List the files that may hold the input's answer, likeliest first."""
    names = dict.fromkeys(_answer_names(input.name))
    candidates = [input.with_name(name) for name in names]
    folder = input.absolute().parent.name
    if other := _ANSWER_FOLDERS.get(folder.lower()):
        home = Path(os.path.normpath(input.parent / os.pardir / _cased_like(folder, other)))
        candidates += [home / name for name in (input.name, *names)]
    return [path for path in candidates if path != input and os.path.isfile(path)]


def _answer_names(name: str) -> Iterator[str]:
    yield from (Path(name).stem + ending for ending in (".ans", ".out", ".ANS", ".OUT"))
    yield f"{name}.a"
    if by_hand := _BY_HAND.fullmatch(name):
        yield from (_cased_like(name, word) + name[by_hand.start(1) :] for word in _ANSWER_WORDS)


def _cased_like(model: str, word: str) -> str:
    return word.upper() if model[:2].isupper() else word.title() if model[0].isupper() else word
