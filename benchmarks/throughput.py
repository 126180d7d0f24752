"""Distinct cases a second: a shell loop, `oj`, a bare process launch, and propjudge.

Needs g++ and `pip install online-judge-tools`. Compiling is left out for every tool alike;
start-up is not. A shared machine's speed drifts, so each tool is compared with the shell loops run
just before and just after it. Each figure is the median of five rounds.
"""

import itertools
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from statistics import mean, median

from common import SCRIPTS, SOLUTIONS, propjudge, verdict

HOTEL = SOLUTIONS / "hotel/accepted"
GENERATOR = SCRIPTS / "hotel_gen.py"
REFERENCE = HOTEL / "reference.py"
SUBMISSIONS = {"C++": HOTEL / "optimized.cpp", "Python": HOTEL / "optimized.py"}
ROUNDS = 5
LOOP_CASES = 40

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


def shell_loop(submission: str, generate: str, reference: str) -> float:
    script = LOOP.format(
        cases=LOOP_CASES,
        generate=generate,
        reference=reference,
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


def compared(
    loop: Callable[[], float], tools: Mapping[str, Callable[[], float]], title: str = "shell loop"
) -> dict[str, float]:
    """Prints each tool's rate, and gives how many times the shell loop's it is."""
    loops = [loop()]
    rates: dict[str, list[float]] = {name: [] for name in tools}
    ratios: dict[str, list[float]] = {name: [] for name in tools}
    for _, (name, measure) in itertools.product(range(ROUNDS), tools.items()):
        rates[name].append(measure())
        loops.append(loop())
        ratios[name].append(rates[name][-1] / mean(loops[-2:]))
    print(f"  {title:24}{median(loops):7.1f} a second ({min(loops):.1f} to {max(loops):.1f})")
    for name, each in ratios.items():
        times = f"{median(each):5.1f}× as many ({min(each):.1f} to {max(each):.1f})"
        print(f"  {name:24}{median(rates[name]):7.1f} a second {times}")
    return {name: median(each) for name, each in ratios.items()}


def main(folder: Path) -> bool:
    subprocess.run(["g++", "-O2", "-o", folder / "program", SUBMISSIONS["C++"]], check=True)
    commands = {"C++": str(folder / "program"), "Python": python(SUBMISSIONS["Python"])}
    tiles = SOLUTIONS / "opttile/accepted/optimized.cpp"
    for source, problem in ((SUBMISSIONS["C++"], "hotel"), (tiles, "opttile")):
        propjudge("stress", source, "-p", problem, "--cases", 1)  # Fills the build cache.

    met = []
    for language, source in SUBMISSIONS.items():
        print(language)
        grids = partial(stress, source, "-p", "hotel", "--max-size", 10, "--jobs")
        tools: dict[str, Callable[[], float]] = {
            "oj": partial(oj, commands[language]),
            "bare launch": partial(bare_launch, commands[language]),
            "one job": partial(grids, 1),
            "two jobs": partial(grids, 2),
        }
        if language == "C++":
            scripts = ("--gen", GENERATOR, "--ref", REFERENCE, "--jobs", 1)
            tools["own scripts, one job"] = partial(stress, source, *scripts)
        loop = partial(shell_loop, commands[language], python(GENERATOR), python(REFERENCE))
        times = compared(loop, tools)
        gain = times["two jobs"] / times["one job"]
        met.append(verdict("one job 20× the loop", times["one job"] >= 20))
        met.append(verdict(f"two jobs 1.7× one ({gain:.2f}×)", gain >= 1.7))
        if language == "C++":
            met.append(verdict("own scripts 8× the loop", times["own scripts, one job"] >= 8))
    rate = median(stress(tiles, "-p", "opttile", "--jobs", 1) for _ in range(ROUNDS))
    print(f"opttile, C++, one job: {rate:.0f} a second")
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not main(Path(temporary)))
