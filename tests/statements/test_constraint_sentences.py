"""Each constraint either becomes a rule that rejects what it forbids, or is listed as unread."""

import pytest

from propjudge._formats.fitting import misfit
from propjudge._formats.language.parser import parse
from propjudge._statements.inference import infer_format
from propjudge._statements.statement import Statement

ARRAY = (r"$N$ $K$|$A_1$ $\dots$ $A_N$", r"$1 \le N, K \le 9$|$0 \le A_i \le 99$")
WORD = ("$S$", r"$1 \le \lvert S \rvert \le 9$|$S$ consists of digits, `(`, `)` and `#`.")
EDGES = (r"$N$ $M$|$U_1$ $V_1$|:|$U_M$ $V_M$", r"$1 \le N, M \le 9$|$1 \le U_i, V_i \le N$")
GRID = (
    r"$H$ $W$|$C_{1,1}\dots C_{1,W}$|:|$C_{H,1}\dots C_{H,W}$",
    r"$1 \le H, W \le 9$|$C_{i,j}$ is `.` or `#`.",
)
CASES = (r"$T$|$case_1$|:|$case_T$|!Each has the following format:|$N$", r"$1 \le T, N \le 9$")
QUERIES = (
    r"$Q$|$query_1$|:|$query_Q$|!Each has the following format:|$1$ $l$ $r$|$2$ $l$",
    r"$1 \le Q \le 9$|$1 \le l \le r \le 9$",
)


def inferred(problem, sentence, sample, story=""):
    block, constraints = problem
    lines = [line[1:] if line[0] == "!" else f"> {line}" for line in block.split("|")]
    listed = "\n".join([*constraints.split("|"), sentence])
    samples = ((as_input(sample), ""),)
    return infer_format(
        Statement(story=story, constraints=listed, input="\n".join(lines), samples=samples)
    )


def as_input(text):
    return text.replace("/", "\n") + "\n"


def accepts(inference, text):
    return misfit(parse(inference.text), as_input(text)) is None


@pytest.mark.parametrize(
    ("problem", "sentence", "valid", "invalid"),
    [
        (ARRAY, "$K$ is an odd integer between $3$ and $7$, inclusive.", "1 5/0", "1 4/0"),
        (ARRAY, r"$\frac{N}{2} \le K$", "3 2/0 0 0", "3 1/0 0 0"),
        (ARRAY, "$A_i$ is a multiple of $K$.", "2 3/0 6", "2 3/0 7"),
        (ARRAY, "$K$ is a power of two.", "1 8/0", "1 6/0"),
        (ARRAY, r"$A_i \in \lbrace 2, 5 \rbrace$", "2 1/2 5", "2 1/2 3"),
        (ARRAY, "Each $A_i$ is $0$ or an integer between $5$ and $K$.", "2 6/0 6", "2 6/0 4"),
        (ARRAY, r"$A_i \neq A_j$ if $i \neq j$.", "2 1/3 2", "2 1/2 2"),
        (ARRAY, r"$A_1, \ldots, A_N$ are pairwise different.", "2 1/3 2", "2 1/2 2"),
        (ARRAY, r"$0 = A_1 < A_2 < \dots < A_N < K$", "2 5/0 4", "2 5/1 4"),
        (ARRAY, r"$A_i \ge A_{i+1}$ for $1 \le i < N$", "3 1/4 4 2", "3 1/4 2 4"),
        (ARRAY, r"$A$ is a permutation of $(0, 1, \dots, N-1)$.", "2 1/1 0", "2 1/1 2"),
        (ARRAY, r"$A_1 + \dots + A_N = K$", "2 5/2 3", "2 5/2 2"),
        (ARRAY, "There is at least one $i$ such that $A_i = K$.", "2 5/2 5", "2 5/2 2"),
        (ARRAY, "If $K = 1$, then $N$ is even.", "3 2/0 0 0", "3 1/0 0 0"),
        (WORD, "The length of $S$ is even.", "1#", "1"),
        (WORD, "$S$ contains exactly one `#`.", "1#", "##"),
        (WORD, "$S$ does not begin with `0`.", "10#", "0#"),
        (WORD, "$S$ is a regular bracket sequence.", "(())", ")("),
        (EDGES, "The graph has no self-loops or multiple edges.", "3 2/1 2/2 3", "3 2/1 2/2 1"),
        (EDGES, "The given graph is connected.", "3 2/1 2/2 3", "3 2/1 2/1 1"),
        (EDGES, "One can travel between any two towns by roads.", "2 1/1 2", "3 1/1 2"),
        (EDGES, r"$(U_i, V_i) \neq (U_j, V_j)\ (i \neq j)$", "2 2/1 2/2 1", "2 2/1 2/1 2"),
        (EDGES, r"If $i \neq j$, $U_i \neq U_j$ or $V_i \neq V_j$.", "2 2/1 2/1 1", "2 2/1 2/1 2"),
        (GRID, "$C_{1,1}$ and $C_{H,W}$ are `.`.", "2 2/.#/#.", "2 2/.#/.#"),
        (GRID, "At most one pair $(i, j)$ satisfies $C_{i,j} =$ `#`.", "2 2/.#/..", "2 2/.#/#."),
        (CASES, "The sum of $N$ over all test cases is at most $9$.", "2/4/5", "2/5/5"),
        (QUERIES, "There is at least one query of the second type.", "1/2 1", "1/1 1 1"),
        (QUERIES, r"For each type-$2$ query, $l \le 3$.", "2/1 5 5/2 3", "1/2 4"),
    ],
)
def test_an_understood_constraint_is_enforced(problem, sentence, valid, invalid):
    assert accepts(inferred(problem, "", valid), invalid)
    inference = inferred(problem, sentence, valid)
    assert inference.unread == ()
    assert accepts(inference, valid)
    assert not accepts(inference, invalid)


@pytest.mark.parametrize(
    ("problem", "sentence", "sample"),
    [
        (ARRAY, "The answer fits in a 64-bit integer.", "1 1/0"),
        (ARRAY, "$K$ is odd, and some stones weigh $K$ together.", "1 1/1"),
        (ARRAY, "$K$ is an integer that no stone weighs.", "1 1/0"),
        (ARRAY, r"$A_i \le 5$ ($2 \le i \le N$)", "2 1/0 0"),
        (ARRAY, r"$A_1 < \dots < A_K$", "2 2/1 2"),
        (ARRAY, r"$1 \le X \le 5$", "1 1/0"),
        (ARRAY, "$K$ is even.", "1 1/0"),
        (EDGES, r"$U_i \neq V_j$", "2 1/1 2"),
        (EDGES, "The graph is connected after the first edge is removed.", "2 2/1 2/1 2"),
        (GRID, "$C_{i,j} = C_{j,i}$", "1 1/."),
        (GRID, "$C_{i,i}$ is `.`.", "1 1/."),
    ],
)
def test_any_other_constraint_is_quoted(problem, sentence, sample):
    inference = inferred(problem, sentence, sample)
    assert inference.unread == (sentence,)
    assert f"# not understood: {sentence}\n" in inference.text
    assert accepts(inference, sample)


@pytest.mark.parametrize(
    "sentence",
    ["All values in the input are integers.", "It can be proved that the answer is unique."],
)
def test_a_harmless_sentence_changes_nothing(sentence):
    assert inferred(ARRAY, sentence, "1 1/0") == inferred(ARRAY, "", "1 1/0")


def test_the_understood_part_of_a_sentence_is_kept():
    inference = inferred(ARRAY, "$K$ is odd, and some stones weigh $K$ together.", "1 1/1")
    assert not accepts(inference, "1 2/2")


def test_an_unread_constraint_leans_to_the_samples():
    inference = inferred(ARRAY, "No two stones weigh the same.", "3 1/5 1 7")
    assert inference.unread
    assert not accepts(inference, "2 1/5 5")


def test_the_story_may_describe_the_graph():
    inference = inferred(EDGES, "", "3 2/1 2/2 3", "You are given a simple connected graph.")
    assert inference.unread == ()
    assert "U V  as simple connected graph on N\n" in inference.text


@pytest.mark.parametrize(
    "story",
    [
        "It is guaranteed that Mika can win.",
        "Luckily, any two roads do not cross.",
        "Mika is given a bipartite graph with $N$ vertices.",
    ],
)
def test_a_promise_of_the_story_is_quoted(story):
    assert inferred(EDGES, "", "2 1/1 2", story).unread == (story,)


def test_reaching_every_town_by_one_way_roads_is_more_than_being_connected():
    sentence = "One can travel between any two towns by roads."
    assert sentence in inferred(EDGES, sentence, "2 2/1 2/2 1", "Each road is one-way.").unread
