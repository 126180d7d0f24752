# Takes the first tile after which the largest one left still fits, and never reconsiders.
import sys


def scan(grid, cursor, size):
    cell = grid.find(b"." * size, cursor)
    return cell if cell >= 0 and cell // (n + 1) + size <= n else None


def cover(grid, cell, size):
    grid = bytearray(grid)
    for start in range(cell, cell + size * (n + 1), n + 1):
        grid[start : start + size] = b"#" * size
    return bytes(grid)


numbers = map(int, sys.stdin.read().split())
for n in numbers:
    left = dict(enumerate(iter(numbers.__next__, 0), ord("A")))
    grid, cursor, order = (b"." * n + b"|") * n, 0, ""
    for _ in range(len(left)):
        for tile, size in left.items():
            cell = scan(grid, cursor, size)
            after = cover(grid, cell, size)
            others = [left[other] for other in left if other != tile]
            if not others or scan(after, cell, max(others)) is not None:
                grid, cursor, order = after, cell, order + chr(tile)
                del left[tile]
                break
    print(order)
