from string import ascii_lowercase

step, value = input().split()
if step == "write":
    print("".join(letter for bit, letter in enumerate(ascii_lowercase) if int(value) >> bit & 1))
else:
    print(sum(1 << ascii_lowercase.index(letter) for letter in value))
