"""The reductions of `tile`, kept to those cases that the promised search solves in time."""

from collections.abc import Iterator, Sequence
from functools import cache

from propjudge._problems.tile.reductions import Variant, reduce_where
from propjudge.generators.opttile import STEP_BOUND, steps
from propjudge.generators.scan import least_window
from propjudge.generators.tile_sets import TileSet


def reduce(cases: Sequence[TileSet]) -> Iterator[str]:
    # Variants much harder than the case are rarely progress, and are slow to rule out.
    @cache
    def bound(case: TileSet) -> int:
        return min(4 * (steps(*case) or STEP_BOUND) + 20_000, STEP_BOUND)

    def solvable(case: TileSet, variant: Variant) -> bool:
        window, sizes = variant
        return window >= least_window(sizes) and bool(steps(window, sizes, bound(case)))

    return reduce_where(cases, solvable)
