"""A `hotel` grid of at most 10×10, as a contestant would write its generator."""

import random
import sys

random.seed(int(sys.argv[1]))
while True:
    n, m = random.randint(1, 10), random.randint(1, 10)
    moves = [random.choice([(0, 1), (1, 0), (0, -1), (-1, 0)]) for _ in range(4)]
    cells = [(random.randrange(n), random.randrange(m))]
    for down, right in moves * 2:
        cells.append((cells[-1][0] + down, cells[-1][1] + right))
    if len(set(cells[:5])) == 5 and all(0 <= r < n and 0 <= c < m for r, c in cells):
        break
grid = [random.choices("ABCDFGIJKMNPQRSUVWXYZ", k=m) for _ in range(n)]
for (row, column), letter in zip(cells[:5], "HOTEL", strict=True):
    grid[row][column] = letter
print(n, m)
print("\n".join(map("".join, grid)))
