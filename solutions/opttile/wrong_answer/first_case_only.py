# Answers the first case and ignores the rest of the file.
import sys


def scan(grid, cursor, size):
    cell = grid.find(b"." * size, cursor)
    return cell if cell >= 0 and cell // (n + 1) + size <= n else None


def cover(grid, cell, size):
    grid = bytearray(grid)
    for start in range(cell, cell + size * (n + 1), n + 1):
        grid[start : start + size] = b"#" * size
    return bytes(grid)


def search(grid, cursor, left):
    if not left:
        return ""
    if grid.count(b".", cursor) < sum(sizes[tile] ** 2 for tile in left):
        return None
    state = (grid, cursor, left)
    if state in failed or scan(grid, cursor, max(sizes[tile] for tile in left)) is None:
        return None
    tried = set()
    for tile in left:
        if sizes[tile] not in tried:
            tried.add(sizes[tile])
            cell = scan(grid, cursor, sizes[tile])
            others = tuple(other for other in left if other != tile)
            rest = search(cover(grid, cell, sizes[tile]), cell, others)
            if rest is not None:
                return chr(ord("A") + tile) + rest
    failed.add(state)
    return None


numbers = map(int, sys.stdin.read().split())
n = next(numbers)
sizes = list(iter(numbers.__next__, 0))
failed = set()
print(search((b"." * n + b"|") * n, 0, tuple(range(len(sizes)))))
