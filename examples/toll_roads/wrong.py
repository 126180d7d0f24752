"""Dijkstra's algorithm, which marks a town as done when it is first reached. That is too early."""

import heapq

n, m = map(int, input().split())
roads = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, toll = map(int, input().split())
    roads[u].append((v, toll))
    roads[v].append((u, toll))
s, t = map(int, input().split())

cost, heap = {s: 0}, [(0, s)]
while heap:
    so_far, u = heapq.heappop(heap)
    for v, toll in roads[u]:
        if v not in cost:
            cost[v] = so_far + toll
            heapq.heappush(heap, (cost[v], v))
print(cost[t])
