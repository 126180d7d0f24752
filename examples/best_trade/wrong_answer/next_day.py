"""This always sells on the next day."""

n = int(input())
prices = list(map(int, input().split()))
print(max(0, *(prices[day + 1] - prices[day] for day in range(n - 1))))
