# Sets the cursor once, so each case starts where the one before ended.
import sys

numbers = map(int, sys.stdin.read().split())
pictures = []
cursor = 0
for n in numbers:
    grid = bytearray((b"." * n + b"\n") * n)
    for name, size in enumerate(list(iter(numbers.__next__, 0)), ord("A")):
        cell = grid.find(b"." * size, cursor)
        if cell < 0 or cell // (n + 1) + size > n:
            continue
        for start in range(cell, cell + size * (n + 1), n + 1):
            grid[start : start + size] = bytes([name]) * size
        cursor = cell
    pictures.append(grid.decode())
print("\n".join(pictures), end="")
