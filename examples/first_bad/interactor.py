"""Announce n. Answer `? i` with `good` or `bad`, at most ceil(log2 n) times. Expect `! k`."""

import sys


def reject(why):
    print(why, file=sys.stderr)
    sys.exit(43)


with open(sys.argv[1]) as hidden:
    n, first_bad = map(int, hidden.read().split())
allowed = (n - 1).bit_length()
print(n, flush=True)
for asked in range(allowed + 1):
    line = sys.stdin.readline()
    words = line.split()
    if len(words) != 2 or words[0] not in ("?", "!") or not words[1].isdecimal():
        reject(f"expected `? i` or `! k`, not {line[:40]!r}")
    if words[0] == "!":
        if int(words[1]) != first_bad:
            reject(f"the first bad commit is {first_bad}, not {words[1]}")
        sys.exit(42)
    if asked < allowed:
        print("bad" if int(words[1]) >= first_bad else "good", flush=True)
reject(f"it asks more than the {allowed} questions that are allowed")
