"""This module reads a `hotel` grid, checks its rules and measures it."""

from __future__ import annotations

from string import ascii_uppercase

from propjudge._inputs.reader import Reader
from propjudge.generators.hotel_grid import MAX_SIDE, WORD, find_paths, with_name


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
