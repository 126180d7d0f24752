"""Find the longest chain of prerequisites, by sweeping the vertices until nothing changes."""

import sys

n, m, *ends = map(int, sys.stdin.read().split())
after: list[list[int]] = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2], strict=True):
    after[u].append(v)
longest = [0] * (n + 1)
changed = True
while changed:
    changed = False
    for u in range(1, n + 1):
        for v in after[u]:
            if longest[u] + 1 > longest[v]:
                longest[v], changed = longest[u] + 1, True
print(max(longest))
