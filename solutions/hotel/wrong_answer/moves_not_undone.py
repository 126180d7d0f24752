# Keeps the moves into a dead end, though it backs out of it.
import sys

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

tokens = sys.stdin.read().split()
n, m, grid = int(tokens[0]), int(tokens[1]), tokens[2:]


def search(r, c, moves, depth=0):
    if grid[r][c] != "HOTEL"[depth]:
        return None
    if depth == 4:
        return r, c, moves[:4]
    for dr, dc in STEPS:
        if 0 <= r + dr < n and 0 <= c + dc < m and grid[r + dr][c + dc] == "HOTEL"[depth + 1]:
            moves.append((dr, dc))
            if found := search(r + dr, c + dc, moves, depth + 1):
                return found
    return None


for start in range(n * m):
    if found := search(start // m, start % m, []):
        r, c, moves = found
        name = "L"
        for dr, dc in moves:
            r, c = r + dr, c + dc
            name += grid[r][c] if 0 <= r < n and 0 <= c < m else ""
        print(name)
        break
