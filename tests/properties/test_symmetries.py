"""Each built-in rearrangement gives valid inputs that mean the same as the one it started from."""

import contextlib

import pytest
from format_checks import CHECKED

from propjudge import InputError, InputFormat, InvalidInput, Source
from propjudge._formats.reading import read
from propjudge._formats.symmetries.naming import symmetry_named
from propjudge._formats.writing import write_inputs

CASES = "t  in 1..5\nrepeat t as cases\n"
COLOURED_TREE = """
n q k  with 1 <= n <= 9, 1 <= q <= 3, 1 <= k <= n
c[n]  in 1..n
s  of [ab], length n
repeat n-1
    u v w  with u v as tree on n, u < v, w in 1..n
repeat q
    x y  in 1..n
"""
GRID = """
h w  with 1 <= h <= 3, 1 <= w <= 6
repeat h
    row  of [a-z], length w
r c  with r in 1..h, c in 1..w
"""
QUERIES = """
n  in 1..5
if n > 2
    extra  in 1..9
repeat n
    one of
        1 l r  with 1 <= l <= r <= n
        2 l
        "undo"
with l in 1..n
repeat until "0 0"
    p d  with p in 1..9, d in 0..1, d 2 decimals
"END"
"""


def in_cases(text):
    return CASES + "".join(f"    {line}\n" for line in text.strip().splitlines())


def related(described, name, text):
    interpreter = described._interpreter
    symmetry = symmetry_named(name, interpreter.schema, interpreter.measures)
    found = symmetry.related(read(interpreter.schema, text), "seed", all_swaps=True)
    return [write_inputs(interpreter.schema, data)[0] for _, data in found]


def cases_of(described, text):
    values = described.validate(text)
    return [{k: v[case] for k, v in values.items() if k != "t"} for case in range(values["t"])]


def shape_of_tree(case):
    """Describe each query by what is seen from its two vertices, which no numbering changes."""
    edges = list(zip(case["u"], case["v"], case["w"], strict=True))
    edges += [(v, u, w) for u, v, w in edges]

    def seen(at, origin, goal):
        below = sorted((w, seen(v, at, goal)) for u, v, w in edges if u == at and v != origin)
        return case["c"][at - 1], case["s"][at - 1], at == goal, below

    return case["k"], [seen(x, 0, y) for x, y in zip(case["x"], case["y"], strict=True)]


def shape_of_rooted_tree(case):
    def seen(at):
        children = (v for v, parent in enumerate(case["p"], 1) if parent == at)
        return case["a"][at], at == case["x"], sorted((case["w"][v - 1], seen(v)) for v in children)

    return seen(0)


def shape_of_grid(case):
    rows, columns = case["row"], ["".join(each) for each in zip(*case["row"], strict=True)]
    return min((rows, case["r"], case["c"]), (columns, case["c"], case["r"]))


def sorted_rows(*names):
    return lambda case: (
        sorted(zip(*map(case.get, names), strict=True)),
        {name: value for name, value in case.items() if name not in names},
    )


@pytest.mark.parametrize(
    ("text", "name", "meaning"),
    [
        (COLOURED_TREE, "relabel", shape_of_tree),
        (
            "n  in 2..9\np[n-1]  as parents from 0\nw[n-1]  in 1..9\na[n]  in 1..9\nx  in 0..n-1",
            "relabel",
            shape_of_rooted_tree,
        ),
        (COLOURED_TREE, "shuffle:w", sorted_rows("u", "v", "w")),
        (COLOURED_TREE, "shuffle:c", sorted_rows("c")),
        (COLOURED_TREE, "shuffle:n", sorted_rows("c", "s")),
        (COLOURED_TREE, "reverse:s", lambda case: case | {"s": min(case["s"], case["s"][::-1])}),
        (GRID, "transpose", shape_of_grid),
        (GRID, "shuffle:row", sorted_rows("row")),
        (
            "h w  in 1..4\nrepeat h\n    a[w]  in 1..9",
            "shuffle:a",
            lambda case: sorted(zip(*case["a"], strict=True)),
        ),
        (
            "h w  in 1..4\nrepeat h\n    a[w]  in 1..9",
            "transpose",
            lambda case: min(list(map(tuple, case["a"])), list(zip(*case["a"], strict=True))),
        ),
    ],
)
def test_every_case_keeps_its_meaning(text, name, meaning):
    described, changed = InputFormat(in_cases(text)), 0
    for seed in range(20):
        before = described.generate(Source(str(seed)), 6)
        wanted = list(map(meaning, cases_of(described, before)))
        for after in related(described, name, before):
            assert list(map(meaning, cases_of(described, after))) == wanted
            changed += after != before
    assert changed > 8


PATH = "n  in 2..9\nrepeat n-1\n    u v  as tree on n\ns t k  with 1 <= s < t <= n, k in 1..n"


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("relabel", "4\n2 1\n1 3\n3 4\n2 4 2\n"),
        ("relabel:also=k", "4\n2 1\n1 3\n3 4\n2 4 1\n"),
        ("relabel:keep=s", "4\n2 1\n1 3\n3 4\n1 4 2\n"),
        ("relabel:keep=1,n", "4\n1 3\n3 2\n2 4\n1 4 2\n"),
    ],
)
def test_relabelling_starts_with_one_swap_and_can_be_told_what_is_a_vertex(name, first):
    assert related(InputFormat(PATH), name, "4\n1 2\n2 3\n3 4\n1 4 2\n")[0] == first


def test_a_case_that_would_become_invalid_stays_while_the_others_change():
    text = "2\n1 4\nabcd\n1 4\n1 2\nab\n1 2\n"
    assert related(InputFormat(in_cases(GRID)), "transpose", text) == [
        "2\n1 4\nabcd\n1 4\n2 1\na\nb\n2 1\n"
    ]


@pytest.mark.parametrize(
    ("text", "name", "said"),
    [
        (GRID, "relabel", "no `as tree`.*allows transpose; shuffle:NAME .* for h, w, row$"),
        (GRID, "shuffle:r", "`r` is no array"),
        (GRID, "reverse", "say what to reverse"),
        (GRID + "b[w]  in 1..9", "transpose", "as long as one of its sides"),
        (PATH, "transpose", "no grid or matrix. This format allows relabel"),
        (PATH, "relabel:keep=z", "such as 1, n, k, s, t, u, v; not z"),
        (PATH, "relabel:s", "write relabel, relabel:keep"),
        ("n  in 1..9", "sort", "not built in.*only Python functions"),
    ],
)
def test_a_name_that_does_not_suit_the_format_is_told_what_would(text, name, said):
    with pytest.raises(InputError, match=said):
        related(InputFormat(text), name, "")


@pytest.mark.parametrize("text", [COLOURED_TREE, in_cases(GRID), QUERIES])
def test_an_input_is_written_back_from_its_values(text):
    described = InputFormat(text)
    for seed in range(10):
        ours, theirs = (described.generate(Source(f"{seed}{side}"), 5) for side in "ab")
        assert described.edited(ours, **described.validate(theirs)) == theirs


def test_a_count_follows_its_list_and_an_edit_must_be_valid():
    described = InputFormat(in_cases("n  in 1..3\na[n]  in 1..9"))
    assert described.edited("1\n1\n5\n", a=[[1, 2], [3]], n=[2, 1]) == "2\n2\n1 2\n1\n3\n"
    assert described.edited("1\n1\n5\n", a=[[5, 6]]) == "1\n2\n5 6\n"
    with pytest.raises(InvalidInput):
        described.edited("1\n1\n5\n", a=[[10]])
    with pytest.raises(ValueError, match="a needs a list for each"):
        described.edited("1\n1\n5\n", a=[5])


@pytest.mark.parametrize("name", CHECKED)
def test_any_format_is_written_back_and_rearranged_to_valid_inputs(name):
    described = InputFormat(CHECKED[name][0])
    for seed in range(3):
        text = described.generate(Source(str(seed)), 4)
        values = described.validate(text)
        assert described.edited(text) == text
        moves = [f"{kind}:{value}" for kind in ("shuffle", "reverse") for value in values]
        for move in ["relabel", "transpose", *moves]:
            with contextlib.suppress(InputError):  # The format has no such symmetry.
                for other in related(described, move, text):
                    assert described.edited(other) == other
                    assert move == "transpose" or len(other.split()) == len(text.split())
