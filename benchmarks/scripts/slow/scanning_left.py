"""Find for each value the nearest larger one before it, by looking back."""

n = int(input())
a = list(map(int, input().split()))
for i in range(n):
    j = i - 1
    while j >= 0 and a[j] <= a[i]:
        j -= 1
    print(j + 1)
