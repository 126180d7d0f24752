"""Generators for `tile`, where any sizes within the limits make a valid case."""

from collections.abc import Callable
from functools import partial

from propjudge._inputs.source import Source
from propjudge.generators import tile_packings as packings
from propjudge.generators.tile_sets import MAX_TILE, MAX_WINDOW, line


def uniform(source: Source, size: int) -> str:
    """Sizes up to some cap, which may exceed the window."""
    window = source.integer(1, source.choice((size + 3, MAX_WINDOW)))
    largest = source.choice((window // 3 + 1, window // 2 + 1, min(window + 1, MAX_TILE), MAX_TILE))
    return line(window, source.integers(size, 1, largest))


def packed(packing: packings.Packing, source: Source, size: int) -> str:
    """A packing, perhaps shuffled, with extra tiles that mostly fit nowhere."""
    window, fitting = packing(source, source.integer((size + 1) // 2, size))
    sizes = source.shuffled(fitting) if source.chance(0.5) else list(fitting)
    while len(sizes) < size:
        sizes.insert(source.integer(0, len(sizes)), source.integer(1, min(window + 1, MAX_TILE)))
    return line(window, sizes)


FAMILIES: dict[str, Callable[[Source, int], str]] = {
    "uniform": uniform,
    "tight": partial(packed, packings.tight),
    "gaps": partial(packed, packings.gaps),
    "exact": partial(packed, packings.exact),
    "equal": partial(packed, packings.equal),
    "wide": partial(packed, packings.wide),
    "scaled": partial(packed, packings.scaled),
    "uneven": partial(packed, packings.uneven),
}

EDGE_CASES = (
    line(1, [1]),
    line(1, [2]),
    line(1, [80, 1, 1]),
    line(80, [1]),
    line(80, [80]),
    line(80, [79, 2, 1]),
    line(5, [1] * 26),
    line(6, [1] * 26),
    line(80, [80] * 26),
    line(80, range(1, 27)),
    line(1, [1]) * 2,
    line(3, [3]) + line(2, [1]) + line(4, [5]),
)
