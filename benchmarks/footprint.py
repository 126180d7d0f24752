"""The judge's own memory over a short and a long run, and how fast `--help` answers."""

import statistics
import subprocess
import sys
import time

from common import PROPJUDGE, SOLUTIONS, propjudge, verdict


def median_seconds(*commands: list[str]) -> list[float]:
    def timed(command: list[str]) -> float:
        started = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - started

    rounds = [[timed(command) for command in commands] for _ in range(30)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def main() -> bool:
    arguments = ("stress", SOLUTIONS / "hotel/accepted/optimized.cpp", "-p", "hotel", "--jobs", 2)
    short, long = (
        propjudge(*arguments, "--cases", cases, watch_memory=True).memory for cases in (4000, 40000)
    )
    print(
        f"memory of all the judge's processes: {short:.0f} MiB at 4,000 cases, {long:.0f} at 40,000"
    )
    bare, helping = median_seconds([sys.executable, "-c", "pass"], [PROPJUDGE, "--help"])
    print(f"--help {helping * 1000:.0f} ms, bare interpreter {bare * 1000:.0f} ms")
    return all(
        [
            verdict("memory under 200 MiB", max(short, long) < 200),
            verdict("memory within 5% when the run is ten times longer", long < 1.05 * short),
            verdict(f"--help within 5× ({helping / bare:.1f}×)", helping <= 5 * bare),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
