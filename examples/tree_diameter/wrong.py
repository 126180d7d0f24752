"""The mistake: it takes for granted that a longest path goes through vertex 1."""

n = int(input())
neighbours = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b = map(int, input().split())
    neighbours[a].append(b)
    neighbours[b].append(a)


def depth(vertex, parent):
    return 1 + max((depth(v, vertex) for v in neighbours[vertex] if v != parent), default=0)


print(sum(sorted(depth(child, 1) for child in neighbours[1])[-2:]))
