"""Distinct cases a second for Java and PyPy, kept warm and started for each case.

Needs g++, a JDK and pypy3. Each run is `stress` with one job on one array, so each case is one run
of each program. To be started for each case, the same program gets an unused line that rules out a
warm start. Rounds and ratios are as in `throughput.py`.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from format_throughput import ARRAY

from common import SCRIPTS, propjudge, verdict
from throughput import compared, stress

RUNTIMES = {
    "Java": ("Main.java", (), "class Unused { void halt() { Runtime.getRuntime().halt(0); } }"),
    "PyPy": ("main.py", ("--python", "pypy3"), "UNUSED = RecursionError"),
}
LEAST_GAIN = 5


def main(folder: Path) -> bool:
    met = []
    (folder / "input.format").write_text(ARRAY)
    for runtime, (name, options, unused_line) in RUNTIMES.items():
        warm, fresh = SCRIPTS / "runtimes" / name, folder / name
        fresh.write_text(f"{warm.read_text()}{unused_line}\n")
        problem = "--input-format", folder / "input.format", "--max-size", 10, "--jobs", 1, *options
        in_cpp = SCRIPTS / "large/array.cpp"
        for title, (warm_reference, fresh_reference) in {
            "in C++": (in_cpp, in_cpp),
            f"in {runtime} too": (warm, fresh),
        }.items():
            print(f"{runtime}, with the reference {title}")
            kept = warm, "--ref", warm_reference, *problem
            started = fresh, "--ref", fresh_reference, *problem
            for arguments in (kept, started):
                propjudge("stress", *arguments, "--cases", 1)  # Fills the build cache.
            baseline = partial(stress, *started)
            gain = compared(baseline, {"kept warm": partial(stress, *kept)}, "fresh starts")
            met.append(verdict(f"{LEAST_GAIN}× fresh starts", gain["kept warm"] >= LEAST_GAIN))
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not main(Path(temporary)))
