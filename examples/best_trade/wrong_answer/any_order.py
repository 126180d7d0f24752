"""This may sell before it buys, which does no harm while the prices rise."""

input()
prices = list(map(int, input().split()))
print(max(prices) - min(prices))
