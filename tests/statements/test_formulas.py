"""A formula is read the same however its TeX is spelled."""

import pytest

from propjudge._formats.language.parser import parse_expression
from propjudge._formats.language.printer import expression_text
from propjudge._statements import algebra
from propjudge._statements.constraints.chains import separated
from propjudge._statements.formula_tokens import tokenize
from propjudge._statements.formula_tree import NotUnderstood
from propjudge._statements.formulas import parse_formula


def parsed(tex):
    return parse_formula(tokenize(tex), {"n", "m", "a", "H", "W"})


@pytest.mark.parametrize(
    ("fancy", "plain"),
    [
        (r"1 \leq n \leqslant 200\,000", "1 <= n <= 200000"),
        (r"n ≤ 1{,}000{,}000", "n <= 1000000"),
        (r"a _ {i} \lt 2 \times 10 ^ {9}", "a_i < 2*10^9"),
        (r"HW \le 2n", "H*W <= 2*n"),
        (r"m \le \dfrac{n(n-1)}{2}", "m <= (n*(n-1))/2"),
        (r"m \le {\rm min}\left(n, 5\right)", "m <= min(n, 5)"),
        (r"\lvert a_i \rvert \le 100 (= 10^2)", "|a_i| <= 100"),
        (r"\sum_{k=1}^{n} a_k", "a_1 + a_2 + ... + a_n"),
        (r"\color{red}{1 \le n}", "1 <= n"),
    ],
)
def test_spellings_do_not_matter(fancy, plain):
    assert parsed(fancy) == parsed(plain)


@pytest.mark.parametrize(
    ("tex", "operators"),
    [
        ("1 <= n, m <= 9", [("<=", "<=")]),
        ("1 <= n <= 9, 0 <= m < 5", [("<=", "<="), ("<=", "<")]),
        ("1 <= n, m <= 9, n != m", [("<=", "<="), ("!=",)]),
        ("a_i < 10^9(1 <= i <= n)", [("<",), ("<=", "<=")]),
    ],
)
def test_a_comma_may_end_a_chain(tex, operators):
    assert [part.operators for chain in parsed(tex) for part in separated(chain)] == operators


@pytest.mark.parametrize(
    "tex",
    [r"a \oplus n = 0", "n! <= 9", "n" * 500, "(n <= ", "2, 4, ..., n", "(" * 50 + "n" + ")" * 50],
)
def test_a_formula_with_no_reading_is_refused(tex):
    with pytest.raises(NotUnderstood):
        parsed(tex)


@pytest.mark.parametrize(
    ("first", "last", "count"), [("0", "n-1", "n"), ("2", "n", "n-1"), ("n+1", "2*n", "n")]
)
def test_counts_are_simplified(first, last, count):
    assert expression_text(algebra.extent(*map(parse_expression, (first, last)))) == count


def test_a_huge_power_is_left_as_it_is():
    assert algebra.integer(parse_expression("10^10^10")) is None
