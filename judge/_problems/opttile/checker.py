"""This checker says why an `opttile` order is wrong, and not only that it differs."""

from __future__ import annotations

import re

from propjudge._inputs.reader import read
from propjudge._problems.tile.parser import read_tile_sets
from propjudge.generators.scan import place
from propjudge.generators.tile_sets import NAMES, TileSet


def check(input_text: str, output: str, answer: str) -> str | None:
    expected = answer.split()
    orders = re.finditer(r"\S+", output, re.ASCII)
    for index, first in enumerate(expected):
        found = next(orders, None)
        if found is None:
            return f"the output ends before case {index + 1}, whose order is {first}"
        if found[0] != first:
            case = read(read_tile_sets, input_text)[0][index]
            fault = _fault(case, found[0], first)
            return f"line {_line_of(found)}, case {index + 1}: {fault}; expected {first}"
    if extra := next(orders, None):
        return f"line {_line_of(extra)}: extra output {_excerpt(extra[0])} after the last case"
    return None


def _fault(case: TileSet, order: str, first: str) -> str:
    names = NAMES[: len(case.sizes)]
    if len(order) != len(names) or set(order) != set(names):
        return f"{_excerpt(order)} is not a permutation of {names}"
    spots = place(case.window, [case.sizes[names.index(name)] for name in order])
    if None in spots:
        return f"the order {order} drops tile {order[spots.index(None)]}"
    if order < first:
        raise ValueError(f"the answer {first} is wrong: {order} works and comes before it")
    return f"the order {order} works but is not the first"


def _line_of(token: re.Match[str]) -> int:
    return token.string.count("\n", 0, token.start()) + 1


def _excerpt(token: str) -> str:
    return ascii(token if len(token) <= 40 else token[:37] + "...")
