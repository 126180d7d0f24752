"""Paths that leave the grid on one side and come back on the other, as careless indices do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from propjudge._model.picture import Route, Tone

Cell = tuple[int, int]
Path = tuple[Cell, ...]

STRAIGHT = {(0, 1): "right", (1, 0): "down", (0, -1): "left", (-1, 0): "up"}
_MOST_PATHS = 200


@dataclass(frozen=True)
class WrappedGrid:
    """Its paths go straight on past the edge, and `home` says which cell they then read."""

    grid: Sequence[str]
    rows_run_together: bool

    @property
    def description(self) -> str:
        if self.rows_run_together:
            return "the end of a row joins the start of the next"
        return "a step over the edge comes back on the far side"

    def home(self, cell: Cell) -> Cell:
        rows, columns = len(self.grid), len(self.grid[0])
        row = cell[0] + cell[1] // columns * self.rows_run_together
        return row % rows, cell[1] % columns

    def spelling(self, path: Path) -> str:
        return "".join(self.grid[row][column] for row, column in map(self.home, path))

    def wraps(self, path: Path) -> bool:
        return any(self.home(cell) != cell for cell in path)

    def paths(self, word: str, starts: Sequence[Cell]) -> Iterator[Path]:
        """Give the first paths from `starts` that spell the word."""

        def extend(path: Path) -> Iterator[Path]:
            if self.spelling(path[-1:]) != word[len(path) - 1]:
                return
            if len(path) == len(word):
                yield path
                return
            for down, right in STRAIGHT:
                if (cell := (path[-1][0] + down, path[-1][1] + right)) not in path:
                    yield from extend((*path, cell))

        return islice((path for start in starts for path in extend((start,))), _MOST_PATHS)

    def routes(self, path: Path, label: str, tone: Tone) -> list[Route]:
        """Cut the path at each edge. An arrow leaves the grid there, and another comes in."""
        pieces = [[self.home(path[0])]]
        for a, b in pairwise(path):
            down, right = b[0] - a[0], b[1] - a[1]
            (row, column), there = pieces[-1][-1], self.home(b)
            pieces[-1].append((row + down, column + right))
            if pieces[-1][-1] != there:
                pieces.append([(there[0] - down, there[1] - right), there])
        return [
            Route(cells=tuple(cells), label="" if index else label, tone=tone)
            for index, cells in enumerate(pieces)
        ]
