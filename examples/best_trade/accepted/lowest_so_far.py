input()
prices = list(map(int, input().split()))
lowest, best = prices[0], 0
for price in prices:
    lowest = min(lowest, price)
    best = max(best, price - lowest)
print(best)
