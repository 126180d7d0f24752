"""In the testlib convention: `check.py INPUT OUTPUT ANSWER`, and exit status 0 accepts."""

import sys
from pathlib import Path

given, output, answer = (Path(name).read_text(errors="replace").split() for name in sys.argv[1:])
n, target, *values = map(int, given)
if answer == ["-1"]:
    sys.exit(0 if output == answer else "there is no such pair, so the answer is -1")
positions = [str(position) for position in range(1, n + 1)]
if len(output) != 2 or output[0] == output[1] or not set(output) <= set(positions):
    sys.exit("expected two different positions")
if sum(values[int(position) - 1] for position in output) != target:
    sys.exit(f"those values do not add up to {target}")
