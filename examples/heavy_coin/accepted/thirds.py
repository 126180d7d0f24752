first, count = 1, int(input())
while count > 1:
    pan = (count + 2) // 3
    print("?", first, pan, flush=True)
    side = ["left", "right", "equal"].index(input())
    first, count = first + side * pan, pan if side < 2 else count - 2 * pan
print("!", first)
