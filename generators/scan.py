"""The scan that `tile` and `opttile` share, on a window held in one integer.

Exported checkers carry this file, so it stays within Python 3.9.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import isqrt


def place(window: int, sizes: Sequence[int]) -> list[tuple[int, int] | None]:
    """The (row, column) of each tile, tried in the order given, or None if it is ignored."""
    free = square(window, window)
    positions: list[tuple[int, int] | None] = []
    for size in sizes:
        spot = first_spot(window, free, size)
        if spot is None:
            positions.append(None)
        else:
            positions.append(divmod(spot, window + 1))
            free = cover(window, free, size, spot)
    return positions


def least_window(sizes: Sequence[int]) -> int:
    """No smaller window has the area for all tiles, or the width for the two largest."""
    return max(isqrt(sum(size * size for size in sizes) - 1) + 1, sum(sorted(sizes)[-2:]))


@lru_cache(maxsize=1024)
def square(window: int, size: int) -> int:
    """The cells of a tile in the top-left corner.

    Cell (row, column) is bit `row * (window + 1) + column`. The spare bit that ends each row is
    never free, which keeps tiles from wrapping round the edge.
    """
    return sum(((1 << size) - 1) << row * (window + 1) for row in range(size))


def first_spot(window: int, free: int, size: int) -> int | None:
    """The first cell where a tile would lie on free cells alone."""
    side = 1  # `free` holds the corners of the free squares of this side.
    while side < size:
        growth = side if 2 * side <= size else size - side
        free &= free >> growth
        free &= free >> growth * (window + 1)
        side += growth
    return (free & -free).bit_length() - 1 if free else None


def cover(window: int, free: int, size: int, spot: int) -> int:
    """What stays free once a tile lies at `spot`. The cells that the cursor passed are lost."""
    return (free >> spot & ~square(window, size)) << spot
