"""This module reads an `opttile` input, and checks that each case has a working order."""

from __future__ import annotations

from functools import lru_cache

from propjudge._inputs.reader import Reader
from propjudge._problems.tile.parser import read_tile_set
from propjudge.generators.tile_sets import TileSet
from propjudge.solutions.opttile.accepted.optimized import first_order


def parse(reader: Reader) -> list[TileSet]:
    # The whole file is read first, so that a typing error is not hidden behind a long search.
    starts, cases = [reader.position], [read_tile_set(reader)]
    while not reader.at_end():
        starts.append(reader.position)
        cases.append(read_tile_set(reader))
    for number, (start, case) in enumerate(zip(starts, cases), 1):
        if not _has_working_order(case):
            reader.fail(f"case {number} has no working order", at=start)
    return cases


@lru_cache(maxsize=2048)  # A case is read alone, and again once it is joined with others.
def _has_working_order(case: TileSet) -> bool:
    return first_order(case.window, bytes(case.sizes)) is not None
