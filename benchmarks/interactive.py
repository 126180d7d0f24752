"""Interactive cases a second: a shell loop with a named pipe, and propjudge.

Both use the Python generator, the Python interactor and the C++ solution of `examples/first_bad`.
Needs g++. Compiling is left out for both; start-up is not.
"""

import shlex
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from common import propjudge, verdict
from throughput import compared, python

EXAMPLE = Path(__file__).resolve().parent.parent / "examples/first_bad"
GENERATOR, INTERACTOR = EXAMPLE / "gen.py", EXAMPLE / "interactor.py"
STRESS = ("stress", EXAMPLE / "right.cpp", "--gen", GENERATOR, "--interactor", INTERACTOR)
LOOP_CASES = 80

LOOP = """
mkfifo pipe
for i in $(seq {cases}); do
    {generate} $i > $i.in
    {submission} < pipe | {interactor} $i.in /dev/null . > pipe
    [ $? = 42 ] || exit 1
done
"""


def shell_loop(submission: Path) -> float:
    script = LOOP.format(
        cases=LOOP_CASES,
        generate=python(GENERATOR),
        submission=shlex.quote(str(submission)),
        interactor=python(INTERACTOR),
    )
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        subprocess.run(["bash", "-c", script], cwd=folder, check=True)
        seconds = time.perf_counter() - started
        return len({path.read_bytes() for path in Path(folder).glob("*.in")}) / seconds


def stress(jobs: int) -> float:
    measured = propjudge(*STRESS, "--jobs", jobs)
    assert measured.submission["verdict"] == "AC" and "landlock" in measured.result["protections"]
    return int(measured.submission["distinct"]) / measured.seconds


def main(folder: Path) -> bool:
    subprocess.run(["g++", "-O2", "-o", folder / "program", EXAMPLE / "right.cpp"], check=True)
    propjudge(*STRESS, "--cases", 1)  # Fills the build cache.
    tools = {"one job": partial(stress, 1), "two jobs": partial(stress, 2)}
    times = compared(partial(shell_loop, folder / "program"), tools)
    return verdict("one job 10× the loop", times["one job"] >= 10)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not main(Path(temporary)))
