"""How many slow solutions `slowest` drives past the limit, beside plainly random largest inputs.

Name solutions to run only those. The held-out ones were written once the search was finished.
"""

import random
import string
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from common import SCRIPTS, propjudge, verdict

SLOW = SCRIPTS / "slow"
SECONDS = 30
RANDOM_INPUTS = 3
N = 200_000

TUNED = {
    "hub_pairs.cpp": "tree",
    "first_pivot.cpp": "array",
    "plain_union_find.cpp": "friends",
    "queue_bellman_ford.cpp": "roads",
    "unordered_map.cpp": "array",
    "climbing_ancestors.cpp": "tree_queries",
    "naive_matching.cpp": "strings",
    "clearing_each_case.cpp": "cases",
    "trial_division.cpp": "numbers",
    "dict_counts.py": "array",
    "scanning_left.py": "array",
    "merging_sets.py": "tree",
    "marking_late.py": "maze",
    "popping_the_front.py": "array",
}
HELD_OUT = {
    "unbalanced_tree.cpp": "array",
    "expanding_palindromes.cpp": "word",
    "rescanning_maximum.cpp": "ranges",
    "repeated_sweeps.py": "prerequisites",
}
RIGHT = {"right_dijkstra.cpp": "roads", "right_sorting.py": "array"}

Rows = Iterable[Iterable[object]]


def values(count: int, low: int, high: int) -> list[int]:
    return [random.randint(low, high) for _ in range(count)]


def word(length: int, letters: str = string.ascii_lowercase) -> str:
    return "".join(random.choices(letters, k=length))


def tree(n: int) -> list[tuple[int, int]]:
    label = random.sample(range(1, n + 1), n)
    return random.sample([(label[random.randrange(v)], label[v]) for v in range(1, n)], n - 1)


def roads() -> Rows:
    edges = {frozenset(edge) for edge in tree(N // 2)}
    while len(edges) < N:
        edges.add(frozenset(random.sample(range(1, N // 2 + 1), 2)))
    return [(N // 2, N), *((*edge, random.randint(1, 10**9)) for edge in edges)]


def prerequisites() -> Rows:
    label, edges = random.sample(range(1, N // 2 + 1), N // 2), set[tuple[int, ...]]()
    while len(edges) < N:
        edges.add(tuple(label[v] for v in sorted(random.sample(range(N // 2), 2))))
    return [(N // 2, N), *edges]


def range_query() -> list[int]:
    change = [1, random.randint(1, N), random.randint(1, 10**9)]
    return random.choice((change, [2, *sorted(values(2, 1, N))]))


RANDOM: dict[str, Callable[[], Rows]] = {
    "array": lambda: [[N], values(N, 1, 10**9)],
    "numbers": lambda: [[N], values(N, 2, 10**9)],
    "cases": lambda: [[1], [N], values(N, 1, 10**6)],
    "tree": lambda: [[N], *tree(N)],
    "tree_queries": lambda: [(N, N), *tree(N), *(values(2, 1, N) for _ in range(N))],
    "friends": lambda: [(N, N), *(values(1, 1, 2) + values(2, 1, N) for _ in range(N))],
    "strings": lambda: [[word(10**6)], [word(random.randint(1, 10**6))]],
    "roads": roads,
    "word": lambda: [[word(500_000)]],
    "maze": lambda: [(1000, 1000), *([word(1000, ".#")] for _ in range(1000))],
    "ranges": lambda: [(N, N), values(N, 1, 10**9), *(range_query() for _ in range(N))],
    "prerequisites": prerequisites,
}


def on_random_inputs(name: str, problem: str, folder: Path) -> str:
    """Give the most CPU time on uniformly random inputs of the largest size."""
    seconds = 0.0
    for seed in range(RANDOM_INPUTS):
        file = folder / f"{problem}-{seed}.in"
        if not file.exists():
            random.seed(seed)
            file.write_text("".join(" ".join(map(str, row)) + "\n" for row in RANDOM[problem]()))
        described = "--input-format", SLOW / f"{problem}.format", "--checker", "tokens"
        file.with_suffix(".ans").write_text("")
        run = propjudge("test", SLOW / name, "--tests", file, *described).submission
        if run["verdict"] not in ("AC", "WA"):
            return str(run["verdict"])
        seconds = max(seconds, run["usage"]["cpu"])
    return f"{seconds:.2f} s"


def past_the_limit(title: str, solutions: dict[str, str], folder: Path) -> int:
    """Print a row for each solution, and count those that time out within SECONDS."""
    print(f"\n{title:24} {'random':>7} {'slowest':>8} {'after':>7}  growth  input")
    count = 0
    for name, problem in solutions.items():
        if sys.argv[1:] and name not in sys.argv[1:]:
            continue
        format = SLOW / f"{problem}.format"
        run = propjudge("slowest", SLOW / name, "--input-format", format, "--seed", 1)
        found, times_out = run.submission["costliest"], run.submission["verdict"] == "TLE"
        count += times_out and run.seconds <= SECONDS
        cost = f"{found['cost']:.2f} s" if run.submission["verdict"] == "AC" else None
        exponent = (found["growth"] or {}).get("exponent")
        print(
            f"{name:24} {on_random_inputs(name, problem, folder):>7} "
            f"{cost or run.submission['verdict']:>8} {run.seconds:5.1f} s  "
            f"{f'{exponent:.1f}' if exponent else '-':>6}  {found['origin']}",
            flush=True,
        )
    return count


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        tuned = past_the_limit("tuned on", TUNED, Path(folder))
        held_out = past_the_limit("held out", HELD_OUT, Path(folder))
        right = past_the_limit("right", RIGHT, Path(folder))
    if sys.argv[1:]:
        return True
    print(f"\npast the limit: {tuned} of {len(TUNED)}, and {held_out} of {len(HELD_OUT)} held out")
    enough = verdict(f"nine in ten time out within {SECONDS} s", 10 * tuned >= 9 * len(TUNED))
    return verdict("no right solution times out", right == 0) and enough


if __name__ == "__main__":
    sys.exit(not main())
