"""Does any value come twice?"""

import sys

n, *values = map(int, sys.stdin.read().split())
print("Yes" if len(set(values)) < n else "No")
