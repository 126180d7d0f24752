"""Bitboards: all cells take each step at once, as a shift of one large integer."""

import sys

MARKS = [b"0" * letter + b"1" + b"0" * (255 - letter) for letter in b"HOTEL"]


def solve(text: str) -> str:
    _, m, *rows = text.encode().split()
    stride = int(m) + 1  # The dot between rows keeps a step from wrapping round the edge.
    grid = b".".join(rows)

    def spread(cells: int) -> int:
        return cells << 1 | cells >> 1 | cells << stride | cells >> stride

    # reached[k] holds the cells where the first k + 1 letters can end.
    boards = [int(grid.translate(marks), 2) for marks in MARKS]
    reached = boards[:1]
    for board in boards[1:]:
        reached.append(spread(reached[-1]) & board)

    # The path is unique, so each step back from its L has just one choice.
    path = [reached.pop()]
    while reached:
        path.insert(0, spread(path[0]) & reached.pop())
    cells = [len(grid) - cell.bit_length() for cell in path]
    return bytes(grid[cell + cells[-1] - cells[0]] for cell in cells).decode() + "\n"


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
