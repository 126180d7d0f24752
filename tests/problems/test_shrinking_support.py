"""What the engine's shrinker relies on: generators under simplified choices, and reductions."""

from dataclasses import replace
from pathlib import Path

import pytest

from propjudge._inputs.reader import read
from propjudge._inputs.source import Source
from propjudge._problems.hotel.definition import problem as hotel
from propjudge._problems.opttile.definition import problem as opttile
from propjudge._problems.tile.definition import problem as tile
from propjudge._session.jobs.shrink import Shrink
from propjudge._session.options import Options, ProblemChoice
from propjudge._session.run import Request, run
from propjudge._shrinking import shrinker
from propjudge._shrinking.passes.reductions import OWN_REDUCTIONS
from propjudge.generators.opttile import steps
from support import write

each_problem = pytest.mark.parametrize("problem", [hotel, opttile, tile], ids=lambda p: p.name)


class Stuck(Source):
    """Always chooses the lowest value, or always the highest."""

    def __init__(self, highest):
        self.highest = highest

    def _below(self, bound, simplest):
        return bound - 1 if self.highest else simplest


@pytest.fixture
def shrunk(monkeypatch):
    """Shrink a text with the real shrinker, which gets only the problem's own reductions."""
    monkeypatch.setattr(shrinker, "_passes", lambda *_: [OWN_REDUCTIONS])

    def shrink(problem, text, fails):
        write(Path("in"), text)
        write(Path("a.py"), f"text = open(0).read(); words = text.split(); print({fails})")
        problem = replace(
            problem, reference=lambda _: "False", optimized=None, checker="tokens", draw=None
        )
        request = Request(
            command=Shrink(Path("in")),
            submissions=["a.py"],
            problem=ProblemChoice(problem=problem),
            options=Options(shrink_budget=120),
        )
        return run(request).submissions[0].failure.input

    return shrink


def large(problem, family, fails):
    texts = (problem.generators[family](Source(seed), problem.max_size) for seed in range(500))
    return next(text for text in texts if eval(fails, {"text": text, "words": text.split()}))


@each_problem
@pytest.mark.parametrize("highest", [False, True])
def test_generators_give_valid_input_under_extreme_choices(problem, highest):
    for family in problem.generators.values():
        for size in (1, 2, 9, problem.max_size):
            read(problem.parse, family(Stuck(highest), size), strict=True)


@each_problem
def test_any_failure_shrinks_to_the_simplest_input(problem, shrunk):
    text = next(iter(problem.generators.values()))(Source(0), problem.max_size)
    assert shrunk(problem, text, "True") == ("1 9\nAAAALETOH\n" if problem is hotel else "1 1 0\n")


def test_a_failure_that_needs_a_wide_grid_shrinks_to_one_row(shrunk):
    fails = "int(words[1]) >= 70"
    assert shrunk(hotel, large(hotel, "dense", fails), fails).startswith("1 70\n")


def test_a_failure_that_needs_a_near_miss_keeps_just_that(shrunk):
    fails = "text.count('O') > 1"
    text = shrunk(hotel, large(hotel, "dense", fails), fails)
    assert sorted(text.split()[2]) == sorted("HOTEL" + "O" + "AAA")


def test_a_failure_that_needs_three_sizes_shrinks_to_the_least_three(shrunk):
    fails = "len(set(words[1:-1])) >= 3"
    assert shrunk(opttile, large(opttile, "wide", fails), fails) == "5 1 2 3 0\n"


def test_a_failure_that_needs_two_cases_keeps_two(shrunk):
    text = tile.join([tile.generators["uniform"](Source(seed), 9) for seed in range(40)])
    assert shrunk(tile, text, "words.count('0') > 1") == "1 1 0\n1 1 0\n"


def test_opttile_reductions_stay_within_the_step_bound():
    case, _ = read(opttile.parse, opttile.generators["deep"](Source(0), 12))
    candidates = [read(opttile.parse, text)[0] for text in opttile.reduce(case)]
    assert candidates
    assert all(steps(*only) for [only] in candidates)
