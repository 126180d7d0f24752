"""The mistake: it can use one position twice."""

n, target = map(int, input().split())
values = list(map(int, input().split()))
position = {value: index for index, value in enumerate(values, 1)}
pairs = [(i, position[target - v]) for i, v in enumerate(values, 1) if target - v in position]
print(*(pairs[0] if pairs else [-1]))
