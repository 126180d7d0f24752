"""Lists every path that spells HOTEL, one letter at a time, and repeats the only one's moves."""

import sys


def solve(text: str) -> str:
    tokens = text.split()
    n, m, grid = int(tokens[0]), int(tokens[1]), tokens[2:]

    def neighbours(row: int, column: int) -> list[tuple[int, int]]:
        around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
        return [(r, c) for r, c in around if 0 <= r < n and 0 <= c < m]

    paths = [[(r, c)] for r in range(n) for c in range(m) if grid[r][c] == "H"]
    for letter in "OTEL":
        paths = [
            [*path, (r, c)]
            for path in paths
            for r, c in neighbours(*path[-1])
            if grid[r][c] == letter
        ]
    [path] = paths

    row, column = path[4]
    name = grid[row][column]
    for before, after in zip(path, path[1:]):
        row += after[0] - before[0]
        column += after[1] - before[1]
        name += grid[row][column]
    return name + "\n"


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
