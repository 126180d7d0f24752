"""Tries orders in dictionary order, with the two promised prunings and the scan as stated."""

from __future__ import annotations

import sys


def first_order(n: int, sizes: list[int]) -> list[int] | None:
    # A set of cells is an integer, in which (row, column) is bit row * n + column.
    squares = {size: sum((2**size - 1) << row * n for row in range(size)) for size in sizes}

    def scan(covered: int, cursor: int, size: int) -> int | None:
        for cell in range(cursor, (n - size + 1) * n):
            if cell % n + size <= n and not covered & (squares[size] << cell):
                return cell
        return None

    def search(covered: int, cursor: int, left: list[int]) -> list[int] | None:
        if not left:
            return []
        if scan(covered, cursor, max([sizes[tile] for tile in left])) is None:
            return None
        tried = set()
        for tile in left:
            size = sizes[tile]
            if size not in tried and (cell := scan(covered, cursor, size)) is not None:
                tried.add(size)
                others = [other for other in left if other != tile]
                rest = search(covered | squares[size] << cell, cell, others)
                if rest is not None:
                    return [tile, *rest]
        return None

    return search(0, 0, list(range(len(sizes))))


def solve(text: str) -> str:
    numbers = map(int, text.split())
    lines = []
    for n in numbers:
        order = first_order(n, list(iter(numbers.__next__, 0)))
        lines.append("".join(chr(ord("A") + tile) for tile in order or []) + "\n")
    return "".join(lines)


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
