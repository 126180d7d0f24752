"""These are the words and the grids that a design can make."""

from __future__ import annotations

from collections.abc import Callable

from propjudge._inputs.source import Source

Text = Callable[[Source, int, str, int], str]
"""This gets a length, an alphabet of two or more characters, and the number of the word's row."""


def _cut(period: str, length: int) -> str:
    return (period * (length // len(period) + 1))[:length]


def _drawn(source: Source, length: int, letters: str) -> str:
    return "".join(map(letters.__getitem__, source.integers(length, 0, len(letters) - 1)))


def _one_differs(place: Callable[[int], int]) -> Text:
    def text(_: Source, length: int, letters: str, row: int) -> str:
        return (letters[0] * place(length) + letters[1]).ljust(length, letters[0])[:length]

    return text


def _fibonacci(_: Source, length: int, letters: str, row: int) -> str:
    shorter, longer = letters[1], letters[0]
    while len(longer) < length:
        shorter, longer = longer, longer + shorter
    return longer[:length]


def _palindrome(source: Source, length: int, letters: str, row: int) -> str:
    half = _drawn(source, (length + 1) // 2, letters)
    return half + half[: length // 2][::-1]


def _shared_start(source: Source, length: int, letters: str, row: int) -> str:
    return _drawn(source, min(length, 6), letters).rjust(length, letters[0])


def _winding(_: Source, length: int, letters: str, row: int) -> str:
    """Let every second row be a wall, with a gap at one end and then at the other."""
    wall = letters[0].ljust(length, letters[1])[:length]
    return letters[0] * length if row % 2 == 0 else wall[::-1] if row % 4 == 1 else wall


OF_ONE: dict[str, Text] = {
    "one letter": lambda _, length, letters, row: letters[0] * length,
    "one letter but for the last": _one_differs(lambda length: length - 1),
    "one letter but for the first": _one_differs(lambda length: 0),
    "one letter but for the middle": _one_differs(lambda length: length // 2),
    "mostly one letter": lambda s, length, x, row: _drawn(s, length, x[0] * 15 + x[1]),
    "two letters": lambda s, length, letters, row: _drawn(s, length, letters[:2]),
    "two letters by turns": lambda _, n, x, row: _cut(x[row % 2] + x[1 - row % 2], n),
    "two runs": lambda _, length, x, row: (x[0] * (length // 2)).ljust(length, x[1]),
    "the alphabet again and again": lambda _, length, letters, row: _cut(letters, length),
    "a Fibonacci word": _fibonacci,
    "a palindrome": _palindrome,
}
OF_MANY: dict[str, Text] = {"alike but for their ends": _shared_start, "a winding path": _winding}
BRACKETS: dict[str, Text] = {
    "nested": lambda _, length, *__: "(" * (length // 2) + ")" * (length - length // 2),
    "side by side": lambda _, length, *__: _cut("()", length),
}
TEXTS = OF_ONE | OF_MANY | BRACKETS
