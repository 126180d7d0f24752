"""A statement says how its answers are judged."""

import pytest

from propjudge._statements.answers import answer_rules
from propjudge._statements.statement import AnswerRules, Statement


def rules(output, story=""):
    return answer_rules(Statement(story=story, output=output, samples=(("3\n", "1 2 3\n"),)))


@pytest.mark.parametrize(
    "sentence",
    [
        "If several routes are shortest, print any of them.",
        "Any order of the boats that works will be accepted.",
        "Print the chosen boats in any order.",
        "You do not have to minimize the number of trips.",
        "Print one such route.",
        "Otherwise, print $n$ integers, the colours of the boats.",
        r"Print the seats $s_i$ ($1 \le s_i \le n$).",
    ],
)
def test_the_sentence_that_allows_several_answers_is_quoted(sentence):
    assert rules(f"Start with the cost. {sentence}").several_answers == sentence


@pytest.mark.parametrize(
    "output",
    [
        "Print the least cost after any number of trips.",
        "Print the number of ways to seat them.",
        "Print the lexicographically smallest route, or `-1`. Otherwise, print $n$ integers.",
        "Print the number of boats that do not touch any other boat.",
    ],
)
def test_one_exact_answer_needs_no_rule(output):
    assert rules(output, story="The boats may leave in any order. A flush wins.") == AnswerRules()


@pytest.mark.parametrize(
    ("output", "tolerance"),
    [
        ("Any answer with an absolute or relative error below $10^{-6}$ is accepted.", 1e-6),
        (r"The error must not exceed $5 \cdot 10^{- 4}$.", 5e-4),
        ("An error of 0.001 is allowed.", 1e-3),
        ("Print at least four digits after the point.", 1e-4),
    ],
)
def test_a_tolerance_is_not_several_answers(output, tolerance):
    assert rules(output) == AnswerRules(tolerance=tolerance)


def test_any_letter_case_is_not_several_answers():
    assert rules("You may print any letter in any case you like.") == AnswerRules(ignore_case=True)


def test_an_interactive_problem_says_so_or_has_a_section_for_it():
    assert rules("", story="This problem is interactive.").interactive
    assert answer_rules(Statement(interaction="Ask with `? x`.")).interactive
    assert not rules("", story="This is not an interactive problem.").interactive
