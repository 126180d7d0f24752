"""This writes a letter for each digit, and so depends on their order."""

step, value = input().split()
digits, letters = "0123456789", "abcdefghij"
source, target = (digits, letters) if step == "write" else (letters, digits)
print(value.translate(str.maketrans(source, target)))
