"""Find the first order in which the scan places every tile. After Bob Walton's `opttile`."""

from __future__ import annotations

import re
from functools import lru_cache
from pathlib import Path

from propjudge import solutions
from propjudge._model.problem import Problem
from propjudge._model.reader import Reader, read
from propjudge.generators.opttile import EDGE_CASES, FAMILIES, WEIGHTS
from propjudge.generators.scan import place
from propjudge.generators.tile_format import (
    LIMITS,
    MAX_TILES,
    NAMES,
    TileSet,
    join,
    measure,
    read_tile_set,
    read_tile_sets,
)
from propjudge.generators.tile_reductions import reduce_opttile
from propjudge.reports.tile_pictures import draw_opttile
from propjudge.solutions.opttile.accepted import optimized, reference
from propjudge.solutions.opttile.accepted.optimized import first_order


def parse(reader: Reader) -> list[TileSet]:
    # The whole file is read first, so that a typing error is not hidden behind a long search.
    starts, cases = [reader.position], [read_tile_set(reader)]
    while not reader.at_end():
        starts.append(reader.position)
        cases.append(read_tile_set(reader))
    for number, (start, case) in enumerate(zip(starts, cases), 1):
        if not _has_working_order(case):
            reader.fail(f"case {number} has no working order", at=start)
    return cases


@lru_cache(maxsize=2048)  # A case is read alone, and again once it is joined with others.
def _has_working_order(case: TileSet) -> bool:
    return first_order(case.window, bytes(case.sizes)) is not None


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


SAMPLES = (
    ("10 3 3 2 4 4 6 2 0\n", "ABCGDFE\n"),
    ("10 4 3 4 6 3 0\n", "ABEDC\n"),
    ("26 " + "2 " * 25 + "24 0\n", "ABCDEFGHIJKLMNZOPQRSTUVWXY\n"),
)

problem = Problem(
    name="opttile",
    title="Optimal Tiling",
    statement=Path(__file__).with_suffix(".md").read_text(encoding="utf-8"),
    samples=SAMPLES,
    edge_cases=EDGE_CASES,
    time_limit=2.0,
    parse=parse,
    reference=reference.solve,
    optimized=optimized.solve,
    checker=check,
    solutions=Path(solutions.__file__).with_name("opttile"),
    generators=FAMILIES,
    weights=WEIGHTS,
    max_size=MAX_TILES,
    measure=measure,
    sized_by="tiles in a case",
    limits=LIMITS,
    reduce=reduce_opttile,
    join=join,
    draw=draw_opttile,
)
