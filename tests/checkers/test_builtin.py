import pytest

from propjudge._checkers.builtin import rules_named


@pytest.mark.parametrize(
    ("checker", "output", "answer", "message"),
    [
        ("tokens", "\n1  2\r\n", "1\n2", None),
        ("tokens", "yes", "YES", "line 1, token 1: expected 'YES', got 'yes'"),
        ("tokens", "1\n2 4", "1\n2 3", "line 2, token 2: expected '3', got '4'"),
        ("tokens", "1", "1\n2", "line 2, token 1: expected '2', got the end of the output"),
        ("tokens", "1 2", "1", "line 1, token 2: expected the end of the output, got '2'"),
        ("tokens", "1\xa02", "1 2", "line 1, token 1: expected '1', got '1\xa02'"),
        ("lines", "1  2 \r\n3\n\n", "1 2\n3", None),
        ("lines", "1\n2", "1 2", "line 1, token 2: expected '2', got a line break"),
        ("exact", "1\r\n", "1\n", "line 1, token 2: expected a line break, got a carriage return"),
        ("exact", "1", "1\n", "line 1, token 2: expected a line break, got the end of the output"),
    ],
)
def test_a_mismatch_names_the_line_and_the_token(checker, output, answer, message):
    assert rules_named(checker)("", output, answer) == message


@pytest.mark.parametrize(
    ("output", "answer", "accepted"),
    [
        ("1.5000001", "1.5", True),
        ("0.100001", "0.1", True),
        ("1000001", "1e6", True),
        ("1.50001", "1.5", False),
        ("nan", "1.5", False),
        ("inf", "1.5", False),
        ("1e99999999999", "1.5", False),
        ("0x10", "16", False),
        ("1_5", "15", False),
        ("No", "NO", False),
    ],
)
def test_floats_are_within_an_absolute_or_a_relative_tolerance(output, answer, accepted):
    assert (rules_named("float:1e-6")("", output, answer) is None) == accepted


def test_a_long_token_is_shown_where_it_differs():
    message = rules_named("tokens")("", "a" * 500 + "X" + "a" * 99, "a" * 500 + "Y" + "a" * 99)
    assert "aXa" in message and "aYa" in message and len(message) < 200


@pytest.mark.parametrize("name", ["float", "float:nan", "float:-1", "token"])
def test_other_names_are_no_checkers(name):
    assert rules_named(name) is None
