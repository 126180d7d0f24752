"""This ICPC checker asks for a second pass by writing `nextpass.in` in the feedback folder."""

import re
import sys
from pathlib import Path

ACCEPT, REJECT = 42, 43

given, _, feedback = map(Path, sys.argv[1:4])
output = sys.stdin.buffer.read().strip().decode("latin-1")
number = feedback / "number.txt"  # The folder is kept from one pass to the next.

if number.exists():
    sys.exit(ACCEPT if output == number.read_text() else REJECT)
if not re.fullmatch("[a-z]{1,20}", output):
    sys.exit(REJECT)
number.write_text(given.read_text().split()[1])
(feedback / "nextpass.in").write_text(f"read {''.join(sorted(output))}\n")
sys.exit(ACCEPT)
