"""Paths on a `hotel` grid, and the shapes that they can take.

Exported validators carry this file, so it stays within Python 3.9.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

WORD = "HOTEL"
OTHER_LETTERS = "ABCDFGIJKMNPQRSUVWXYZ"
MAX_SIDE = 100
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))

Cell = tuple[int, int]


class Shape(NamedTuple):
    """The nine cells of a path and its name, in the smallest box that holds them."""

    height: int
    width: int
    cells: tuple[Cell, ...]

    def at(self, top: int, left: int) -> list[Cell]:
        return [(top + row, left + column) for row, column in self.cells]


def find_paths(grid: Sequence[str]) -> list[list[Cell]]:
    """Every path that spells the word, in reading order."""
    stride = len(grid[0]) + 1
    # A step off the grid lands on a dot, even from the first row, since negative indices wrap.
    letters = ".".join(grid) + "." * (stride + 1)
    paths = [[index] for index, letter in enumerate(letters) if letter == WORD[0]]
    for letter in WORD[1:]:
        paths = [
            [*path, path[-1] + step]
            for path in paths
            for step in (-stride, -1, 1, stride)
            if letters[path[-1] + step] == letter
        ]
    return [[divmod(index, stride) for index in path] for path in paths]


def with_name(path: Sequence[Cell]) -> list[Cell]:
    """The path's cells, then the four that repeating its moves leads to."""
    down, right = path[-1][0] - path[0][0], path[-1][1] - path[0][1]
    return [*path, *((row + down, column + right) for row, column in path[1:])]


def shape_of(cells: Sequence[Cell]) -> tuple[Shape, Cell]:
    """The shape of some cells, and the top-left corner of its box."""
    rows, columns = [row for row, _ in cells], [column for _, column in cells]
    top, left = min(rows), min(columns)
    moved = tuple((row - top, column - left) for row, column in cells)
    return Shape(max(rows) - top + 1, max(columns) - left + 1, moved), (top, left)


def shapes_within(rows: int, columns: int) -> Sequence[Shape]:
    """Those of the 100 shapes that fit in a grid, smallest first."""
    return _shapes_within(min(rows, 9), min(columns, 9))


@cache
def _shapes_within(rows: int, columns: int) -> list[Shape]:
    if (rows, columns) != (9, 9):
        return [s for s in _shapes_within(9, 9) if s.height <= rows and s.width <= columns]
    paths = [[(0, 0)]]
    for _ in WORD[1:]:
        paths = [[*p, (p[-1][0] + down, p[-1][1] + right)] for p in paths for down, right in STEPS]
    shapes = [shape_of(with_name(path))[0] for path in paths if len(set(path)) == len(WORD)]
    return sorted(shapes, key=lambda shape: shape.height * shape.width)


def planted(rows: int, columns: int, cells: Sequence[Cell]) -> list[str]:
    """A grid with the word on the first five `cells`, and no two nearby letters alike.

    With such a filler, any wrong move shows in the answer.
    """
    letters = OTHER_LETTERS * (2 + columns // len(OTHER_LETTERS))
    starts = (row * min(columns, 5) % len(OTHER_LETTERS) for row in range(rows))
    filler = [letters[start : start + columns] for start in starts]
    return written(filler, {cells[k]: letter for k, letter in enumerate(WORD)})


def written(grid: list[str], letters: dict[Cell, str]) -> list[str]:
    grid = list(grid)
    for (row, column), letter in letters.items():
        grid[row] = grid[row][:column] + letter + grid[row][column + 1 :]
    return grid


def grid_text(grid: Sequence[str]) -> str:
    return "\n".join([f"{len(grid)} {len(grid[0])}", *grid, ""])
