"""Count the leaves below each vertex, by copying every child's set into its parent's."""

import sys

n, *ends = map(int, sys.stdin.read().split())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2], strict=True):
    neighbours[u].append(v)
    neighbours[v].append(u)
parent, order = [0] * (n + 1), [1]
for u in order:
    for v in neighbours[u]:
        if v != parent[u]:
            parent[v] = u
            order.append(v)
below: dict[int, set[int]] = {}
total = 0
for v in reversed(order):
    leaves = below.pop(v, {v})
    total += len(leaves)
    below.setdefault(parent[v], set()).update(leaves)
print(total)
