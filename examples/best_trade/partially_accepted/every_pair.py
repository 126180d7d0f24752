"""This is too slow beyond the small subtask."""

n = int(input())
prices = list(map(int, input().split()))
print(max(prices[sell] - prices[buy] for sell in range(n) for buy in range(sell + 1)))
