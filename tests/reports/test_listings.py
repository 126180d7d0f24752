from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from propjudge._model.result import Excerpt, Failure
from propjudge.reports.views.listings import compare, listing

ROOM = 10_000


def shown(line):
    """A line as plain text, with its mark in brackets."""
    if line is None:
        return None
    before, marked, rest = (
        "".join(span.text for span in part or ()) for part in (line.spans, line.marked, line.rest)
    )
    return before if line.marked is None else f"{before}[{marked}]{rest}"


def rows(failure):
    return [(shown(row.expected), shown(row.output)) for row in compare(failure, ROOM).rows]


@pytest.mark.parametrize(
    ("expected", "output", "rules", "wanted"),
    [
        ("1\n2 3 4\n", "1\n2 5 4\n", "free", [("1", "1"), ("2 [3] 4", "2 [5] 4")]),
        ("1\n2\n", "1\n", "free", [("1", "1[]"), ("[2]", None)]),
        ("1\n", "", "free", [("[1]", "[]")]),
        ("1\n2\n", "\n1\n3\n", "free", [(None, ""), ("1", "1"), ("[2]", "[3]")]),
        ("1\n", "1\r\n", "exact", [("1[↵]", "1[\\r]")]),
        ("1\n", "1", "exact", [("1[↵]", "1[]")]),
        ("1 2\n", "1\t2 \n", "exact", [("1[·]2", "1[→]2·")]),
        ("a b\n", "a\xa0b\u200b é\n", "free", [("[a] b", "[a\\xa0b\\u200b] é")]),
    ],
)
def test_lines_face_each_other_with_the_token_marked(mismatch, expected, output, rules, wanted):
    assert rows(mismatch("", expected, output, rules)) == wanted


def test_a_crash_has_no_mark():
    failure = Failure(input="", expected="1\n2\n", output="1\n")
    assert rows(failure) == [("1", "1"), ("2", None)]
    assert not any(row.differs for row in compare(failure, ROOM).rows)


def test_many_lines_are_cut_round_the_difference_and_keep_their_numbers(mismatch):
    text = "".join(f"{n}\n" for n in range(5000))
    failure = mismatch("", text, text.replace("\n4000\n", "\nx\n"))
    failure = replace(
        failure,
        expected_excerpt=replace(failure.expected_excerpt, line=1001, before=7),
        output_excerpt=replace(failure.output_excerpt, line=1001, before=7),
    )
    comparison = compare(failure, ROOM)
    assert [(r.output.number, shown(r.output)) for r in comparison.rows if r.differs] == [
        (5001, "[x]")
    ]
    assert len(comparison.rows) < 30
    assert comparison.expected_note == f"Cut from {len(text) + 7:,} characters."


def test_a_huge_token_is_cut_round_its_first_wrong_character(mismatch):
    half = "0" * 30_000
    ((expected, output),) = rows(mismatch("", f"{half}1{half}", f"{half}2{half}"))
    assert expected.replace("0", "") == "…[1]…"
    assert output.replace("0", "") == "…[2]…"
    assert len(output) < 300


marks = st.none() | st.tuples(st.integers(-2, 30), st.integers(-2, 30))
excerpts = st.builds(Excerpt, line=st.integers(-1, 30), before=st.integers(0, 1), mark=marks)
texts = st.text("ab \n\r", max_size=25)


@given(texts, texts, excerpts, excerpts)
def test_a_marked_output_is_in_sight_wherever_the_marks_are(expected, output, left, right):
    failure = Failure(
        input="", expected=expected, output=output, expected_excerpt=left, output_excerpt=right
    )
    is_a_difference = right.mark is not None and not compare(failure, ROOM).is_unfinished
    assert any("[" in (output or "") for _, output in rows(failure)) == is_a_difference


def test_a_listing_says_when_it_is_cut():
    assert listing("1\n2\n", ROOM).note == ""
    assert listing("1\n", ROOM, cut=5).note == "The start of 7 characters."
    assert (
        listing("1\n" * 10**6, ROOM).note == "The start of 2,000,000 characters on 1,000,000 lines."
    )
    assert shown(listing("7" * 10**6, 100).lines[0]) == "7" * 100 + "…"
