"""A layout block becomes the lines of a format, with the statement's own names."""

import pytest

from propjudge._formats.language.printer import write
from propjudge._statements.layout_block import read_block
from propjudge._statements.statement import Statement


def readings(block, story="", sample=""):
    """Lines are parted by `/`, and one that starts with `!` is prose."""
    lines = [line[1:] if line[0] == "!" else f"> {line}" for line in block.split(" / ")]
    statement = Statement(story=story, input="\n".join(lines), samples=((sample, ""),))
    return [write(draft.block).strip().replace("\n", " / ") for draft in read_block(statement)]


@pytest.mark.parametrize(
    ("block", "layout"),
    [
        (r"$N$ $K$ / $A_1$ $A_2$ $\ldots$ $A_N$", "N K / A[N]"),
        (r"$N$ / $C_0$ $\dots$ $C_{2^N-1}$", "N / C[2^N]"),
        (r"$N$ / $u_1$ $v_1$ / $\vdots$ / $u_{N-1}$ $v_{N-1}$", "N / repeat N-1 /     u v"),
        (r"$N$ / $x_1$ $y_1$ $\dots$ $x_N$ $y_N$", "N / (x y)[N]"),
        (r"$s_x$ $s_y$ $T_1$ $T_2$", "s_x s_y T_1 T_2"),
        (r"$B_1$ $B_2$ $B_3$ $B_4$", "B[4]"),
        (
            r"$H$ $W$ / $a_{11}$ ... $a_{1W}$ / : / $a_{H1}$ ... $a_{HW}$",
            "H W / repeat H /     a[W]",
        ),
        (
            r"$H$ $W$ / $G_{1,1}G_{1,2}\dots G_{1,W}$ / : / $G_{H,1}G_{H,2}\dots G_{H,W}$",
            "H W / repeat H /     G  length W",
        ),
        (
            r"$N$ / $K_1$ $B_{1,1}$ ... $B_{1,K_1}$ / : / $K_N$ $B_{N,1}$ ... $B_{N,K_N}$",
            "N / repeat N /     K B[K]",
        ),
        (r"$N$ / $D_{1,2}$ ... $D_{1,N}$ / : / $D_{N-1,N}$", "N / repeat N-1 /     D[N-i]"),
        (r"$N$ / $D_{1,1}$ / : / $D_{N,1}$ ... $D_{N,N}$", "N / repeat N /     D[i]"),
        (
            r"$N$ / $M_1$ / $p_{1,1}$ / : / $p_{1,M_1}$ / : / $M_N$ / $p_{N,1}$ / : / $p_{N,M_N}$",
            "N / repeat N /     M /     repeat M /         p",
        ),
        (
            r"$T$ / $\mathrm{case}_1$ / : / $\mathrm{case}_T$ / !Each is: / $N$ / $S$",
            "T / repeat T as cases /     N /     S",
        ),
        (r"$T$ / !Then come $T$ test cases: / $A$ $B$", "T / repeat T as cases /     A B"),
        (
            r"$Q$ / $query_1$ / : / $query_Q$ / !Each is: / $1$ $x$ / !or / $2$ $x$ $y$",
            "Q / repeat Q /     one of /         1 x /         2 x y",
        ),
    ],
)
def test_the_likeliest_reading(block, layout):
    assert readings(block)[0] == layout


def test_symbols_in_one_formula_may_be_values_or_characters():
    assert readings(r"$N$ / $S_1 S_2 \dots S_N$") == ["N / S[N]", "N / S  length N"]


def test_rows_of_one_line_are_cases_if_the_story_says_so():
    block = r"$T$ / $A_1$ $B_1$ / : / $A_T$ $B_T$"
    assert "as cases" in readings(block, story="Solve $T$ test cases.")[0]
    assert "as cases" not in readings(block)[0]


def test_the_story_may_give_the_forms_of_queries():
    story = "`PUSH x` adds a plate, and `POP` takes one. Print `Yes` or `No`."
    found = readings(r"$Q$ / $query_1$ / : / $query_Q$", story, "2\nPUSH 4\nPOP\n")
    assert found[0] == 'Q / repeat Q /     one of /         "PUSH" x /         "POP"'
