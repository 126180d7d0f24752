"""Searches over column heights, with two bounds on wasted room and a memory of failed states.

Cells behind the cursor count as covered, so the heights say where the cursor is too.
"""

from __future__ import annotations

import sys
from functools import cache

MOST_REMEMBERED = 300_000  # Bounds the memory on a case that is too hard.
BYTE = [bytes([value]) for value in range(81)]
RAISE_TO = [BYTE[row] * row + bytes(range(row, 256)) for row in range(81)]


def drop(heights: bytes, rows: list[int], size: int) -> bytes | None:
    """The heights once a tile takes the first position in one of `rows`, or None if it has none."""
    lowest = len(heights) - size
    for row in rows:
        if row > lowest:
            break
        level = heights.translate(RAISE_TO[row])
        column = level.find(BYTE[row] * size)
        if column >= 0:
            passed = level[:column].translate(RAISE_TO[row + 1])
            return passed + BYTE[row + size] * size + level[column + size :]
    return None


@cache
def stackable(n: int, size: int) -> bytes:
    """For each height of a column, how many more tiles of at least `size` can cross it."""
    return bytes((n - height) // size for height in range(n + 1)).ljust(256)


def crowded(heights: bytes, largest_first: bytes) -> bool:
    """Whether the largest tiles together cross more columns than have room for them."""
    crossings = 0
    for size in largest_first[:6]:
        crossings += size
        if crossings > sum(heights.translate(stackable(len(heights), size))):
            return True
    return False


def first_order(n: int, sizes: bytes) -> str | None:
    failed: set[bytes] = set()

    def search(heights: bytes, left: bytes, area: int) -> bytes | None:
        """The sizes of `left`, which cover `area` cells, in their first working order."""
        if not left:
            return left
        ranked = bytes(sorted(left, reverse=True))
        state = heights + ranked
        if sum(heights) + area > n * n or state in failed:
            return None
        if failed and crowded(heights, ranked):  # It pays only once there is backtracking.
            return None
        rows = sorted(set(heights))  # Room opens up only where a column ends.
        for size in dict.fromkeys(left) if drop(heights, rows, ranked[0]) else ():
            if after := drop(heights, rows, size):
                rest = search(after, left.replace(BYTE[size], b"", 1), area - size * size)
                if rest is not None:
                    return BYTE[size] + rest
        if len(failed) == MOST_REMEMBERED:
            failed.clear()
        failed.add(state)
        return None

    order = search(bytes(n), sizes, sum(size * size for size in sizes))
    if order is None:
        return None
    unused, names = list(sizes), ""
    for size in order:
        tile = unused.index(size)
        unused[tile] = 0
        names += chr(ord("A") + tile)
    return names


def solve(text: str) -> str:
    numbers = map(int, text.split())
    return "".join(f"{first_order(n, bytes(iter(numbers.__next__, 0)))}\n" for n in numbers)


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
