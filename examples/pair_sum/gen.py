import random
import sys

rng = random.Random(int(sys.argv[1]))
values = [rng.randint(1, 30) for _ in range(rng.randint(2, 20))]
print(len(values), rng.randint(2, 60))
print(*values)
