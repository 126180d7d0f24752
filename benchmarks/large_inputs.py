"""How far and how fast `shrink` takes a failing input of megabytes, and one a tenth the size.

Most failures here rest on a few values that are planted at random among the rest, which is the
hard case. Each input is shrunk with a format, and with nothing but the input and a reference.
"""

import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from common import Measured, propjudge, verdict, versions

MOST_GROWTH = 12


@dataclass(frozen=True)
class Kind:
    make: Callable[[Random, int], Iterable[Iterable[object]]]
    """This gives the lines of an input, at a scale of 1 or of 10."""
    input_format: str
    fewest_items: int
    """The smallest failing input has this many numbers and characters."""


def array(random: Random, scale: int) -> Iterable[Iterable[object]]:
    values = random.sample(range(1, 10**9), 40_000 * scale)
    first, second = random.sample(range(0, len(values), 2), 2)
    values[first] = values[second]
    return [[len(values)], values]


def tree(random: Random, scale: int) -> Iterable[Iterable[object]]:
    n = 30_000 * scale
    hub = random.randrange(1, n // 4)
    edges = [(child // 2 if child < n - 1 else hub, child) for child in range(2, n + 1)]
    label = [0, *random.sample(range(1, n + 1), n)]
    random.shuffle(edges)
    return [[n], *([label[a], label[b]] for a, b in edges)]


def graph(random: Random, scale: int) -> Iterable[Iterable[object]]:
    n = 10_000 * scale
    edges = {(random.randrange(1, child), child) for child in range(2, n + 1)}
    while len(edges) < 2 * n:
        a, b = sorted(random.sample(range(1, n + 1), 2))
        edges.add((a, b))
    shuffled = random.sample(sorted(edges), len(edges))
    return [[n, len(edges)], *([a, b, random.randint(1, 10**9)] for a, b in shuffled)]


def grid(random: Random, scale: int) -> Iterable[Iterable[object]]:
    side = int(600 * scale**0.5)
    rows = [["."] * side for _ in range(side)]
    for _ in range(side * side // 50):
        rows[random.randrange(0, side, 4)][random.randrange(0, side, 4)] = "#"
    row, column = (random.randrange(0, side - 4, 4) for _ in range(2))
    rows[row][column + 4] = rows[row + 1][column + 3] = "#"
    return [[side, side], *(["".join(cells)] for cells in rows)]


def queries(random: Random, scale: int) -> Iterable[Iterable[object]]:
    n = q = 15_000 * scale
    rows = [
        [1, random.randrange(1, n), random.randint(1, 10**9)]
        if random.random() < 0.5
        else [2, *sorted(random.sample(range(1, n), 2))]
        for _ in range(q)
    ]
    first, second = sorted(random.sample(range(q), 2))
    rows[first], rows[second] = [1, n, 7], [2, random.randint(1, n), n]
    return [[n, q], [random.randint(1, 10**9) for _ in range(n)], *rows]


def cases(random: Random, scale: int) -> Iterable[Iterable[object]]:
    arrays = [
        [random.randint(1, 10**9), *(random.randint(-(10**9), 10**9) for _ in range(length))]
        for length in random.choices(range(60), k=1000 * scale)
    ]
    arrays[random.randrange(len(arrays))] = [random.randint(-(10**9), -1) for _ in range(30)]
    return [[len(arrays)], *(line for values in arrays for line in ([len(values)], values))]


KINDS = {
    # The two equal values need another between them.
    "array": Kind(array, "n in 1..10^6\na[n] in 1..10^9", 4),
    # A vertex of degree five needs five edges.
    "tree": Kind(tree, "n in 2..10^6\nrepeat n-1\n  u v as tree on n", 11),
    # Two ways to one vertex need a triangle.
    "graph": Kind(
        graph,
        "n m in 1..10^6\nrepeat m\n  u v w with u v as simple connected graph on n, w in 1..10^9",
        11,
    ),
    "grid": Kind(grid, "h w in 1..2000\nrepeat h\n  row of [.#], length w", 6),
    # One value, one addition and one sum.
    "queries": Kind(
        queries,
        "n q in 1..10^6\na[n] in 1..10^9\nrepeat q\n  one of\n"
        "    1 p x with p in 1..n, x in 1..10^9\n    2 l r with 1 <= l <= r <= n",
        9,
    ),
    "cases": Kind(
        cases, "t in 1..10^4\nrepeat t as cases\n  n in 1..100\n  a[n] in -10^9..10^9", 3
    ),
}


def shrink(name: str, folder: Path, scale: int, seed: int, *options: object) -> Measured:
    lines = KINDS[name].make(Random(seed), scale)
    hack = folder / "hack.txt"
    hack.write_text("".join(" ".join(map(str, line)) + "\n" for line in lines))
    right, wrong = versions(name, folder)
    return propjudge("shrink", wrong, hack, "--ref", right, *options, watch_memory=True)


def items(text: str) -> int:
    return sum(1 if token.lstrip("-").isdigit() else len(token) for token in text.split())


def main(folder: Path, seed: int) -> bool:
    are_small, are_linear = [], []
    for name, kind in KINDS.items():
        (described := folder / "input.format").write_text(kind.input_format)
        shrink(name, folder, 1, seed, "--shrink-budget", 0)  # Fills the build cache.
        for source, options in (("format", ("--input-format", described)), ("alone", ())):
            small, large = (shrink(name, folder, scale, seed, *options) for scale in (1, 10))
            megabytes = (folder / "hack.txt").stat().st_size / 1e6
            failure = large.submission["failure"]
            size, seconds = items(failure["input"]), failure["shrinking"]["seconds"]
            time, memory = large.seconds / small.seconds, large.memory / small.memory
            print(
                f"{name:8}{source:7}{megabytes:4.1f} MB to {size} items (least {kind.fewest_items})"
                f" in {seconds:4.1f} s, {large.seconds:4.1f} s in all, {large.memory:4.0f} MiB;"
                f" {time:.1f}× the time and {memory:.1f}× the memory of a tenth"
            )
            are_small.append(size <= 2 * kind.fewest_items)
            are_linear.append(max(time, memory) <= MOST_GROWTH)
    return all(
        [
            verdict("each ends within twice its smallest size", all(are_small)),
            verdict(f"ten times the input costs at most {MOST_GROWTH} times", all(are_linear)),
        ]
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not main(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 1))
