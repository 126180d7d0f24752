"""Judging 30 and then 300 submissions to `hotel`: time, the judge's memory, the report's size.

Each 30 hold every bundled solution, one that hangs, one that floods and one that does not
compile. No two files are the same, and the build cache starts empty.
"""

import itertools
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from common import SOLUTIONS, Measured, propjudge, verdict

TROUBLE = {
    "hangs.py": "while True: pass\n",
    "floods.py": "while True: print('x' * 99)\n",
    "typo.py": "print(\n",
}


def judge(count: int) -> Measured:
    bundled = {path.name: path.read_text() for path in sorted(SOLUTIONS.glob("hotel/*/*.*"))}
    thirty = list(itertools.islice(itertools.cycle((bundled | TROUBLE).items()), 30))
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, source) in zip(range(count), itertools.cycle(thirty)):
            path = Path(folder, "class", f"student{number}", name)
            path.parent.mkdir(parents=True)
            path.write_text(f"{source}{'#' if name.endswith('.py') else '//'} {number}\n")
        os.environ["PROPJUDGE_CACHE"] = f"{folder}/cache"
        options = ("-p", "hotel", "--seed", 1, "--cases", 500, "--jobs", 2)
        run = propjudge("stress", f"{folder}/class", *options, watch_memory=True)
    verdicts = dict(Counter(one["verdict"] for one in run.result["submissions"]))
    print(
        f"{count} submissions: {run.seconds:.0f} s, {run.memory:.0f} MiB, a report of "
        f"{run.report_bytes / 1e6:.1f} MB, {len(run.result['groups'])} groups, {verdicts}",
        flush=True,
    )
    return run


def main() -> bool:
    before, many, after = judge(30), judge(300), judge(30)  # A shared machine's speed drifts.
    growth = 2 * many.seconds / (before.seconds + after.seconds)
    return all(
        [
            verdict(f"time grows no faster than the class ({growth:.1f}× for 10×)", growth <= 10),
            verdict("memory under 300 MiB", many.memory < 300),
            verdict("the report is under 10 MB", many.report_bytes < 10e6),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
