# Follows the first neighbour with the right letter, and never tries another.
import sys

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

tokens = sys.stdin.read().split()
n, m, grid = int(tokens[0]), int(tokens[1]), tokens[2:]


def search(r, c, moves):
    if grid[r][c] != "H":
        return None
    for letter in "OTEL":
        for dr, dc in STEPS:
            if 0 <= r + dr < n and 0 <= c + dc < m and grid[r + dr][c + dc] == letter:
                r, c = r + dr, c + dc
                moves.append((dr, dc))
                break
        else:
            return None
    return r, c, moves


for start in range(n * m):
    if found := search(start // m, start % m, []):
        r, c, moves = found
        name = "L"
        for dr, dc in moves:
            r, c = r + dr, c + dc
            name += grid[r][c]
        print(name)
        break
