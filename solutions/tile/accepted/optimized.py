"""Searches the printed picture as one string.

No placed tile starts below the cursor's row, so a tile fits wherever its top edge does.
"""

import sys


def paint(n: int, sizes: list[int]) -> str:
    stride = n + 1
    picture = bytearray((b"." * n + b"\n") * n)
    cursor = 0
    for name, size in enumerate(sizes, ord("A")):
        cell = picture.find(b"." * size, cursor)
        if cell >= 0 and cell // stride + size <= n:
            for start in range(cell, cell + size * stride, stride):
                picture[start : start + size] = bytes([name]) * size
            cursor = cell
    return picture.decode()


def solve(text: str) -> str:
    numbers = map(int, text.split())
    return "\n".join(paint(n, list(iter(numbers.__next__, 0))) for n in numbers)


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
