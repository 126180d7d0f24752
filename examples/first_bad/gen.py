"""Print the number of commits, and which of them is the first bad one."""

import random
import sys

random.seed(sys.argv[-1])
n = random.randint(1, 1000)
print(n, random.randint(1, n))
