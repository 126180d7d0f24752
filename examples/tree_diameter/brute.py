"""The number of edges on a longest path of a tree."""

n = int(input())
distance = [[0 if a == b else n for b in range(n)] for a in range(n)]
for _ in range(n - 1):
    a, b = (int(word) - 1 for word in input().split())
    distance[a][b] = distance[b][a] = 1
for via in range(n):
    for a in range(n):
        for b in range(n):
            distance[a][b] = min(distance[a][b], distance[a][via] + distance[via][b])
print(max(map(max, distance)))
