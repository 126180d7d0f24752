"""Find how often the commonest value comes, by sorting."""

from itertools import groupby

input()
print(max(len(list(run)) for _, run in groupby(sorted(map(int, input().split())))))
