# Moves to the next name only when a tile is placed.
import sys

numbers = map(int, sys.stdin.read().split())
pictures = []
for n in numbers:
    grid = bytearray((b"." * n + b"\n") * n)
    cursor, name = 0, ord("A")
    for size in iter(numbers.__next__, 0):
        cell = grid.find(b"." * size, cursor)
        if cell < 0 or cell // (n + 1) + size > n:
            continue
        for start in range(cell, cell + size * (n + 1), n + 1):
            grid[start : start + size] = bytes([name]) * size
        cursor, name = cell, name + 1
    pictures.append(grid.decode())
print("\n".join(pictures), end="")
