"""The problem `tile`, put together from its parts."""

from pathlib import Path

from propjudge import solutions
from propjudge._parts.problem import Problem
from propjudge._problems.tile.parser import LIMITS, join, measure, read_tile_sets
from propjudge._problems.tile.picture import draw
from propjudge._problems.tile.reductions import reduce
from propjudge.generators.tile import EDGE_CASES, FAMILIES
from propjudge.generators.tile_sets import MAX_TILES
from propjudge.solutions.tile.accepted import optimized, reference

SAMPLES = (
    ("5 2 1 3 1 0\n", "AAB..\nAACCC\nD.CCC\n..CCC\n.....\n"),
    ("3 2 2 1 0\n2 3 0\n", "AAC\nAA.\n...\n\n..\n..\n"),
)

problem = Problem(
    name="tile",
    title="Tiling",
    statement=Path(__file__).with_name("statement.md").read_text(encoding="utf-8"),
    samples=SAMPLES,
    edge_cases=EDGE_CASES,
    time_limit=1.0,
    parse=read_tile_sets,
    reference=reference.solve,
    optimized=optimized.solve,
    solutions=Path(solutions.__file__).with_name("tile"),
    generators=FAMILIES,
    max_size=MAX_TILES,
    measure=measure,
    sized_by="tiles in a case",
    limits=LIMITS,
    reduce=reduce,
    join=join,
    draw=draw,
)
