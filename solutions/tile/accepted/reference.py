"""Follows the statement on a grid of characters."""

import sys


def paint(n: int, sizes: list[int]) -> str:
    grid = [["."] * n for _ in range(n)]
    cursor = 0
    for tile, size in enumerate(sizes):
        for cell in range(cursor, n * n):
            row, column = divmod(cell, n)
            if row + size > n or column + size > n or grid[row][column] != ".":
                continue
            lines = grid[row : row + size]
            if all(line[column : column + size] == ["."] * size for line in lines):
                for line in lines:
                    line[column : column + size] = chr(ord("A") + tile) * size
                cursor = cell
                break
    return "".join("".join(line) + "\n" for line in grid)


def solve(text: str) -> str:
    numbers = map(int, text.split())
    return "\n".join(paint(n, list(iter(numbers.__next__, 0))) for n in numbers)


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
