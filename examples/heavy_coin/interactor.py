"""This interactor follows testlib: it is given its input file, and exits with 0 to accept."""

import re
import sys
from pathlib import Path

WEIGHINGS = 19

n, heavy = map(int, Path(sys.argv[1]).read_text().split())
print(n, flush=True)
for done in range(WEIGHINGS + 1):
    line = b" ".join(sys.stdin.buffer.readline(100).split())
    if guess := re.fullmatch(rb"! (\d+)", line):
        sys.exit(0 if int(guess[1]) == heavy else f"the heavy coin is {heavy}")
    if not (weighing := re.fullmatch(rb"\? (\d+) (\d+)", line)):
        sys.exit(f"expected `? a k` or `! c`, not {line}")
    first, count = map(int, weighing.groups())
    if not (first >= 1 and count >= 1 and first + 2 * count - 1 <= n):
        sys.exit("there are no such coins")
    if done < WEIGHINGS:
        print({0: "left", 1: "right"}.get((heavy - first) // count, "equal"), flush=True)
sys.exit(f"it needs more than {WEIGHINGS} weighings")
