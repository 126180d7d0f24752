import functools
import itertools
import re
from string import ascii_uppercase

import pytest

from propjudge._inputs.reader import InvalidInput, read
from propjudge._inputs.source import Source
from propjudge._problems.opttile.checker import check
from propjudge._problems.opttile.definition import problem as opttile
from propjudge._problems.tile.definition import problem as tile
from propjudge.generators.opttile import STEP_BOUND, steps
from propjudge.generators.scan import place


def scan(n, sizes):
    """The statement, cell by cell: an oracle that shares no code with ours."""
    covered, cursor = set(), 0
    for size in sizes:
        for position in range(cursor, n * n):
            row, column = divmod(position, n)
            cells = itertools.product(range(row, row + size), range(column, column + size))
            if max(row, column) + size <= n and covered.isdisjoint(cells):
                covered.update(
                    itertools.product(range(row, row + size), range(column, column + size))
                )
                cursor = position
                yield row, column
                break
        else:
            yield None


def numbers(text):
    assert re.fullmatch(r"([1-9]\d? ){2,27}0\n", text)
    n, *sizes, _ = map(int, text.split())
    assert max(n, *sizes) <= 80
    return n, sizes


@functools.cache
def generated(family, size, count):
    return [opttile.generators[family](Source(f"{family} {k}"), size) for k in range(count)]


def assert_valid_and_solved(text):
    n, sizes = numbers(text)
    answer = opttile.optimized(text)
    assert opttile.reference(text) == answer
    assert sorted(answer.strip()) == list(ascii_uppercase[: len(sizes)])
    assert None not in scan(n, [sizes[ord(name) - ord("A")] for name in answer.strip()])
    assert steps(n, sizes) <= STEP_BOUND


@pytest.mark.parametrize("family", opttile.generators)
def test_generated_sets_have_a_working_order_on_which_both_solutions_agree(family):
    for size, count in [(1, 5), (2, 5), (6, 30), (9, 30), (26, 8)]:
        for text in generated(family, size, count):
            assert_valid_and_solved(text)
            assert len(numbers(text)[1]) <= size


def test_edge_cases_are_valid():
    for text in "".join(opttile.edge_cases).splitlines(keepends=True):
        assert_valid_and_solved(text)


@pytest.mark.parametrize("family", ["tight", "gaps", "exact", "equal"])
def test_the_answer_is_the_first_permutation_that_works(family):
    for text in generated(family, 6, 60):
        n, sizes = numbers(text)
        orders = itertools.permutations(range(len(sizes)))
        first = next(o for o in orders if None not in scan(n, [sizes[i] for i in o]))
        assert opttile.optimized(text) == "".join(ascii_uppercase[i] for i in first) + "\n"


def test_the_validator_accepts_just_the_sets_for_which_some_permutation_works():
    for sizes in itertools.combinations_with_replacement(range(1, 5), 6):
        orders = set(itertools.permutations(sizes))
        text = f"7 {' '.join(map(str, sizes))} 0\n"
        if any(None not in place(7, order) for order in orders):
            read(opttile.parse, text)
        else:
            with pytest.raises(InvalidInput, match="no working order"):
                read(opttile.parse, text)


def test_generators_reach_the_limits_exact_fills_and_deep_backtracking():
    cases = [numbers(text) for family in opttile.generators for text in generated(family, 26, 8)]
    assert any(n == 80 and len(sizes) == 26 for n, sizes in cases)
    assert any(n * n == sum(s * s for s in sizes) and len(set(sizes)) > 2 for n, sizes in cases)
    assert any(len(sizes) == 26 and len(set(sizes)) == 2 for _, sizes in cases)
    assert any(
        steps(n, sizes) > 1000 * n * n for n, sizes in map(numbers, generated("deep", 16, 60))
    )


def test_steps_count_the_cells_passed_and_covered():
    assert steps(3, [3]) == 9
    assert steps(2, [1, 1]) == 1 + (1 + 1)
    assert steps(3, [3], bound=8) is None
    assert steps(3, [2, 2]) is None


@pytest.mark.parametrize("family", tile.generators)
def test_tile_solutions_and_the_shared_scan_follow_the_statement(family):
    for seed in range(26):
        text = tile.generators[family](Source(seed), seed + 1)
        n, sizes = numbers(text)
        assert len(sizes) == seed + 1
        spots = list(scan(n, sizes))
        assert place(n, sizes) == spots
        grid = [["."] * n for _ in range(n)]
        for name, size, spot in zip(ascii_uppercase, sizes, spots, strict=False):
            for down, right in itertools.product(range(size if spot else 0), repeat=2):
                grid[spot[0] + down][spot[1] + right] = name
        picture = "".join("".join(row) + "\n" for row in grid)
        assert tile.reference(text) == tile.optimized(text) == picture


@pytest.mark.parametrize("problem", [tile, opttile], ids=["tile", "opttile"])
def test_cases_may_span_lines_or_share_one(problem):
    text, canonical = "3\n2\t1\n0 2 1 0", "3 2 1 0\n2 1 0\n"
    assert read(problem.parse, text) == ([(3, (2, 1)), (2, (1,))], canonical)
    assert problem.reference(text) == problem.optimized(text) == problem.reference(canonical)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1, column 1: the input ends where the window's side should be"),
        ("81 1 0", "line 1, column 1: the window's side must be from 1 to 80, not '81'"),
        ("5 0", "line 1, column 3: the first tile's size must be from 1 to 80, not '0'"),
        ("5 1 2", "line 1, column 6: the input ends where a tile's size or the closing 0"),
        ("9 " + "1 " * 27 + "0", "line 1, column 55: a case has at most 26 tiles"),
        ("1 1 0\n3 2 2 0\n", "line 2, column 1: case 2 has no working order"),
        ("3 80 0\n", "line 1, column 1: case 1 has no working order"),
    ],
)
def test_an_invalid_file_is_rejected_with_place_and_cause(text, message):
    with pytest.raises(InvalidInput) as caught:
        read(opttile.parse, text)
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (" A\tABEDC\r\n\n", None),
        ("A\nABEDD", "line 2, case 2: 'ABEDD' is not a permutation of ABCDE; expected ABEDC"),
        ("a\nABEDC", "line 1, case 1: 'a' is not a permutation of A; expected A"),
        ("A\0\udcff", r"line 1, case 1: 'A\x00\udcff' is not a permutation of A; expected A"),
        ("A ABCDE", "line 1, case 2: the order ABCDE drops tile D; expected ABEDC"),
        ("A\nCBEDA", "line 2, case 2: the order CBEDA works but is not the first; expected ABEDC"),
        ("A\n", "the output ends before case 2, whose order is ABEDC"),
        ("A\nABEDC\n\n0", "line 4: extra output '0' after the last case"),
    ],
)
def test_the_checker_says_what_is_wrong_with_an_order(output, message):
    assert check("1 1 0\n10 4 3 4 6 3 0\n", output, "A\nABEDC\n") == message


def test_the_checker_does_not_blame_the_output_for_a_wrong_answer_file():
    with pytest.raises(ValueError, match="the answer BA is wrong"):
        check("2 1 1 0\n", "AB\n", "BA\n")
