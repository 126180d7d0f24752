"""Generators for `opttile`: a packing that works, scrambled as far as the step bound allows."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from propjudge._inputs.source import Source
from propjudge.generators import tile_packings as packings
from propjudge.generators.scan import cover, first_spot, place, square
from propjudge.generators.tile_sets import TileSet, line

STEP_BOUND = 600_000
"""The most steps that the promised search may take on a generated case."""


def steps(window: int, sizes: Sequence[int], bound: int = STEP_BOUND) -> int | None:
    """The work of the search that contestants are promised is enough.

    That search tries equal sizes once per level, and ends a branch when some tile fits nowhere.
    A step is a cell that it passes, or covers, while it looks for a tile's position. The result
    is None if it finds no working order within `bound` steps.
    """
    taken = 0
    end = window * (window + 1)

    def search(free: int, cursor: int, left: list[int]) -> bool:
        nonlocal taken
        spots = {}
        for size in dict.fromkeys(left):
            spot = first_spot(window, free, size)
            if spot is None:
                taken += end - cursor
                return False
            taken += spot - cursor + size * size
            spots[size] = spot
        for size, spot in spots.items():
            if taken > bound:
                return False
            rest = left.copy()
            rest.remove(size)
            if not rest or search(cover(window, free, size, spot), spot, rest):
                return True
        return False

    return taken if search(square(window, window), 0, list(sizes)) else None


def generate(packing: packings.Packing, effort: int, source: Source, size: int) -> str:
    """A case that takes at most `effort` scans of the window per tile."""
    # Where the name order works, no search is tested. With few tiles it usually does, so redraw.
    for _ in range(source.choice((1, 4, 4))):
        window, sizes = packing(source, size)
        shuffled = source.shuffled(sizes)
        if None in place(window, shuffled):
            break
    bound = min(effort * len(sizes) * window * (window + 1), STEP_BOUND)
    for order in chain([shuffled], _milder_scrambles(source, sizes)):
        if steps(window, order, bound):
            return line(window, order)
    while not steps(window, sizes):  # Even without backtracking, many large tiles take long.
        sizes = sizes[:-1]
    return line(window, sizes)


def _milder_scrambles(source: Source, sizes: Sequence[int]) -> Iterator[list[int]]:
    """Ever milder changes to a working order, so ever less work to find one again."""
    order = list(sizes)
    order.append(order.pop(order.index(max(order))))
    yield order
    tail = len(sizes)
    while (tail := tail * 2 // 3) > 1:
        yield [*sizes[:-tail], *source.shuffled(sizes[-tail:])]


def _crowded(source: Source, count: int) -> TileSet:
    return source.choice((packings.tight, packings.gaps, packings.equal))(source, count)


_USUAL, _DEEP = 15, 400

FAMILIES: dict[str, Callable[[Source, int], str]] = {
    "tight": partial(generate, packings.tight, _USUAL),
    "gaps": partial(generate, packings.gaps, _USUAL),
    "exact": partial(generate, packings.exact, _USUAL),
    "equal": partial(generate, packings.equal, _USUAL),
    "snug": partial(generate, packings.snug, _USUAL),
    "giant": partial(generate, packings.giant, _USUAL),
    "loose": partial(generate, packings.loose, _USUAL),
    "wide": partial(generate, packings.wide, _USUAL),
    "scaled": partial(generate, packings.scaled, _USUAL),
    "uneven": partial(generate, packings.uneven, _USUAL),
    "deep": partial(generate, _crowded, _DEEP),
}

# A case in a wide window costs ten times as much to solve, and tight ones hide the rarest mistakes.
WEIGHTS = {"tight": 16, "gaps": 10, "snug": 10, "equal": 6, "deep": 6, "giant": 3, "uneven": 3}

EDGE_CASES = (
    line(1, [1]),
    line(80, [1]),
    line(80, [80]),
    line(2, [1] * 4),
    line(80, [40] * 4),
    line(80, [1, 1, 79]),
    line(80, [16] * 25),
    line(6, [1] * 26),
    line(80, [1] * 26),
    line(6, [1] * 24 + [2, 2]),
    line(80, range(1, 22)),
    line(3, [1, 1, 1, 1, 1, 2]),
    line(1, [1]) * 2,
    line(9, [4, 4, 5]) + line(2, [1, 1]) + line(9, [5, 4, 4]),
)
