"""Two different positions whose values add up to the target, or -1. Any such pair is right."""

n, target = map(int, input().split())
values = list(map(int, input().split()))
pairs = [(i + 1, j + 1) for j in range(n) for i in range(j) if values[i] + values[j] == target]
print(*(pairs[0] if pairs else [-1]))
