"""The picture of a `hotel` failure: both paths, and where the wrong word can be read."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from propjudge._model.picture import Panel, Route

Cell = tuple[int, int]
Path = tuple[Cell, ...]

_STRAIGHT = {(0, 1): "right", (1, 0): "down", (0, -1): "left", (-1, 0): "up"}
_WITH_DIAGONALS = (*_STRAIGHT, (1, 1), (1, -1), (-1, 1), (-1, -1))


def draw(grid: Sequence[str], expected: str, output: str) -> list[Panel]:
    letters = {(r, c): letter for r, row in enumerate(grid) for c, letter in enumerate(row)}
    hotel = _trace(letters, "HOTEL", list(letters), list(_STRAIGHT))
    if hotel is None:
        return []

    def panel(title: str, caption: str, second: Route) -> Panel:
        return Panel(
            title=title,
            caption=caption,
            rows=len(grid),
            columns=len(grid[0]),
            letters=tuple(grid),
            routes=(Route(cells=hotel, label="HOTEL"), second)
            if _near(hotel, second)
            else (second,),
        )

    repeat = _moved(hotel, hotel[-1])
    name = "".join(letters.get(cell, "?") for cell in repeat)
    moves = ", ".join(_STRAIGHT[move] for move in _moves(hotel))
    caption = f"HOTEL goes {moves}. The same moves from its L spell {name}."
    panels = [panel("Expected", caption, Route(cells=repeat, label=name, tone="good"))]

    word = next(iter(output.split(maxsplit=1)), "")
    if word != expected.strip() and (wrong := _wrong_path(letters, word, hotel)):
        diagonal = any(move not in _STRAIGHT for move in _moves(wrong))
        caption = (
            f"One way to read {word} in the grid{', which takes diagonal steps' * diagonal}. "
            "The program may have read other cells."
        )
        panels.append(panel("Output", caption, Route(cells=wrong, label=word, tone="bad")))
    return panels


def _wrong_path(letters: dict[Cell, str], word: str, hotel: Path) -> Path | None:
    """The likeliest place for the word: near the L, and in HOTEL's shape if it can be."""
    if not 2 <= len(word) <= len(hotel) + 1:
        return None
    starts = [cell for cell, letter in letters.items() if letter == word[0]]
    starts.sort(key=lambda cell: _distance(cell, hotel[-1]))
    same_shape = (_moved(hotel, start)[: len(word)] for start in starts)
    return (
        _trace(letters, word, [hotel[-1]], list(_STRAIGHT))
        or next((p for p in same_shape if [letters.get(cell) for cell in p] == list(word)), None)
        # Bounded, since in a grid of one letter each start has hundreds of dead ends.
        or _trace(letters, word, starts[:500], list(_STRAIGHT))
        or _trace(letters, word, starts[:20], _WITH_DIAGONALS)
    )


def _trace(
    letters: dict[Cell, str], word: str, starts: Sequence[Cell], moves: Sequence[Cell]
) -> Path | None:
    """The first path from one of `starts` that spells the word and visits no cell twice."""

    def extend(path: Path) -> Iterator[Path]:
        if len(path) == len(word):
            yield path
            return
        for down, right in moves:
            cell = (path[-1][0] + down, path[-1][1] + right)
            if letters.get(cell) == word[len(path)] and cell not in path:
                yield from extend((*path, cell))

    paths = (path for start in starts if letters[start] == word[0] for path in extend((start,)))
    return next(paths, None)


def _moves(path: Path) -> list[Cell]:
    return [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)]


def _moved(path: Path, start: Cell) -> Path:
    return tuple((r - path[0][0] + start[0], c - path[0][1] + start[1]) for r, c in path)


def _distance(a: Cell, b: Cell) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def _near(hotel: Path, route: Route) -> bool:
    """Whether both fit in one legible crop of a large grid."""
    return _distance(hotel[-1], route.cells[0]) <= 10
