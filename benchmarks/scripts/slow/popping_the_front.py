"""Add up the minima of all windows of half the array, with a plain list as the queue."""

n = int(input())
a = list(map(int, input().split()))
width, total = (n + 1) // 2, 0
queue: list[int] = []
for i, value in enumerate(a):
    while queue and a[queue[-1]] >= value:
        queue.pop()
    queue.append(i)
    if queue[0] <= i - width:
        queue = queue[1:]
    total += a[queue[0]] * (i >= width - 1)
print(total)
