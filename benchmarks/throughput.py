"""Distinct cases a second: a shell loop, `oj`, a bare process launch, and propjudge.

Needs g++ and `pip install online-judge-tools`. Compiling is left out for every tool alike;
start-up is not. Each figure is the median of three rounds, and the tools take turns.
"""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from common import SOLUTIONS, propjudge, verdict

HOTEL = SOLUTIONS / "hotel/accepted"
GENERATOR = Path(__file__).resolve().parent / "scripts/hotel_gen.py"
REFERENCE = HOTEL / "reference.py"
SUBMISSIONS = {"C++": HOTEL / "optimized.cpp", "Python": HOTEL / "optimized.py"}
ROUNDS = 3
LOOP_CASES = 100

LOOP = """
for i in $(seq {cases}); do
    {generate} $i > $i.in
    {reference} < $i.in > expected
    {submission} < $i.in > output
    diff expected output || exit 1
done
"""
# `oj` would ask the network for a newer version of itself.
OJ = """
import sys, onlinejudge_command.main as oj, onlinejudge_command.update_checking as updates
updates.run = lambda: True
sys.exit(oj.main(sys.argv[1:]))
"""


def python(script: Path) -> str:
    return shlex.join([sys.executable, str(script)])


def shell_loop(submission: str) -> float:
    script = LOOP.format(
        cases=LOOP_CASES,
        generate=python(GENERATOR),
        reference=python(REFERENCE),
        submission=submission,
    )
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        subprocess.run(["bash", "-c", script], cwd=folder, check=True)
        seconds = time.perf_counter() - started
        return len({path.read_bytes() for path in Path(folder).glob("*.in")}) / seconds


def oj(submission: str, seconds: float = 6) -> float:
    """With `--hack` it goes on until it finds a failure, so it is stopped after a while."""
    generate = f"{python(GENERATOR)} $$ | tee $$.seen"
    arguments = ["--hack-actual", submission, "--hack-expected", python(REFERENCE)]
    command = [
        sys.executable,
        "-c",
        OJ,
        "generate-input",
        *arguments,
        f"sh -c {shlex.quote(generate)}",
    ]
    with tempfile.TemporaryDirectory() as folder:
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet) as process:
            time.sleep(seconds)
            if process.poll() is not None:
                raise SystemExit("oj ended early; is online-judge-tools installed?")
            process.terminate()
        time.sleep(0.2)
        return len({path.read_bytes() for path in Path(folder).glob("*.seen")}) / seconds


def bare_launch(submission: str, seconds: float = 1) -> float:
    """Starting the program on one input, with nothing generated, confined or checked."""
    command = shlex.split(submission)
    with tempfile.NamedTemporaryFile() as case:
        case.write(b"1 9\nHOTELABCD\n")
        case.flush()
        streams = [
            (os.POSIX_SPAWN_OPEN, 0, case.name, os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
        ]
        runs, started = 0, time.perf_counter()
        while time.perf_counter() < started + seconds:
            os.waitpid(os.posix_spawn(command[0], command, {}, file_actions=streams), 0)
            runs += 1
        return runs / (time.perf_counter() - started)


def stress(*arguments: object) -> float:
    measured = propjudge("stress", *arguments)
    assert measured.submission["verdict"] == "AC" and "landlock" in measured.result["protections"]
    return int(measured.submission["distinct"]) / measured.seconds


def main(folder: Path) -> bool:
    subprocess.run(["g++", "-O2", "-o", folder / "program", SUBMISSIONS["C++"]], check=True)
    commands = {"C++": str(folder / "program"), "Python": python(SUBMISSIONS["Python"])}
    tools: dict[tuple[str, str], Callable[[], float]] = {}
    for language, source in SUBMISSIONS.items():
        tools[language, "shell loop"] = partial(shell_loop, commands[language])
        tools[language, "oj"] = partial(oj, commands[language])
        tools[language, "bare launch"] = partial(bare_launch, commands[language])
        for jobs in (1, 2):
            options = ("-p", "hotel", "--max-size", 10, "--jobs", jobs)
            tools[language, f"propjudge --jobs {jobs}"] = partial(stress, source, *options)
    scripts = ("--gen", GENERATOR, "--ref", REFERENCE, "--jobs", 1)
    tools["C++", "the loop's own scripts, --jobs 1"] = partial(stress, SUBMISSIONS["C++"], *scripts)
    tiles = SOLUTIONS / "opttile/accepted/optimized.cpp"
    tools["C++", "opttile, --jobs 1"] = partial(stress, tiles, "-p", "opttile", "--jobs", 1)

    for source, problem in ((SUBMISSIONS["C++"], "hotel"), (tiles, "opttile")):
        propjudge("stress", source, "-p", problem, "--cases", 1)  # Fills the build cache.
    rounds = [{name: measure() for name, measure in tools.items()} for _ in range(ROUNDS)]
    rate = {name: statistics.median(one[name] for one in rounds) for name in tools}
    for (language, tool), value in rate.items():
        ratio = (
            "" if "opttile" in tool else f"{value / rate[language, 'shell loop']:6.1f}× the loop"
        )
        print(f"{language:7}{tool:34}{value:7.1f} a second {ratio}")

    met = []
    for language in SUBMISSIONS:
        one, two = (rate[language, f"propjudge --jobs {jobs}"] for jobs in (1, 2))
        met.append(verdict(f"{language}: 20× the loop", one >= 20 * rate[language, "shell loop"]))
        met.append(verdict(f"{language}: two jobs 1.7× one ({two / one:.2f}×)", two >= 1.7 * one))
    own = rate["C++", "the loop's own scripts, --jobs 1"]
    return all([*met, verdict("scripts: 8× the loop", own >= 8 * rate["C++", "shell loop"])])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not main(Path(temporary)))
