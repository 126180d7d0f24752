"""Find how often the commonest value comes."""

input()
counts: dict[int, int] = {}
for value in map(int, input().split()):
    counts[value] = counts.get(value, 0) + 1
print(max(counts.values()))
