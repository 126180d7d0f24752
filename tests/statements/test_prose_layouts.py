"""The words of an input section give its layout, and the samples settle what they leave open."""

import pytest

from propjudge._formats.language.printer import write
from propjudge._statements.prose import read_layout
from propjudge._statements.statement import Statement

N = "The first line holds an integer $n$. "
N_M = (
    "The first line holds two integers $n$ and $m$ — the number of ponds and the number of canals. "
)


def drafts(prose, *samples, story=""):
    return read_layout(Statement(input=prose, story=story, samples=tuple((s, "") for s in samples)))


def layout(draft):
    """Give the format on one line, with a `>` for each level of indentation."""
    return " / ".join(write(draft.block).replace("    ", ">").splitlines())


@pytest.mark.parametrize(
    ("prose", "sample", "expected"),
    [
        (N + r"The second line holds $a_1, a_2, \ldots, a_n$.", "2\n4 4", "n / a[n]"),
        (N + r"The second line holds $n$ integers ($1 \le w_i \le 9$).", "2\n4 4", "n / w[n]"),
        (N + "Then $n$ integers $w_i$ follow.", "2\n4\n4", "n / repeat n / >w"),
        (N + "The next line holds an array $b$ of size $n$.", "2\n4 4", "n / b[n]"),
        (N + "The next line holds $n$ pairs of integers $x_i, y_i$.", "1\n4 4", "n / (x y)[n]"),
        (N + "The next line holds a string $s$ of $n$ letters.", "2\nab", "n / s  length n"),
        (N + "The next line holds $n$ letters $c_i$.", "2\na b", "n / c[n]"),
        (
            N + "The next $n-1$ lines give the canals. Each has two integers $u$ and $v$.",
            "2\n1 2",
            "n / repeat n-1 / >u v",
        ),
        (
            N
            + "Each of the next $n$ lines has an integer $k_i$, followed by $k_i$ integers $d_j$.",
            "2\n0\n2 5 5",
            "n / repeat n / >k d[k]",
        ),
        (
            N_M + "Each of the next $n$ lines has $m$ characters.",
            "1 2\n.#",
            "n m / repeat n / >word  length m",
        ),
        (
            N_M
            + "The first line of each canal has an integer $k$. The second has $k$ integers $d_i$.",
            "1 1\n1\n7",
            "n m / repeat m / >k / >d[k]",
        ),
        (
            "Each of the three lines has two integers $x_i$ and $y_i$.",
            "1 2\n3 4\n5 6",
            "repeat 3 / >x y",
        ),
        (
            "The first line holds the number of test cases $t$. The next $2t$ lines give them. "
            "A case starts with a line that has $n$, and the next line has $n$ integers $a_i$.",
            "1\n2\n4 4",
            "t / repeat t as cases / >n / >a[n]",
        ),
        (
            "The first line holds the number of test cases $t$. A blank line comes before each. "
            "The only line of a case has an integer $n$.",
            "2\n\n4\n\n5",
            "t / repeat t as cases / >blank line / >n",
        ),
        (
            N
            + 'Each of the next $n$ lines is a query:\n"`fill` $x$ $y$" pours;\n"`ask` $x$" measures.',
            "1\nask 3",
            'n / repeat n / >one of / >>"fill" x y / >>"ask" x',
        ),
        (
            N
            + "The next $n$ lines hold queries. If $t = 1$, then two integers $l$ and $r$ follow. "
            "If $t = 2$, then an integer $p$ follows.",
            "2\n2 3\n1 1 2",
            "n / repeat n / >one of as t / >>1 l r / >>2 p",
        ),
    ],
)
def test_the_best_layout_is_the_one_that_the_words_give(prose, sample, expected):
    draft = next(drafts(prose, sample))
    assert (layout(draft), draft.doubts) == (expected, ())


@pytest.mark.parametrize("count", ["n", "m"])
def test_a_count_comes_from_the_words_even_where_another_fits_the_sample(count):
    prose = N_M + f"Each of the next ${count}$ lines has an integer $x$."
    assert layout(next(drafts(prose, "1 1\n5"))) == f"n m / repeat {count} / >x"


def test_a_count_that_only_the_samples_give_is_a_doubt():
    draft = next(drafts(N_M + "Each of the following lines has an integer $x$.", "3 2\n5\n5"))
    assert layout(draft) == "n m / repeat m / >x"
    assert "Each of the following lines" in draft.doubts[0]


def test_kinds_of_query_belong_to_the_lines_that_list_them():
    prose = N_M + (
        "The next $m$ lines have two integers $u$ and $v$. The next $n$ lines are events:\n"
        "`1 x` drains;\n`2 x y` digs."
    )
    expected = "n m / repeat m / >u v / repeat n / >one of / >>1 x / >>2 x y"
    assert layout(next(drafts(prose, "1 0\n1 1"))) == expected


def test_queries_that_share_their_state_are_not_cases():
    prose = (
        "The first line holds the number of queries $q$. The next $q$ lines have an integer $x$."
    )
    assert layout(next(drafts(prose, "1\n5"))) == "q / repeat q / >x"
    story = "Answer $q$ independent queries."
    assert layout(next(drafts(prose, "1\n5", story=story))) == "q / repeat q as cases / >x"


def test_a_draft_ties_symbols_and_sentences_to_its_names():
    draft = next(drafts(N + r"The next line has $p_2, \ldots, p_n$. They are distinct.", "3\n1 2"))
    assert layout(draft) == "n / p[n-1]"
    assert draft.first == {"p": 2}
    assert [sentence.names for sentence in draft.sentences] == [("n",), ("p",), ("p",)]


def test_there_is_no_layout_if_no_reading_fits_every_sample():
    assert not list(drafts("The only line holds a string $s$.", "one", "two words"))
