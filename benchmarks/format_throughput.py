"""Distinct cases a second from an input format, beside a shell loop, with two C++ programs.

It is measured as `throughput.py` measures. The loop's generator prints one array of up to ten
values, so the bounds apply to runs with `--max-size 10`. Runs with all sizes are shown as well.
"""

import shlex
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from common import SCRIPTS, propjudge, verdict, versions
from throughput import compared, python, shell_loop, stress

ARRAY = "n in 1..2*10^5\na[n] in -10^9..10^9\n"
CASES = (
    "t in 1..10^4\nrepeat t as cases\n  n in 1..2*10^5\n  a[n] in -10^9..10^9\nsum of n <= 2*10^5\n"
)


def main(folder: Path) -> bool:
    met = []
    for name, input_format, flag, least in (
        ("array", ARRAY, "", 20),
        ("cases", CASES, "--cases", 1000),
    ):
        print(name)
        source, _ = versions(name, folder)
        subprocess.run(["g++", "-O2", "-w", "-o", folder / name, source], check=True)
        (folder / "input.format").write_text(input_format)
        arguments = source, "--ref", source, "--input-format", folder / "input.format", "--jobs", 1
        propjudge("stress", *arguments, "--cases", 1)  # Fills the build cache.
        program = shlex.quote(str(folder / name))
        generate = f"{python(SCRIPTS / 'array_gen.py')} {flag}"
        tools = {
            "sizes up to 10": partial(stress, *arguments, "--max-size", 10),
            "all sizes": partial(stress, *arguments),
        }
        times = compared(partial(shell_loop, program, generate, program), tools)
        met.append(verdict(f"one job {least:,}× the loop", times["sizes up to 10"] >= least))
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not main(Path(temporary)))
