# Collects the moves as the recursion unwinds, and forgets to reverse them.
import sys

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

tokens = sys.stdin.read().split()
n, m, grid = int(tokens[0]), int(tokens[1]), tokens[2:]


def search(r, c, depth):
    if not (0 <= r < n and 0 <= c < m) or grid[r][c] != "HOTEL"[depth]:
        return None
    if depth == 4:
        return r, c, []
    for dr, dc in STEPS:
        if found := search(r + dr, c + dc, depth + 1):
            found[2].append((dr, dc))
            return found
    return None


for start in range(n * m):
    if found := search(start // m, start % m, 0):
        r, c, moves = found
        name = "L"
        for dr, dc in moves:
            r, c = r + dr, c + dc
            name += grid[r][c] if 0 <= r < n and 0 <= c < m else ""
        print(name)
        break
