"""Find the one path that spells HOTEL, then repeat its moves. After Codeforces Gym 104199 I."""

from __future__ import annotations

from pathlib import Path
from string import ascii_uppercase

from propjudge import solutions
from propjudge._model.problem import Problem
from propjudge._model.reader import Reader
from propjudge.generators.hotel import EDGE_CASES, FAMILIES
from propjudge.generators.hotel_grid import MAX_SIDE, WORD, find_paths, with_name
from propjudge.generators.hotel_reductions import reduce
from propjudge.reports.hotel_picture import draw
from propjudge.solutions.hotel.accepted import optimized, reference


def parse(reader: Reader) -> list[str]:
    rows = reader.integer("the number of rows", 1, MAX_SIDE)
    columns = reader.integer("the number of columns", 1, MAX_SIDE)
    reader.end_line()
    first_row = reader.position
    grid = []
    for _ in range(rows):
        grid.append(reader.word("a row of the grid", alphabet=ascii_uppercase, length=columns))
        reader.end_line()

    paths = find_paths(grid)
    if not paths:
        reader.fail(f"no path spells {WORD}", at=first_row)
    if len(paths) > 1:
        row, column = next(cell for cell in paths[1] if cell not in paths[0])
        cause = f"a second path spells {WORD}: {_route(paths[1])}, besides {_route(paths[0])}"
        reader.fail(cause, at=first_row + row, offset=column)
    for move, (row, column) in enumerate(with_name(paths[0])[len(WORD) :], 1):
        if not (0 <= row < rows and 0 <= column < columns):
            row, column = paths[0][-1]
            cause = f"the name leaves the grid on move {move} from this L"
            reader.fail(cause, at=first_row + row, offset=column)
    return grid


def _route(path: list[tuple[int, int]]) -> str:
    names = {(0, 1): "right", (1, 0): "down", (0, -1): "left", (-1, 0): "up"}
    moves = "-".join(names[b[0] - a[0], b[1] - a[1]] for a, b in zip(path, path[1:]))
    return f"{moves} from row {path[0][0] + 1}, column {path[0][1] + 1}"


def measure(grid: list[str]) -> dict[str, int]:
    rows, columns = len(grid), len(grid[0])
    return {"cells": rows * columns, "side": max(rows, columns), "rows": rows, "columns": columns}


SAMPLES = (
    ("5 9\nCCCCCCCCC\nCHOTCCCCC\nCCCELILCC\nCCCCCCIAC\nCCCCCCCCC\n", "LILIA\n"),
    (
        "12 7\nDGKETCA\nPKETEUB\nZETOTEJ\nETOHOTE\nSETOTEU\nNIETEWM\n"
        "LXPEOHP\nPPXLJTR\nMCLUHFN\nRHFCEFL\nNRVKWMJ\nFEFYAJL\n",
        "LUCKY\n",
    ),
)

problem = Problem(
    name="hotel",
    title="The Hotel's Name",
    statement=Path(__file__).with_suffix(".md").read_text(encoding="utf-8"),
    samples=SAMPLES,
    edge_cases=EDGE_CASES,
    time_limit=1.0,
    parse=parse,
    reference=reference.solve,
    optimized=optimized.solve,
    solutions=Path(solutions.__file__).with_name("hotel"),
    generators=FAMILIES,
    max_size=MAX_SIDE,
    measure=measure,
    sized_by="side",
    limits={"rows": (1, MAX_SIDE), "columns": (1, MAX_SIDE)},
    reduce=reduce,
    draw=draw,
)
