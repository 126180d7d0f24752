"""The generator that a shell loop would use: one short array, after a count of cases if asked."""

import random
import sys

random.seed(sys.argv[-1])
if "--cases" in sys.argv:
    print(1)
print(n := random.randint(1, 10))
print(*(random.randint(-100, 100) for _ in range(n)))
