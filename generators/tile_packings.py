"""Tile sets in an order that works, built by running the scan forward."""

from collections.abc import Callable
from math import isqrt

from propjudge._inputs.source import Source
from propjudge.generators.scan import cover, first_spot, least_window, place, square
from propjudge.generators.tile_sets import MAX_WINDOW, TileSet

Packing = Callable[[Source, int], TileSet]
"""Gives at most so many tiles, none of which the scan ignores."""


def tight(source: Source, count: int) -> TileSet:
    """A small window, filled as far as the tiles allow."""
    return _fill(source, _small_window(source, count), count)


def gaps(source: Source, count: int) -> TileSet:
    """No tile small enough to plug the holes that the others leave."""
    smallest = source.integer(2, 3)
    return _fill(source, _small_window(source, count) + 2 * smallest, count, smallest)


def wide(source: Source, count: int) -> TileSet:
    """A window of any size, often the largest."""
    window = source.choice((source.integer(isqrt(count) + 1, MAX_WINDOW), MAX_WINDOW))
    return _fill(source, window, count)


def uneven(source: Source, count: int) -> TileSet:
    """Very unequal tiles, cut to line up with each other or the edge, or to miss by one.

    In a wide window such coincidences almost never arise by chance.
    """
    window = source.integer(isqrt(count) + 1, source.choice((2 * count + 2, MAX_WINDOW)))
    window = source.choice((window, window, MAX_WINDOW + 1 - source.integer(1, 16)))
    sizes = [source.integer(1, source.choice((window, window // 2)))]
    free = cover(window, square(window, window), sizes[0], 0)
    for _ in range(5 * count):
        a, b = source.choice(sizes), source.choice(sizes)
        small = source.integer(1, window // count + 1)
        size = source.choice((small, a, window - a, window - a - b, a - b, a + b))
        size += source.choice((0, 0, 0, 0, 1, -1))
        if size > 0 and len(sizes) < count and (spot := first_spot(window, free, size)):
            free = cover(window, free, size, spot)
            sizes.append(size)
    return TileSet(window, tuple(sizes))


def loose(source: Source, count: int) -> TileSet:
    """Room to spare, so that many orders work."""
    window = source.integer(isqrt(count - 1) + 1, source.choice((count + 2, MAX_WINDOW)))
    largest = source.integer(1, window // (isqrt(count - 1) + 1))
    return TileSet(window, tuple(source.integers(count, 1, largest)))


def exact(source: Source, count: int) -> TileSet:
    """Every cell covered: of several such quilts, the one with the most tiles allowed."""
    quilts = [_quilt(source, source.integer(2, count // 2 + 3)) for _ in range(4)]
    allowed = [TileSet(1, (1,)), *(quilt for quilt in quilts if len(quilt.sizes) <= count)]
    return max(allowed, key=lambda quilt: len(quilt.sizes))


def scaled(source: Source, count: int) -> TileSet:
    """A small packing, magnified, with a margin too narrow for any tile."""
    window, sizes = source.choice((tight, exact))(source, count)
    most = MAX_WINDOW // window
    factor = source.choice((source.integer(1, most), most))
    margin = source.choice((0, factor - 1))
    return TileSet(min(window * factor + margin, MAX_WINDOW), tuple(s * factor for s in sizes))


def equal(source: Source, count: int) -> TileSet:
    """Many tiles of two or three sizes, in the smallest window that their order allows."""
    kinds = source.integers(source.integer(2, 3), 1, source.integer(2, 7))
    return _in_least_window(tuple(source.choice(kinds) for _ in range(count)))


def snug(source: Source, count: int) -> TileSet:
    """Middling tiles of many sizes, in the smallest window that their order allows."""
    largest = source.integer(3, 12)
    smallest = source.choice((1, source.integer(1, 2 * largest // 3)))
    return _in_least_window(tuple(source.integers(count, smallest, largest)))


def giant(source: Source, count: int) -> TileSet:
    """One tile that leaves only a margin for the rest, and so must come at the right moment."""
    margin = source.integer(1, 4)
    side = min(margin * source.integer(count // 3 + 1, count // 2 + 2), MAX_WINDOW - margin)
    sizes = source.integers(count - 1, source.integer(max(margin - 1, 1), margin), margin)
    sizes.insert(source.integer(0, min(side // margin, count - 1)), side)
    return TileSet(side + margin, _placed(side + margin, tuple(sizes)))


def _in_least_window(sizes: tuple[int, ...]) -> TileSet:
    window = least_window(sizes)
    while len(placed := _placed(window, sizes)) < len(sizes) and window < MAX_WINDOW:
        window += 1
    return TileSet(window, placed)


def _small_window(source: Source, count: int) -> int:
    return source.integer(isqrt(count) + 1, count + 5)


def _fill(source: Source, window: int, count: int, smallest: int = 1) -> TileSet:
    """Each tile takes about its share of the room that is left, and the last takes all it can."""
    free = square(window, window)
    sizes = []
    for left in range(count, 0, -1):
        share = isqrt(2 * free.bit_count() // left)
        size = max(smallest, source.integer(1, share + 1) if left > 1 else share)
        while (spot := first_spot(window, free, size)) is None and size > smallest:
            size -= 1
        if spot is None:
            break
        free = cover(window, free, size, spot)
        sizes.append(size)
    return TileSet(window, tuple(sizes))


def _quilt(source: Source, window: int) -> TileSet:
    """Covers the first free cell until none is left, mostly with as large a tile as fits there."""
    heights = [0] * window
    sizes: list[int] = []
    while (row := min(heights)) < window:
        column, room = heights.index(row), 1
        while max(row, column) + room < window and heights[column + room] == row:
            room += 1
        size = room
        if not sizes or source.chance(0.25):
            size = source.integer((room + 2) // 3, max(room - 1, 1))
        heights[column : column + size] = [row + size] * size
        sizes.append(size)
    return TileSet(window, tuple(sizes))


def _placed(window: int, sizes: tuple[int, ...]) -> tuple[int, ...]:
    spots = place(window, sizes)
    return tuple(size for size, spot in zip(sizes, spots, strict=True) if spot is not None)
