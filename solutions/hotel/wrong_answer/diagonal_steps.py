# Takes cells that touch at a corner for neighbours.
import sys

STEPS = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]

tokens = sys.stdin.read().split()
n, m, grid = int(tokens[0]), int(tokens[1]), tokens[2:]


def search(r, c, moves):
    if not (0 <= r < n and 0 <= c < m) or grid[r][c] != "HOTEL"[len(moves)]:
        return None
    if len(moves) == 4:
        return r, c, moves
    for dr, dc in STEPS:
        if found := search(r + dr, c + dc, [*moves, (dr, dc)]):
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
