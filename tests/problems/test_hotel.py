import functools
import itertools
import re

import pytest

from propjudge._inputs.reader import InvalidInput, read
from propjudge._inputs.source import Source
from propjudge._problems.hotel.definition import problem

MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def walks(text):
    """Each walk that spells HOTEL, with its repeat: an oracle that shares no code with ours."""
    assert re.fullmatch(r"\d+ \d+\n([A-Z]+\n)+", text)
    head, *grid = text.splitlines()
    n, m = map(int, head.split())
    assert 1 <= n <= 100 and 1 <= m <= 100
    assert [len(row) for row in grid] == [m] * n
    letters = {(r, c): grid[r][c] for r in range(n) for c in range(m)}

    def go(cell, word, moves):
        if letters.get(cell) == word[0]:
            if len(word) == 1:
                yield moves
                return
            for move in MOVES:
                yield from go(step(cell, move), word[1:], (*moves, move))

    found = [(cell, moves) for cell in letters for moves in go(cell, "HOTEL", ())]
    cells = [list(itertools.accumulate(moves * 2, step, initial=cell)) for cell, moves in found]
    return letters, cells


def step(cell, move):
    return cell[0] + move[0], cell[1] + move[1]


def sides(text):
    return tuple(map(int, text.split()[:2]))


@functools.cache
def generated(family, size, count):
    return [problem.generators[family](Source(f"{family} {k}"), size) for k in range(count)]


def all_generated(size, count):
    return [text for family in problem.generators for text in generated(family, size, count)]


def assert_valid_and_solved(text):
    letters, [walk] = walks(text)
    name = "".join(letters[cell] for cell in walk[4:])
    assert problem.reference(text) == problem.optimized(text) == name + "\n"
    read(problem.parse, text, strict=True)


@pytest.mark.parametrize("family", problem.generators)
def test_generated_grids_are_valid_and_both_solutions_read_the_name(family):
    for size, count in [(1, 10), (4, 20), (5, 50), (9, 100), (20, 10), (100, 4)]:
        for text in generated(family, size, count):
            assert_valid_and_solved(text)
            assert max(sides(text)) <= max(size, 4)


def test_edge_cases_are_valid():
    for text in problem.edge_cases:
        assert_valid_and_solved(text)


def test_generators_reach_every_shape():
    found = [walks(text)[1][0] for text in all_generated(9, 300)]
    shapes = {tuple((r - walk[0][0], c - walk[0][1]) for r, c in walk) for walk in found}
    assert len(shapes) == 100
    assert sum(len(set(shape)) < 9 for shape in shapes) == 24


def test_generators_start_paths_and_end_names_in_every_corner():
    corners = {(0, 0), (0, 8), (8, 0), (8, 8)}
    found = [walks(text)[1][0] for text in all_generated(9, 300) if sides(text) == (9, 9)]
    assert corners <= {walk[0] for walk in found}
    assert corners <= {walk[-1] for walk in found}


def test_generators_reach_the_tightest_the_thinnest_and_the_largest_grids():
    assert {(1, 9), (9, 1), (2, 5), (5, 2), (3, 4)} <= set(map(sides, all_generated(9, 100)))
    assert {(1, 100), (100, 1), (100, 100)} <= set(map(sides, all_generated(100, 4)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 5\nHOTEL\n", "line 2, column 5: the name leaves the grid on move 1 from this L"),
        ("1 8\nHOTELABC\n", "line 2, column 5: the name leaves the grid on move 4 from this L"),
        ("3 3\nHOO\nTEX\nLLL\n", "line 2, column 1: no path spells HOTEL"),
        ("2 5\nAAAHO\nTELAA\n", "line 2, column 1: no path spells HOTEL"),
        (
            "2 9\nHOTELAAAA\nAAALAAAAA\n",
            "line 3, column 4: a second path spells HOTEL: right-right-right-down from row 1, "
            "column 1, besides right-right-right-right from row 1, column 1",
        ),
        ("1 9\nHOTELaAAA\n", "line 2, column 6: a row of the grid may not hold 'a'"),
        ("1 9\nHOTELAAA\n", "line 2, column 1: a row of the grid must be 9 characters long, not 8"),
        ("101 9\n", "line 1, column 1: the number of rows must be from 1 to 100, not '101'"),
    ],
)
def test_an_invalid_grid_is_rejected_with_place_and_cause(text, message):
    with pytest.raises(InvalidInput) as caught:
        read(problem.parse, text)
    assert str(caught.value) == message
