"""The picture of a `hotel` failure: both paths, and where the wrong word can be read."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from propjudge._model.picture import Panel, Route
from propjudge._problems.hotel.wrapping import STRAIGHT, Cell, Path, WrappedGrid

Reading = tuple[str, Sequence[Route]]
"""This is a caption, and the routes that it describes."""

_WITH_DIAGONALS = (*STRAIGHT, (1, 1), (1, -1), (-1, 1), (-1, -1))
_GUESS = "The program may have read other cells."


def draw(grid: Sequence[str], expected: str, output: str) -> list[Panel]:
    letters = {(r, c): letter for r, row in enumerate(grid) for c, letter in enumerate(row)}
    hotel = _trace(letters, "HOTEL", list(letters), list(STRAIGHT))
    if hotel is None:
        return []

    def panel(title: str, caption: str, routes: Sequence[Route]) -> Panel:
        if routes[0].tone != "plain":  # It has no HOTEL of its own.
            routes = [Route(cells=hotel, label="HOTEL")] * _near(hotel, routes[0]) + [*routes]
        return Panel(
            title=title,
            caption=caption,
            rows=len(grid),
            columns=len(grid[0]),
            letters=tuple(grid),
            routes=tuple(routes),
        )

    repeat = _moved(hotel, hotel[-1])
    name = "".join(letters.get(cell, "?") for cell in repeat)
    moves = ", ".join(STRAIGHT[move] for move in _moves(hotel))
    caption = f"HOTEL goes {moves}. The same moves from its L spell {name}."
    right = [Route(cells=repeat, label=name, tone="good")]

    word = next(iter(output.split(maxsplit=1)), "")
    if word == expected.strip() or not word:
        why = "The output's first word is right." if word else "There is no output to draw."
        return [panel("Expected", f"{caption} {why}", right)]
    reading = (
        _after_a_wrapped_hotel(grid, letters, word)
        or _within_the_grid(letters, word, hotel)
        or _over_the_edge(grid, letters, word, hotel)
    )
    if reading is None:
        why = "The output is not drawn, since no path of two to six cells was found to spell it."
        return [panel("Expected", f"{caption} {why}", right)]
    return [panel("Expected", caption, right), panel("Output", *reading)]


def _after_a_wrapped_hotel(
    grid: Sequence[str], letters: dict[Cell, str], word: str
) -> Reading | None:
    """Look for a HOTEL that exists only if the grid wraps round, and whose repeat is the word."""
    starts = [cell for cell, letter in letters.items() if letter == "H"]
    for wrapped in _wrappings(grid):
        for path in filter(wrapped.wraps, wrapped.paths("HOTEL", starts)):
            repeat = _moved(path, path[-1])
            if wrapped.spelling(repeat) == word:
                caption = (
                    f"If {wrapped.description}, HOTEL can also be read here, and the same moves "
                    f"from its L spell {word}. {_GUESS}"
                )
                routes = wrapped.routes(path, "HOTEL", "plain")
                return caption, routes + wrapped.routes(repeat, word, "bad")
    return None


def _within_the_grid(letters: dict[Cell, str], word: str, hotel: Path) -> Reading | None:
    if (path := _wrong_path(letters, word, hotel)) is None:
        return None
    diagonal = any(move not in STRAIGHT for move in _moves(path))
    caption = f"One way to read {word} in the grid{', which takes diagonal steps' * diagonal}."
    return f"{caption} {_GUESS}", [Route(cells=path, label=word, tone="bad")]


def _over_the_edge(
    grid: Sequence[str], letters: dict[Cell, str], word: str, hotel: Path
) -> Reading | None:
    for wrapped in _wrappings(grid):
        for path in wrapped.paths(word, _starts(letters, word, hotel)[:500]):
            caption = f"{word} can be read if {wrapped.description}. {_GUESS}"
            return caption, wrapped.routes(path, word, "bad")
    return None


def _wrappings(grid: Sequence[str]) -> list[WrappedGrid]:
    return [WrappedGrid(grid, rows_run_together) for rows_run_together in (False, True)]


def _starts(letters: dict[Cell, str], word: str, hotel: Path) -> list[Cell]:
    """List the cells at which the word could start, nearest to the L first."""
    if not 2 <= len(word) <= len(hotel) + 1:
        return []
    starts = [cell for cell, letter in letters.items() if letter == word[0]]
    return sorted(starts, key=lambda cell: _distance(cell, hotel[-1]))


def _wrong_path(letters: dict[Cell, str], word: str, hotel: Path) -> Path | None:
    """The likeliest place for the word: near the L, and in HOTEL's shape if it can be."""
    if not (starts := _starts(letters, word, hotel)):
        return None
    same_shape = (_moved(hotel, start)[: len(word)] for start in starts)
    return (
        _trace(letters, word, [hotel[-1]], list(STRAIGHT))
        or next((p for p in same_shape if [letters.get(cell) for cell in p] == list(word)), None)
        # Bounded, since in a grid of one letter each start has hundreds of dead ends.
        or _trace(letters, word, starts[:500], list(STRAIGHT))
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
