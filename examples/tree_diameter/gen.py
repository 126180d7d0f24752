import sys
from random import randint, seed, shuffle

seed(int(sys.argv[1]))
n = randint(2, 30)
labels = list(range(1, n + 1))
shuffle(labels)
edges = [(labels[randint(0, child - 1)], labels[child]) for child in range(1, n)]
shuffle(edges)
print(n)
for a, b in edges:
    print(a, b)
