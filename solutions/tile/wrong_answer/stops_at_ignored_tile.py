# Leaves the cursor at the end of the window after a tile that fits nowhere.
import sys

numbers = map(int, sys.stdin.read().split())
pictures = []
for n in numbers:
    grid = bytearray((b"." * n + b"\n") * n)
    cursor = 0
    for name, size in enumerate(list(iter(numbers.__next__, 0)), ord("A")):
        cell = grid.find(b"." * size, cursor)
        if cell < 0 or cell // (n + 1) + size > n:
            cursor = len(grid)
            continue
        for start in range(cell, cell + size * (n + 1), n + 1):
            grid[start : start + size] = bytes([name]) * size
        cursor = cell
    pictures.append(grid.decode())
print("\n".join(pictures), end="")
