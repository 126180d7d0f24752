"""The problem `hotel`, put together from its parts."""

from pathlib import Path

from propjudge import solutions
from propjudge._parts.problem import Problem
from propjudge._problems.hotel.parser import measure, parse
from propjudge._problems.hotel.picture import draw
from propjudge._problems.hotel.reductions import reduce
from propjudge.generators.hotel import EDGE_CASES, FAMILIES
from propjudge.generators.hotel_grid import MAX_SIDE
from propjudge.solutions.hotel.accepted import optimized, reference

SAMPLES = (
    ("5 9\nCCCCCCCCC\nCHOTCCCCC\nCCCELILCC\nCCCCCCIAC\nCCCCCCCCC\n", "LILIA\n"),
    (
        "12 7\nDGKETCA\nPKETEUB\nZETOTEJ\nETOHOTE\nSETOTEU\nNIETEWM\n"
        "LXPEOHP\nPPXLJTR\nMCLUHFN\nRHFCEFL\nNRVKWMJ\nFEFYAJL\n",
        "LUCKY\n",
    ),
)

problem = Problem(
    name="hotel",
    title="The Hotel's Name",
    statement=Path(__file__).with_name("statement.md").read_text(encoding="utf-8"),
    samples=SAMPLES,
    edge_cases=EDGE_CASES,
    time_limit=1.0,
    parse=parse,
    reference=reference.solve,
    optimized=optimized.solve,
    solutions=Path(solutions.__file__).with_name("hotel"),
    generators=FAMILIES,
    max_size=MAX_SIDE,
    measure=measure,
    sized_by="side",
    limits={"rows": (1, MAX_SIDE), "columns": (1, MAX_SIDE)},
    reduce=reduce,
    draw=draw,
)
