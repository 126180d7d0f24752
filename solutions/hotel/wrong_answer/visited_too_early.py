# Marks a cell as visited before it looks at the letter, and never unmarks it within a search.
import sys

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

tokens = sys.stdin.read().split()
n, m, grid = int(tokens[0]), int(tokens[1]), tokens[2:]
visited = set()


def search(r, c, moves):
    if not (0 <= r < n and 0 <= c < m) or (r, c) in visited:
        return None
    visited.add((r, c))
    if grid[r][c] != "HOTEL"[len(moves)]:
        return None
    if len(moves) == 4:
        return r, c, moves
    for dr, dc in STEPS:
        if found := search(r + dr, c + dc, [*moves, (dr, dc)]):
            return found
    return None


for start in range(n * m):
    visited.clear()
    if found := search(start // m, start % m, []):
        r, c, moves = found
        name = "L"
        for dr, dc in moves:
            r, c = r + dr, c + dc
            name += grid[r][c]
        print(name)
        break
