n, m = map(int, input().split())
routes = [tuple(map(int, input().split())) for _ in range(m)]
best = [0, 0] + [10**18] * (n - 1)
for _ in range(n):
    for u, v, w in routes:
        best[u] = min(best[u], best[v] + w)
        best[v] = min(best[v], best[u] + w)
print(best[n])
