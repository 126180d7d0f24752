# Runs the scan on every order in turn, with no pruning at all.
import sys
from itertools import permutations


def works(n: int, sizes: list[int]) -> bool:
    grid = bytearray((b"." * n + b"|") * n)
    cursor = 0
    for size in sizes:
        cursor = grid.find(b"." * size, cursor)
        if cursor < 0 or cursor // (n + 1) + size > n:
            return False
        for start in range(cursor, cursor + size * (n + 1), n + 1):
            grid[start : start + size] = b"#" * size
    return True


numbers = map(int, sys.stdin.read().split())
for n in numbers:
    sizes = list(iter(numbers.__next__, 0))
    for order in permutations(range(len(sizes))):
        if works(n, [sizes[tile] for tile in order]):
            print("".join(chr(ord("A") + tile) for tile in order))
            break
