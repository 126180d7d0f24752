import pytest

from propjudge._model.names import NamedValue
from propjudge.reports.spans import Mark
from propjudge.reports.views.annotating import annotated

ARRAY = "n  in 1..999\na[n]  in 0..9"
TRIANGLE = "n  in 2..9\nrepeat n-1\n    d[n-i]  in 0..9"


@pytest.mark.parametrize(
    ("format", "text", "names"),
    [
        (ARRAY, " 2\r\n\t7   8", "n=2 a₁=7 a₂=8"),
        ('x_1 x_2  in 0..9\n0 "END"', "3 4\n0 END\n", "x₁=3 x₂=4"),
        ("repeat 2\n    a[2]  in 0..9", "1 2\n3 4\n", "a₁,₁=1 a₁,₂=2 a₂,₁=3 a₂,₂=4"),
        ("n  in 2..9\np[n-1]  as parents", "3\n1 2\n", "n=3 p₂=1 p₃=2"),
        ('repeat until "0"\n    a  in 1..9\nk  in 1..9', "5\n6\n0\n7\n", "a₁=5 a₂=6 k=7"),
        (
            "repeat 2\n    one of\n        1 x\n        2 y z\nwith x y z in 0..9",
            "2 5 6\n1 7\n",
            "type₁=2 y₁=5 z₁=6 type₂=1 x₂=7",
        ),
        (
            "t  in 1..9\nrepeat t as cases\n    n  in 0..9\n    if n > 0\n        a[n]  in 0..9",
            "3\n1\n5\n0\n1\n6\n",
            "t=3 n=1 a₁=5 n=0 n=1 a₁=6",
        ),
    ],
)
def test_each_value_has_its_name_and_place(named, format, text, names):
    assert named(format, text) == names


@pytest.mark.parametrize(
    ("format", "text", "layout", "names"),
    [
        (ARRAY, "2\n7 8\n", r"Then come $a_0, a_1, \dots, a_{n-1}$.", "n=2 a₀=7 a₁=8"),
        (ARRAY, "2\n7 8\n", "Then come the $a_i$, of which $a_2$ is even.", "n=2 a₁=7 a₂=8"),
        (TRIANGLE, "3\n5 6\n7\n", r"Rows: $d_{1,2}, \dots, d_{1,n}$.", "n=3 d₁,₂=5 d₁,₃=6 d₂,₃=7"),
    ],
)
def test_subscripts_are_those_of_the_statement(named, format, text, layout, names):
    assert named(format, text, layout) == names


def test_names_that_were_made_up_from_examples_are_not_shown(named):
    assert named(ARRAY, "1\n7\n", guessed=True) == ""


def test_only_the_start_of_a_long_input_is_named(named):
    assert named(ARRAY, "999\n" + "1 " * 999).split()[-1] == "a₃₉₉=1"


def pieces(listing):
    return [
        [
            (stretch.name, span.text, span.kind)
            for stretch in line.stretches
            for span in stretch.spans
        ]
        for line in listing.lines
    ]


def test_marks_may_cover_part_of_a_value_or_several_lines():
    names = [NamedValue(name="s", start=0, end=3), NamedValue(name="k", start=4, end=5)]
    assert pieces(annotated("abc\n5 6\n", 1000, names, [Mark(2, 5, "free")])) == [
        [("s", "ab", ""), ("s", "c", "free")],
        [("k", "5", "free"), ("", " 6", "")],
    ]


def test_a_name_is_never_put_over_the_wrong_characters():
    name = NamedValue(name="k", start=2, end=3)
    assert ("k", "5", "") in pieces(annotated("1\t5\r\n", 1000, [name]))[0]
    assert not annotated("1\xa05\n", 1000, [name]).has_names  # The escape is four characters long.
