import random
from textwrap import dedent

import pytest
from format_checks import CHECKED

from propjudge._examples.inference import infer_from_examples
from propjudge._formats import fitting
from propjudge._formats.api import InputFormat
from propjudge._formats.compiler import compile_format
from propjudge._formats.language.parser import parse
from propjudge._inputs.source import Source
from propjudge._model.errors import InputError


def infer(*examples):
    """Give the format without its comment. In an example, `|` stands for a line break."""
    texts = [example.replace("|", "\n") for example in examples]
    inference = infer_from_examples(texts)
    assert not inference.misfit
    block = parse(inference.text)
    compile_format(block)
    assert [fitting.misfit(block, text) for text in texts] == [None] * len(texts)
    return inference.text.partition("\n")[2]


def layout(*examples):
    """Give the lines of the format without their rules, with `>` for each indent."""
    lines = infer(*examples).replace("    ", ">").splitlines()
    return "|".join(line.partition("  ")[0] for line in lines)


def lines(rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("examples", "expected"),
    [
        (["70 30"], "x y"),
        (["3|50 20 50"], "n|a[n]"),
        (["4|50 20 50", "2|70"], "n|a[n-1]"),
        (["3|50 20 50 9", "1|70 9"], "n|a[n+1]"),
        (["3|50 20 50 9 9 9"], "n|a[2*n]"),
        (["2 3|50 20 50 9 9 9", "4 1|9 9 8 9"], "n m|a[n*m]"),
        (["3 3|50 20 50|9 8 9"], "n m|a[n]|b[m]"),
        (["4 4|9 8 9 9|9 9 8 9|8 9 9 9|9 9 9 8"], "n m|repeat n|>a[m]"),
        (["3|50 20|50 9|9 9"], "n|repeat n|>x y"),
        (["3|2 50 20|0|3 9 9 8"], "n|repeat n|>k a[k]"),
        (["4|9|8 9|9 8 9|9 9 8 9"], "n|repeat n|>a[i]"),
        (["4|9 8 9|9 8|9", "2|8"], "n|repeat n-1|>a[n-i]"),
        (["4|1 50 20|2 70|3|2 70"], "q|repeat q|>one of|>>1 x y|>>2 z|>>3"),
        (["3|push 50|pop|push 20"], 'q|repeat q|>one of|>>"pop"|>>"push" x'),
        (["2|3|50 20 50|1|70"], "t|repeat t as cases|>n|>a[n]"),
        (["3|1|3|1 2|3 1|2|2 1"], "t|repeat t as cases|>n|>repeat n-1|>>u v"),
        (["3|abab|ba|aa|aaa|aba|ab"], "t|repeat t as cases|>s|>s2"),
        (["2||3|50 20 50||1|70"], "t|repeat t as cases|>blank line|>n|>a[n]"),
        (["3|50 20 50|1|70|2|9 9|0"], 'repeat until "0" as cases|>n|>a[n]'),
        (["3|50 20 50|1|70|2|9 9", "1|9"], "repeat until end as cases|>n|>a[n]"),
        (["50 20|70 90|50 90", "80 80"], "repeat until end|>x y"),
        (["x.o|...|oo.|...|x.x", "...|.x.|...|o.o|..."], "repeat 5|>s"),
        (["3  \r|50 20 50 \r||"], "n|a[n]"),
    ],
)
def test_the_simplest_layout_is_taken(examples, expected):
    assert layout(*examples) == expected


@pytest.mark.parametrize(
    ("examples", "rule"),
    [
        (["4|50 20 70 30"], "a[n]  in 20..70, distinct"),
        (["4|20 30 50 70"], "in 20..70, increasing"),
        (["4|70 30 30 20"], "in 20..70, nonincreasing"),
        (["4|2 4 1 3"], "as permutation\n"),
        (["4|2 0 1 3"], "as permutation from 0"),
        (["6|1 2 1 4 2"], "as parents, a <= i"),
        (["6|3 1 1 6 2"], "as parents\n"),
        (["5|2 5 2 1 4"], "in 1..n"),
        (["5|2 4 2 0 4"], "in 0..n-1"),
        (["4|1 2|3 1|3 4"], "u v  as tree on n\n"),
        (["4|1 2|3 1|3 0"], "as tree on n from 0"),
        (["4 4|1 2 70|2 3 50|3 1 70|4 3 90"], "u v as simple connected graph on n, w in 50..90"),
        (["5 3|1 2|2 3|3 1"], "as simple graph on n"),
        (["3 3|1 2|2 1|3 1"], "as simple directed graph on n"),
        (["4 4|2 1|2 3|1 3|3 4"], "directed acyclic graph on n"),
        (["5 3|70 80 70 80 70|2 5|3 3|2 5"], "l r  in 1..n, l <= r"),
        (["5 3|70 80 70 80 70|2 5|1 3|2 5"], "l r  in 1..n, l < r"),
        (["5 4|2 5|5 2|4 3|2 5"], "in 1..n, x != y"),
        (["5 4|70 80 70 80 70"], "k in 1..n"),
        (["9|11 13 15 17 19 21 23 25 11"], "in 11..25, odd"),
        (["2 3|.S#|#.."], 'length m\nsum of count(s, "S") = 1'),
        (["3 3|..#|#..|..."], "repeat n\n    s  of [#.], length m"),
        (["6|(()())"], "of [()], length n, balanced"),
        (["5|10110"], "of [01], length n"),
        (["1.50 2.125", "0.25 3.5"], "0.25..1.50, exactly 2 decimals, y in 2.125..3.5, 3 decimals"),
        (["9|1 -1 -1 1 1 1 -1 1 -1"], "in {-1, 1}"),
        (["8|20 50 20 70 30 20 60 40|30 50 90 80 30 20 70 90"], "a <= b"),
        (["L", "R"], "in {L, R}"),
        (["09:30", "12:05"], 'matching "[01][29][:][03][05]"'),
        (["123" * 2000], 'matching "[123][123]{0,5999}"'),
    ],
)
def test_what_all_examples_show_is_kept(examples, rule):
    assert rule in infer(*examples)


def test_a_structure_that_one_example_lacks_is_dropped():
    assert "increasing" in infer("3|20 30 50", "2|40 60")
    assert infer("3|20 30 50", "2|40 40", "2|60 20").endswith("a[n]  in 20..60\n")


def test_sizes_may_shrink_unless_the_examples_show_a_small_least_one():
    assert "n  in 1..7\n" in infer("7|9 9 9 9 9 9 9")
    assert "n  in 1..7\n" in infer("7|9 9 9 9 9 9 9", "6|9 9 9 9 9 9")
    assert "n  in 3..7\n" in infer("7|9 9 9 9 9 9 9", "3|9 9 9")
    assert "n  in 2..4\n" in infer("4|1 2|3 1|3 4")


def test_a_value_that_may_be_the_width_of_the_rows_does_not_change():
    assert "x in 2..2" in infer("4 2|50 20|70 90|50 90|20 20")


def test_values_far_below_a_size_keep_their_own_range():
    assert "a[n]  in 1..3\n" in infer(lines([[300], [1, 3, 2] * 100]))


def test_one_large_input_gives_a_format_that_can_shrink():
    rng, n = random.Random(1), 3000
    queries = [[rng.randint(1, 2), *sorted(rng.choices(range(1, n + 1), k=2))] for _ in range(n)]
    edges = [rng.sample([v, rng.randint(1, v - 1)], 2) for v in range(2, n + 1)]
    text = lines([[n, n], [-9, 9] * (n // 2), *edges, *queries])
    assert layout(text) == "n q|a[n]|repeat n-1|>u v|repeat q|>one of|>>1 l r|>>2 l2 r2"
    assert "n in 2..3000, q in 1..3000" in infer(text)


def test_the_outputs_of_a_generator_give_its_ranges():
    rng = random.Random(2)
    sizes = [rng.randint(2, 8) for _ in range(200)]
    texts = [lines([[n, rng.randint(1, n)], rng.choices(range(-5, 21), k=n)]) for n in sizes]
    assert infer(*texts) == dedent("""\
        n k  with n in 2..8, k in 1..n
        a[n]  in -5..20
    """)


@pytest.mark.parametrize(
    "name", ["trees", "weighted_graph", "directed_acyclic_graph", "parents", "orders", "brackets"]
)
def test_what_is_learnt_from_valid_inputs_generates_only_valid_ones(name):
    text, check = CHECKED[name]
    known = InputFormat(text)
    learnt = InputFormat(infer(*(known.generate(Source(k), 1 + k % 9) for k in range(60))))
    assert all(check(learnt.generate(Source(k), 2 + k % 9)) for k in range(40))


def test_many_cases_do_not_add_up_to_more_than_was_seen():
    cases = [[[n], [9] * n] for n in [5000, 1, 2, 3]]
    assert "sum of n <= 5006" in infer(lines([[4], *(line for case in cases for line in case)]))


def test_the_format_says_that_it_rests_on_examples():
    inference = infer_from_examples(["3\n5 6 5\n"])
    assert inference.text.startswith("# This format rests on examples alone.")
    assert inference.unread == ()


def test_a_line_whose_count_was_not_found_is_pointed_out():
    (doubt,) = infer_from_examples(["50\n7 8 7\n", "60\n7 8 7 9 9\n"]).unread
    assert "count `a`" in doubt


def test_a_misfit_names_the_example_and_the_line():
    ragged = lines([[2], [7, 8], [], *([50] * (1 + row % 7) for row in range(40))])
    inference = infer_from_examples(["3\n7 8 7\n", ragged], names=["a.in", "b.in"])
    assert inference.misfit.startswith("b.in: line 4")
    assert "a[n]" in inference.text


def test_an_alphabet_too_large_for_a_format_is_a_misfit():
    word = "".join(map(chr, range(0x4E00, 0x8000, 2)))
    assert "more than a format can say" in infer_from_examples([word]).misfit


def test_examples_without_a_value_are_refused():
    with pytest.raises(InputError, match="no example"):
        infer_from_examples(["", "\n"])


def test_whatever_is_inferred_from_random_tokens_accepts_them():
    rng = random.Random(3)
    tokens = [
        "0",
        "1",
        "1",
        "2",
        "2",
        "3",
        "4",
        "-1",
        "07",
        "1.5",
        "ab",
        "()",
        '"',
        "é",
        "#.",
        "\\",
    ]
    for _ in range(50):
        pool = rng.sample(tokens, rng.randint(1, 6))
        texts = [
            lines(rng.choices(pool, k=rng.randint(1, 3)) for _ in range(rng.randint(1, 4)))
            for _ in range(rng.randint(1, 2))
        ]
        if "no layout" not in infer_from_examples(texts).misfit:
            infer(*texts)
