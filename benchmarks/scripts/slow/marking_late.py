"""Count the open cells that the corner reaches. A cell is marked only as it leaves the queue."""

from collections import deque

h, w = map(int, input().split())
grid = [list(input()) for _ in range(h)]
queue, reached = deque([(0, 0)]), 0
while queue:
    y, x = queue.popleft()
    reached += grid[y][x] == "."
    grid[y][x] = "#"
    for row, column in ((y + 1, x), (y, x + 1), (y - 1, x), (y, x - 1)):
        if 0 <= row < h and 0 <= column < w and grid[row][column] == ".":
            queue.append((row, column))
print(reached)
