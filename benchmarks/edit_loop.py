"""How soon a saved edit gives its shrunk counterexample, beside one plain compile of it.

Run `python benchmarks/edit_loop.py`. Every edit is new to the build cache. The header is
precompiled by a first run, which is reported apart.
"""

import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from common import PROPJUDGE, SCRIPTS, verdict

TARGET = 0.6
ROUNDS = 7
EXAMPLE = SCRIPTS.parent.parent / "examples/max_subarray"
STRESS = [PROPJUDGE, "stress", "sol.cpp", "--gen", "gen.py", "--ref", "brute.py", "--json"]
SOLUTION = """\
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> values(n);
    for (auto &value : values) cin >> value;
    long long best = LLONG_MIN + EDIT, run = 0;
    for (auto value : values) {
        run += value;
        best = max(best, max(run, value));
        if (value < 0) run = 0;
    }
    cout << best << "\\n";
}
"""
_edits = itertools.count()


def edit() -> None:
    Path("sol.cpp").write_text(SOLUTION.replace("EDIT", str(next(_edits))))


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def compile_plainly() -> None:
    subprocess.run(["g++", "-O2", "sol.cpp", "-o", "plain"], check=True)


def require_the_minimum(result: dict[str, Any]) -> None:
    failure = result["submissions"][0]["failure"]
    if not (failure["shrinking"]["finished"] and failure["input"].startswith("3\n")):
        raise SystemExit(f"the counterexample is not the smallest: {failure['input']!r}")


def run_command() -> None:
    edit()
    require_the_minimum(json.loads(subprocess.run(STRESS, capture_output=True).stdout))


def run_command_without_history() -> None:
    shutil.rmtree("propjudge-out")
    run_command()


def next_result(stream: IO[str]) -> None:
    lines = itertools.takewhile(lambda line: line != "}\n", stream)
    require_the_minimum(json.loads("".join(lines) + "}"))


def ratio(name: str, action: Callable[[], object]) -> float:
    """Compare each round with the plain compiles just before and after it."""
    plain, ratios, times = [seconds(compile_plainly)], [], []
    for _ in range(ROUNDS):
        times.append(seconds(action))
        plain.append(seconds(compile_plainly))
        ratios.append(times[-1] / statistics.mean(plain[-2:]))
    median = statistics.median(ratios)
    print(
        f"{name:38} {statistics.median(times):5.2f} s, plain {statistics.median(plain):.2f} s: "
        f"{median:.2f}× ({min(ratios):.2f}–{max(ratios):.2f})"
    )
    return median


def watched() -> float:
    pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([*STRESS, "--watch"], **pipes) as process:
        assert process.stdout
        results = process.stdout

        def save() -> None:
            edit()
            next_result(results)

        try:
            next_result(results)
            return ratio("a save under --watch", save)
        finally:
            process.terminate()


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["PROPJUDGE_CACHE"] = f"{folder}/cache"
        for name in ("gen.py", "brute.py"):
            shutil.copy(EXAMPLE / name, name)
        print(f"{'the first run, with an empty cache':38} {seconds(run_command):5.2f} s")
        ratios = {"a save under --watch": watched()}
        ratios["the command again"] = ratio("the command again", run_command)
        ratio("the command, with no earlier failure", run_command_without_history)
    met = [verdict(f"{name}: at most {TARGET}×", each <= TARGET) for name, each in ratios.items()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
