"""The text passes see an input as lines of tokens."""

from collections.abc import Iterator

from propjudge._model.case import NUMBER
from propjudge._shrinking.lowering import halves

Lines = list[list[str]]
Place = tuple[int, int]

FINE = 400
"""Passes that go token by token wait until the input has at most this many."""


def split(text: str) -> Lines:
    return [line.split() for line in text.removesuffix("\n").split("\n")]


def render(lines: Lines) -> str:
    return "".join(" ".join(line) + "\n" for line in lines)


def numbers_in(lines: Lines) -> Iterator[tuple[Place, int]]:
    for row, line in enumerate(lines):
        for column, token in enumerate(line):
            if NUMBER.fullmatch(token):
                yield (row, column), int(token)


def with_numbers(lines: Lines, changes: dict[Place, int]) -> Lines:
    changed = list(lines)
    for (row, column), value in changes.items():
        if changed[row] is lines[row]:
            changed[row] = list(lines[row])
        changed[row][column] = str(value)
    return changed


def chunks(length: int) -> Iterator[tuple[int, int]]:
    for size in halves(length):
        for start in range(0, length, size):
            yield start, min(start + size, length)


def is_word(token: str) -> bool:
    return not NUMBER.fullmatch(token) or (len(token) > 1 and not token.strip("01"))
