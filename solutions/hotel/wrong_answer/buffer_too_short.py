# Reads 100 × 100 characters, forgetting the line breaks, and so cuts the last row of a full grid.
import sys

n, m = map(int, sys.stdin.readline().split())
grid = sys.stdin.read(100 * 100)


def letter(cell):
    return grid[cell] if 0 <= cell < len(grid) else ""


def search(path):
    if letter(path[-1]) != "HOTEL"[len(path) - 1]:
        return None
    if len(path) == 5:
        return path
    for step in (1, m + 1, -1, -m - 1):
        if found := search([*path, path[-1] + step]):
            return found
    return None


for start in range(len(grid)):
    if path := search([start]):
        print("".join(letter(cell + path[4] - path[0]) for cell in path))
        break
