"""The tokens that are marked in the runs of a broken property."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from propjudge.reports.views.differences import differences


def marked(*texts):
    found = zip(texts, differences(texts), strict=True)
    return [[text[mark.start : mark.end] for mark in each.marks] for text, each in found]


@pytest.mark.parametrize(
    ("texts", "tokens"),
    [
        (("3\n1 2\n2 3\n", "3\n2 1\n1 3\n"), [["1", "2", "2"], ["2", "1", "1"]]),
        (("3 2\n1 2\n2 3\n", "3 3\n1 2\n1 3\n2 3\n"), [["2"], ["3", "1", "3"]]),
        (("3\n5 6 7\n", "4\n5 9 6 7\n"), [["3"], ["4", "9"]]),
        (("2\n10\n20\n", "1\n20\n"), [["2", "10"], ["1"]]),
        (("1 2\n", "1 3\n", "4 2\n"), [[], ["3"], ["4"]]),
        (("7\n", ""), [["7"], []]),
        (("7\n",), [[]]),
    ],
    ids=["in place", "a line more", "a value more", "a case alone", "three", "empty", "one"],
)
def test_only_what_changed_is_marked(texts, tokens):
    assert marked(*texts) == tokens


def test_a_count_is_not_mistaken_for_a_value_of_another_line():
    whole, alone = differences(["2\n1\n2\n1\n1\n", "1\n1\n1\n"], header=1)
    assert [[mark.start // 2 + 1 for mark in each.marks] for each in (whole, alone)] == [
        [1, 2, 3],
        [1],
    ]


def test_a_difference_beyond_the_marks_is_still_placed():
    _, found = differences(["1\n" * 5000 + "2\n", "1\n" * 5000 + "3\n"])
    assert (found.marks, found.first_line, found.is_partial) == ((), 5001, True)


TEXTS = st.text("ab \n", max_size=30)


@given(TEXTS, TEXTS)
def test_what_is_left_unmarked_is_the_same_on_both_sides(left, right):
    def rest(text, found):
        for mark in reversed(found.marks):
            text = text[: mark.start] + text[mark.end :]
        return text.split()

    ours, theirs = differences([left, right])
    assert rest(left, ours) == rest(right, theirs)
    assert (theirs.first_line is None) == (left == right)
