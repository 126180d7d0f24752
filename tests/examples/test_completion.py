import pytest

from propjudge._examples.completion import complete
from propjudge._formats import fitting
from propjudge._formats.compiler import compile_format
from propjudge._formats.language.parser import parse
from propjudge._formats.language.printer import write


def completed(text, *samples):
    block, guessed = complete(parse(text), samples)
    compile_format(block)
    assert [fitting.misfit(block, sample) for sample in samples] == [None] * len(samples)
    return write(block).rstrip(), guessed


def test_a_complete_format_is_left_alone():
    text = "n  in 1..9\na[n]  in 1..n\ns  of [ab], length n"
    assert completed(text, "2\n1 2\nab\n") == (text, ())


@pytest.mark.parametrize(
    ("text", "samples", "expected"),
    [
        ("x", ["7", "-3"], "x  in -3..7"),
        ("x  with 0 <= x", ["7", "3"], "x  with 0 <= x, x <= 7"),
        ("x  with x <= 1000", ["7", "3"], "x  with x <= 1000, 3 <= x"),
        ("x", ["0.25", "3"], "x  2 decimals, in 0.25..3"),
        ("x  in 0..9", ["0.25"], "x  in 0..9, exactly 2 decimals"),
        ("x", ["abba", "ca"], "x  of [abc], length 2..4"),
        ("x", ["0110", "11"], "x  of [01], length 2..4"),
        ("x  length 1..50", ["110"], "x  length 1..50, of [01]"),
        ("x  of [a-z]", ["abba"], "x  of [a-z], length 4"),
        ("x  with len(x) <= 50", ["abba"], "x  with len(x) <= 50, x of [ab]"),
        ("x", [], "x  in 1..100"),
        ("x  with x >= 500", [], "x  with x >= 500, x <= 599"),
        ("x  length 3", [], "x  length 3, of [a-z]"),
    ],
)
def test_only_what_is_missing_comes_from_the_samples(text, samples, expected):
    assert completed(text, *samples) == (expected, ("x",))


def test_values_within_cases_and_queries_are_completed():
    text = "q  in 1..9\nrepeat q\n    one of\n        1 x\n        2 x y\n        3 z"
    result, guessed = completed(text, "2\n1 5\n2 8 ab\n")
    assert guessed == ("x", "y", "z")
    assert "2 x y  with y of [ab], x in 5..8, y length 2" in result
