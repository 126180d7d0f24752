# Relies on IndexError at the borders, but index -1 wraps round to the far side.
import sys

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

tokens = sys.stdin.read().split()
n, m, grid = int(tokens[0]), int(tokens[1]), tokens[2:]


def search(r, c, moves):
    try:
        if grid[r][c] != "HOTEL"[len(moves)]:
            return None
    except IndexError:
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
            name += grid[r % n][c % m]
        print(name)
        break
