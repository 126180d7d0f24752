"""A whole statement gives a format that reads well, and that says how far it can be trusted."""

import random
import re
from dataclasses import replace

import pytest

from propjudge._formats.compiler import compile_format
from propjudge._formats.fitting import misfit
from propjudge._formats.language.parser import parse
from propjudge._model.errors import InputError
from propjudge._statements.inference import LAYOUT_FROM_SAMPLES, NO_SAMPLES, infer_format
from propjudge._statements.statement import Statement

ORCHARD = Statement(
    story="An orchard is a tree with $N$ vertices, and each but the root hangs from a parent.",
    constraints=r"""$2 \le N \le 2 \times 10^5$
$1 \le P_i < i$ ($2 \le i \le N$)
$1 \le R_i \le N$
$R_i \neq R_j$ $(i \neq j)$
$S$ is a string of length $N$ consisting of `a` and `p`.""",
    input=r"""> $N$
> $P_2$ $\dots$ $P_N$
> $R_1$ $\dots$ $R_N$
> $S$""",
    samples=(("3\n1 2\n3 1 2\napa\n", ""),),
)
FERRIES = Statement(
    input=r"""The first line contains an integer $t$ ($1 \le t \le 100$) — the number of test cases.
The first line of each test case contains two integers $n$ and $m$ ($2 \le n \le 10^5$, $0 \le m \le n$) — the number of piers and of ferries.
The second line contains $n$ distinct integers $h_1, h_2, \ldots, h_n$ ($|h_i| \le 10^9$) — the heights of the piers.
Each of the next $m$ lines contains two integers $a$ and $b$ ($1 \le a < b \le n$). Ferries may share a pier.
It is guaranteed that the sum of $n$ over all test cases does not exceed $10^5$.""",
    samples=(("2\n3 2\n5 -1 0\n1 2\n1 3\n2 0\n7 8\n", ""),),
)
LAMPS = Statement(
    input=r"""The first line contains an integer $n$ ($1 \le n \le 50$) — the length of the garland.
The second line contains a string $s$. A lit lamp is written as `*`, and a dark one as `o`.""",
    samples=(("4\n*oo*\n", ""), ("2\noo\n", "")),
)


def drawn(block, constraints, *samples):
    lines = "\n".join(f"> {line}" for line in block)
    return Statement(input=lines, constraints=constraints, samples=tuple((s, "") for s in samples))


def test_a_layout_block_and_a_list_of_constraints():
    inference = infer_format(ORCHARD)
    assert inference.unread == ()
    assert inference.text.splitlines() == [
        "N  in 2..2*10^5",
        "P[N-1]  in 1..i, as parents",
        "R[N]  as permutation",
        "S  length N, of [ap]",
    ]


def test_prose_with_bounds_in_brackets():
    inference = infer_format(FERRIES)
    assert inference.unread == ()
    assert inference.text.splitlines() == [
        "t  in 1..100",
        "repeat t as cases",
        "    n m  with n in 2..10^5, m in 0..n",
        "    h[n]  in -10^9..10^9, distinct",
        "    repeat m",
        "        a b  with 1 <= a < b <= n",
        "sum of n <= 10^5",
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "No ferry crosses another.",
        "The ferries are given in chronological order.",
        "Every pier has at least one ferry.",
        "It is guaranteed that the answer exists.",
    ],
)
def test_prose_that_may_restrict_the_input_is_quoted(sentence):
    assert infer_format(replace(FERRIES, input=f"{FERRIES.input}\n{sentence}")).unread == (
        sentence,
    )


def test_a_word_is_spelled_by_the_characters_that_are_explained():
    inference = infer_format(LAMPS)
    assert (inference.text, inference.unread) == ("n  in 1..50\ns  length n, of [*o]\n", ())


@pytest.mark.parametrize(
    ("letters", "rule"),
    [("from `'a'` to `'p'`", "of [a-p]"), ("among the first few letters", None)],
)
def test_letters_that_are_narrowed_do_not_stand_for_all(letters, rule):
    text = (
        rf"The only line contains a string $s$ ($1 \le |s| \le 9$) of lowercase letters {letters}."
    )
    inference = infer_format(Statement(input=text, samples=(("ab\n", ""),)))
    assert bool(inference.unread) == (rule is None)
    assert (rule or "# not understood") in inference.text


def test_a_draft_that_cannot_be_mended_says_which_sample_broke():
    inference = infer_format(drawn(["$N$"], r"$1 \le N \le 9$", ""))
    assert inference.misfit.startswith("sample 1, line 1")


def test_a_bound_on_a_sum_bounds_its_terms():
    block = ["$N$", r"$W_1$ $\dots$ $W_N$"]
    constraints = "$1 \\le N \\le 9$\n$1 \\le W_i$\nThe sum of $W_i$ is at most $500$."
    inference = infer_format(drawn(block, constraints, "2\n3 4\n"))
    assert inference.unread == ()
    assert "W[N]  in 1..500\n" in inference.text


def test_a_very_long_number_is_a_word():
    inference = infer_format(drawn(["$N$"], r"$1 \le N < 10^{200000}$", "12\n"))
    assert inference.text == 'N  matching "[1-9][0-9]{0,199999}"\n'


def test_a_value_without_bounds_takes_them_from_the_samples():
    inference = infer_format(drawn(["$N$ $X$"], r"$1 \le N \le 9$", "1 20\n", "2 70\n"))
    assert "X in 20..70" in inference.text
    assert inference.unread == ("What `X` may be is partly guessed from the samples.",)


def test_a_layout_that_the_samples_break_gives_way_to_them():
    inference = infer_format(drawn(["$N$"], r"$1 \le N \le 9$", "2\n5 6\n", "3\n1 1 4\n"))
    assert inference.unread == (LAYOUT_FROM_SAMPLES,)
    assert misfit(parse(inference.text), "3\n1 1 4\n") is None


def test_a_format_that_no_sample_has_checked_says_so():
    assert infer_format(replace(ORCHARD, samples=())).unread == (NO_SAMPLES,)


def test_doubts_about_the_text_are_passed_on():
    assert infer_format(replace(ORCHARD, doubts=("A power was guessed.",))).unread == (
        "A power was guessed.",
    )


def test_a_statement_with_nothing_to_go_by_is_refused():
    with pytest.raises(InputError, match="neither a layout"):
        infer_format(Statement(story="Solve it."))


_SCRAPS = r"""$ ` ( ) { } _ ^ , | \le < = \dots \sum \frac / 0 -1 i N 10^{10^{18}} 9^9^9^9 2.5 ² é
A_{i,j} |S| (i\neq j) \in\{ distinct if or permutation tree sum length all""".split()  # noqa: SIM905


def mutated(text, chance):
    pieces = re.findall(r"\\?\w+|\s+|.", text)
    for _ in range(chance.randint(1, 3) if pieces else 0):
        at = chance.randrange(len(pieces))
        pieces[at] = chance.choice(
            ["", chance.choice(_SCRAPS), chance.choice(pieces), pieces[at] * 30]
        )
    return "".join(pieces)


def damaged_block(chance):
    part = chance.choice(["input", "constraints", "constraints"])
    return replace(ORCHARD, **{part: mutated(getattr(ORCHARD, part), chance)})


def damaged_prose(chance):
    return replace(FERRIES, input=mutated(FERRIES.input, chance))


@pytest.mark.parametrize("seed", range(2))
def test_a_damaged_statement_gives_a_format_that_fits_or_says_why_not(seed):
    chance = random.Random(seed)
    for _ in range(25):
        statement = chance.choice([damaged_block, damaged_prose])(chance)
        inference = infer_format(statement)
        if not inference.misfit:
            block = parse(inference.text)
            compile_format(block)
            assert not any(misfit(block, text) for text, _ in statement.samples)
