"""This learns too little from each weighing."""

first, count = 1, int(input())
while count > 1:
    pan = count // 2
    print("?", first, pan, flush=True)
    side = ["left", "right", "equal"].index(input())
    first, count = first + side * pan, pan if side < 2 else 1
print("!", first)
