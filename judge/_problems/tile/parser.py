"""This module reads, measures and joins the inputs of `tile` and `opttile`."""

from __future__ import annotations

from collections.abc import Sequence

from propjudge._inputs.reader import Reader
from propjudge.generators.tile_sets import MAX_TILE, MAX_TILES, MAX_WINDOW, TileSet

LIMITS = {
    "window": (1, MAX_WINDOW),
    "largest tile": (1, MAX_TILE),
    "tiles in a case": (1, MAX_TILES),
}


def read_tile_set(reader: Reader) -> TileSet:
    window = reader.integer("the window's side", 1, MAX_WINDOW)
    sizes = [reader.integer("the first tile's size", 1, MAX_TILE)]
    while size := reader.integer("a tile's size or the closing 0", 0, MAX_TILE):
        if len(sizes) == MAX_TILES:
            reader.fail(f"a case has at most {MAX_TILES} tiles, so the closing 0 should be here")
        sizes.append(size)
    reader.end_line()
    return TileSet(window, tuple(sizes))


def read_tile_sets(reader: Reader) -> list[TileSet]:
    cases = [read_tile_set(reader)]
    while not reader.at_end():
        cases.append(read_tile_set(reader))
    return cases


def measure(cases: Sequence[TileSet]) -> dict[str, int]:
    counts = [len(case.sizes) for case in cases]
    return {
        "tiles": sum(counts),
        "cases": len(cases),
        "window": max(case.window for case in cases),
        "largest tile": max(max(case.sizes) for case in cases),
        "tiles in a case": max(counts),
    }


def join(inputs: Sequence[str]) -> str:
    return "".join(inputs)
