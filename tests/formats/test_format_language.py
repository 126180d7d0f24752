"""A format's errors name the place and the cause, and its values reach Python by name."""

import itertools
import re

import pytest
from hypothesis import find, given, settings

from propjudge import InputError, InputFormat, InvalidInput, Source
from propjudge._formats.generation.batches import Order
from propjudge._formats.generation.exhaustive import tiny_inputs
from support import ROOT

MANUAL = re.findall(r"```format\n(.*?)```", (ROOT / "docs/input-formats.md").read_text(), re.DOTALL)
TREES, QUERIES = MANUAL[:2]


@pytest.mark.parametrize(
    ("described", "text", "error"),
    [
        (
            TREES,
            "1\n3 4\n1 2 3\n1 2\n2 3\n",
            "line 2, column 3: k is 4 and n is 3, which breaks `1 <= k <= n`",
        ),
        (TREES, "1\n3 3\n1 2 3\n1 2\n2 1\n", "line 5, column 1: this edge closes a cycle"),
        (
            TREES,
            "1\n3 3\n1 02 3\n1 2\n2 3\n",
            "line 3, column 3: a must be a plain integer, not '02'",
        ),
        (TREES, "1\n3 3\n1 2 3\n1 2\n2\n", "line 5, column 2: the input ends where v should be"),
        (
            TREES,
            "1\n2 1\n1 2\n1 2\n7\n",
            "line 5, column 1: the input should have ended before '7'",
        ),
        (TREES, "1\n999999999999 1\n", "line 2, column 1: n must be from 2 to 200000"),
        (QUERIES, "5 1\n3 1 2\n", "line 2, column 1: type must be one of 1, 2, undo, not '3'"),
        (QUERIES, "5 1\nundo\n", "the count is 0"),
        (
            "h in 1..3\nrepeat h\n  s of [.#], length h",
            "2\n.#\n.x\n",
            "line 3, column 1: s is '.x'",
        ),
    ],
)
def test_an_invalid_input_is_told_its_line_column_and_cause(described, text, error):
    with pytest.raises(InvalidInput, match=re.escape(error)):
        InputFormat(described).validate(text)


@pytest.mark.parametrize(
    ("described", "error"),
    [
        ("n\n", "line 1: `n` needs a lower bound"),
        ("n in 1..9\na[m] in 1..9\n", "line 2: no value is called `m`"),
        ("n in 1..9\nn in 1..5\n", "line 2: `n` names two values"),
        ("n, m in 1..9\n", "line 1: separate the values of a line by spaces"),
        ("n in 1..9\nrepeat n\nx in 1..9\n", "line 2: indent the lines"),
        ("s length 1..9\n", "say which characters `s` may have"),
        (
            "n m in 1..9\na[n] in 1..9\nb[m] in 1..9\na < b\n",
            "line 4: its values do not come in the same rows",
        ),
        ("n in 1..10^10^10\n", "is too large"),
        (
            "repeat 2\n  one of\n    1 x\n    2 x\nwith x in 1..9, distinct\n",
            "line 5: `x` is in several options",
        ),
        ("n in 5..2\n", "no value is left"),
        ("n in 1..__import__('os')\n", "line 1: "),
        ("format 2\nn in 1..9\n", "this is format 2, and this propjudge reads 1: upgrade it"),
        ("n in 1..9\n" + "#" * 70_000, "at most 65,536 characters"),
    ],
)
def test_a_bad_format_is_told_its_line_and_the_cure(described, error):
    with pytest.raises(InputError, match=re.escape(error)):
        InputFormat(described)


@pytest.mark.parametrize(
    ("rule", "valid", "invalid"),
    [
        ("sum of abs(a - a[i+1]) <= 3", "2\n0 3", "2\n0 9"),
        ("max of (a[i+1] - a) <= 3", "1\n9", "2\n0 9"),
        ("if a[i+1] = 0 and a = 1 then a > 5", "1\n1", "2\n1 0"),
        ("not (a[2] = 0 and a[1] = 5)", "1\n5", "2\n5 0"),
        ("a >= 10^-3", "1\n1", "1\n0"),
    ],
)
def test_a_row_that_does_not_exist_turns_off_no_more_than_its_own_condition(rule, valid, invalid):
    described = InputFormat(f"n in 1..5\na[n] in 0..9\n{rule}")
    assert described.validate(valid)
    with pytest.raises(InvalidInput):
        described.validate(invalid)


def test_a_rule_about_rows_says_nothing_where_there_are_none():
    described = InputFormat("n in 1..9\nrepeat n-1\n  u v as tree on n, u < v")
    assert described.validate("1\n") == {"n": 1, "u": [], "v": []}
    assert "1\n" in {described.generate(Source(seed), 2) for seed in range(30)}


@pytest.mark.parametrize("rule", ["in 1..h*w, distinct", "as permutation"])
def test_a_rule_may_span_a_matrix(rule):
    described = InputFormat(f"h w in 1..50\nrepeat h\n  a[w] in 1..2500\nwith a {rule}")
    for seed in range(10):
        h, w, *values = map(int, described.generate(Source(seed), 6).split())
        assert sorted(values) == list(range(1, h * w + 1))


def test_values_come_by_name_with_none_for_an_option_that_was_not_taken():
    values = InputFormat(QUERIES).validate("5 3\n1 2 3 4\nundo\n2 1 5\n")
    assert values == {
        "n": 5,
        "q": 3,
        "type": ["1", "undo", "2"],
        "l": [2, None, 1],
        "r": [3, None, 5],
        "x": [4, None, None],
    }


def test_an_integer_may_have_more_digits_than_python_converts():
    described = InputFormat("x in 10^5000..10^5001")
    assert described.validate("1" + "0" * 5000) == {"x": 10**5000}
    assert len(described.generate(Source(1), 5).strip()) in (5001, 5002)


def test_a_predicate_says_what_the_language_cannot():
    def has_a_square_sum(values):
        return sum(values["a"]) in (1, 4, 9, 16)

    described = InputFormat("n in 1..4\na[n] in 1..5", where=has_a_square_sum)
    with pytest.raises(InvalidInput, match="has_a_square_sum"):
        described.validate("2\n1 1\n")
    sums = {sum(map(int, described.generate(Source(seed), 4).split()[1:])) for seed in range(40)}
    assert {4, 9} <= sums <= {1, 4, 9, 16}


def test_the_strategy_gives_valid_inputs_and_shrinks_them():
    described = InputFormat("n in 1..50\na[n] in 0..10^9")

    @settings(max_examples=30)
    @given(described.strategy())
    def is_valid(text):
        count, *values = map(int, text.split())
        assert count == len(values) <= 8

    is_valid()
    assert find(
        described.strategy(),
        lambda text: len(text.split()) > 3,
        settings=settings(max_examples=200),
    ).startswith("3\n")


def test_tiny_inputs_leave_none_out():
    interpreter = InputFormat("n in 1..100\na[n] in 1..10^9")._interpreter
    candidates = tiny_inputs(interpreter.schema, interpreter.measures, interpreter.batches.steps)
    made = {interpreter.cases(data)[0].text for data in itertools.islice(candidates, 60)}
    arrays = (a for n in (1, 2, 3) for a in itertools.product("123", repeat=n))
    assert {f"{len(a)}\n{' '.join(a)}\n" for a in arrays} <= made


def test_values_reach_their_bounds_in_small_inputs():
    described = InputFormat("n in 1..10^5\na[n] in -10^18..10^18")
    tokens = {token for seed in range(100) for token in described.generate(Source(seed), 4).split()}
    assert {str(10**18), str(-(10**18)), "0"} <= tokens


@pytest.mark.parametrize(("shape", "degree"), [("path", 2), ("star", 2999), ("binary", 3)])
def test_each_shape_of_tree_comes_at_the_largest_size(shape, degree):
    interpreter = InputFormat("n in 2..3000\nrepeat n-1\n  u v as tree on n")._interpreter
    (case,) = interpreter.cases(
        interpreter.batches.make(Source(1), Order(shape, interpreter.max_size))
    )
    count, *ends = case.text.split()
    assert (count, case.sizes) == ("3000", {"n": 3000})
    assert max(len(list(group)) for _, group in itertools.groupby(sorted(ends))) == degree
