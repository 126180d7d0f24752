"""What the engine's shrinker relies on: generators under simplified draws, and reductions."""

from contextlib import suppress

import pytest

from propjudge._inputs.reader import InvalidInput, read
from propjudge._inputs.source import Source
from propjudge._problems.hotel.definition import problem as hotel
from propjudge._problems.opttile.definition import problem as opttile
from propjudge._problems.tile.definition import problem as tile
from propjudge.generators.opttile import steps

each_problem = pytest.mark.parametrize("problem", [hotel, opttile, tile], ids=lambda p: p.name)


class Stuck(Source):
    """Always draws the lowest value, or always the highest."""

    def __init__(self, highest):
        self.highest = highest

    def _below(self, bound, simplest):
        return bound - 1 if self.highest else simplest


def valid_reductions(problem, case):
    for text in problem.reduce(case):
        with suppress(InvalidInput):
            yield read(problem.parse, text)


def shrunk(problem, text, fails):
    def rank(case, text):
        return *problem.measure(case).values(), len(text), text

    best = read(problem.parse, text)
    assert fails(*best)
    while True:
        smaller = (c for c in valid_reductions(problem, best[0]) if rank(*c) < rank(*best))
        if (better := next((c for c in smaller if fails(*c)), None)) is None:
            return best[1]
        best = better


def large(problem, family, fails):
    texts = (problem.generators[family](Source(seed), problem.max_size) for seed in range(500))
    return next(text for text in texts if fails(*read(problem.parse, text)))


@each_problem
@pytest.mark.parametrize("highest", [False, True])
def test_generators_give_valid_input_under_extreme_draws(problem, highest):
    for family in problem.generators.values():
        for size in (1, 2, 9, problem.max_size):
            read(problem.parse, family(Stuck(highest), size), strict=True)


@each_problem
def test_any_failure_shrinks_to_the_simplest_input(problem):
    text = next(iter(problem.generators.values()))(Source(0), problem.max_size)
    assert shrunk(problem, text, lambda *_: True) in ("1 9\nAAAALETOH\n", "1 1 0\n")


def test_a_failure_that_needs_a_wide_grid_shrinks_to_one_row():
    def fails(grid, _):
        return len(grid[0]) >= 70

    assert shrunk(hotel, large(hotel, "dense", fails), fails).startswith("1 70\n")


def test_a_failure_that_needs_a_near_miss_keeps_just_that():
    def fails(_, text):
        return text.count("O") > 1

    text = shrunk(hotel, large(hotel, "dense", fails), fails)
    assert sorted(text.split()[2]) == sorted("HOTEL" + "O" + "AAA")


def test_a_failure_that_needs_three_sizes_shrinks_to_the_least_three():
    def fails(cases, _):
        return len(set(cases[0].sizes)) >= 3

    assert shrunk(opttile, large(opttile, "wide", fails), fails) == "5 1 2 3 0\n"


def test_a_failure_that_needs_two_cases_keeps_two():
    text = tile.join([tile.generators["uniform"](Source(seed), 9) for seed in range(40)])
    assert shrunk(tile, text, lambda cases, _: len(cases) > 1) == "1 1 0\n1 1 0\n"


def test_opttile_reductions_stay_within_the_step_bound():
    case, _ = read(opttile.parse, opttile.generators["deep"](Source(0), 12))
    candidates = [read(opttile.parse, text)[0] for text in opttile.reduce(case)]
    assert candidates
    assert all(steps(*only) for [only] in candidates)
