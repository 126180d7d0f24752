"""The problem `opttile`, put together from its parts."""

from pathlib import Path

from propjudge import solutions
from propjudge._parts.problem import Problem
from propjudge._problems.opttile.checker import check
from propjudge._problems.opttile.parser import parse
from propjudge._problems.opttile.picture import draw
from propjudge._problems.opttile.reductions import reduce
from propjudge._problems.tile.parser import LIMITS, join, measure
from propjudge.generators.opttile import EDGE_CASES, FAMILIES, WEIGHTS
from propjudge.generators.tile_sets import MAX_TILES
from propjudge.solutions.opttile.accepted import optimized, reference

SAMPLES = (
    ("10 3 3 2 4 4 6 2 0\n", "ABCGDFE\n"),
    ("10 4 3 4 6 3 0\n", "ABEDC\n"),
    ("26 " + "2 " * 25 + "24 0\n", "ABCDEFGHIJKLMNZOPQRSTUVWXY\n"),
)

problem = Problem(
    name="opttile",
    title="Optimal Tiling",
    statement=Path(__file__).with_name("statement.md").read_text(encoding="utf-8"),
    samples=SAMPLES,
    edge_cases=EDGE_CASES,
    time_limit=2.0,
    parse=parse,
    reference=reference.solve,
    optimized=optimized.solve,
    checker=check,
    solutions=Path(solutions.__file__).with_name("opttile"),
    generators=FAMILIES,
    weights=WEIGHTS,
    max_size=MAX_TILES,
    measure=measure,
    sized_by="tiles in a case",
    limits=LIMITS,
    reduce=reduce,
    join=join,
    draw=draw,
)
