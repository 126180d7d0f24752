"""How much faster each optimized solution is than its reference, in one process.

Run `python benchmarks/solvers.py`. It fails if a ratio is below 10.
"""

import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from timeit import Timer

from propjudge._inputs.reader import read
from propjudge._inputs.source import Source
from propjudge._problems.hotel import definition as hotel
from propjudge._problems.opttile import definition as opttile
from propjudge._problems.tile.parser import read_tile_set
from propjudge.generators.hotel import FAMILIES as GRID_FAMILIES
from propjudge.generators.opttile import FAMILIES as TILE_FAMILIES
from propjudge.generators.opttile import steps

TARGET = 10
COUNT = 30


def dense_grids() -> list[str]:
    """100×100 grids made of the word's own letters, so that near misses are everywhere."""
    families = [GRID_FAMILIES[name] for name in ("dense", "lattice")]
    grids = (family(Source(seed), 100) for seed in range(1000) for family in families)
    full = (grid for grid in grids if grid.startswith("100 100\n"))
    return [next(full) for _ in range(COUNT)]


def hard_tile_sets() -> list[str]:
    """Of 100 cases from each family, those that take the promised search the most steps."""
    cases = [
        family(Source(seed), 12 + seed % 15)
        for family in TILE_FAMILIES.values()
        for seed in range(100)
    ]
    return sorted(cases, key=lambda text: steps(*read(read_tile_set, text)[0]) or 0)[-COUNT:]


def seconds(solve: Callable[[str], str], inputs: Sequence[str]) -> float:
    """CPU time for all inputs, taking each one's best of five runs to shed noise."""
    timers = (Timer(partial(solve, text), timer=time.process_time) for text in inputs)
    return sum(min(timer.repeat(5, 1)) for timer in timers)


def main() -> int:
    ratios = []
    print(f"{'ms a case':34}{'reference':>10}{'optimized':>11}{'ratio':>8}")
    for label, problem, inputs in (
        ("hotel, 100×100 with near misses", hotel.problem, dense_grids()),
        ("opttile, hard tile sets", opttile.problem, hard_tile_sets()),
    ):
        assert callable(problem.reference) and callable(problem.optimized)
        assert all(problem.reference(text) == problem.optimized(text) for text in inputs)
        slow, fast = (
            1000 * seconds(solve, inputs) / len(inputs)
            for solve in (problem.reference, problem.optimized)
        )
        ratios.append(slow / fast)
        print(f"{label:34}{slow:10.2f}{fast:11.2f}{slow / fast:7.1f}×")
    return int(min(ratios) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
