"""Shrinking by a format tries only valid inputs, and reaches the smallest."""

import random
from pathlib import Path

import pytest
from format_checks import CHECKED

from propjudge import InputFormat, Problem, Source, stress
from support import result_of, write


@pytest.mark.parametrize("name", CHECKED)
def test_every_input_that_the_search_and_the_shrinker_try_is_valid(name):
    text, check = CHECKED[name]
    described, log = InputFormat(text), Path("seen.log").absolute()
    samples = sorted((described.generate(Source(seed), 14) for seed in range(8)), key=len)

    def reference(text):
        with log.open("a") as file:
            file.write(text + "\0")
        return "ok\n"

    # It fails on long inputs only, so that shrinking has to try every kind of edit.
    least = len(samples[-1]) * 2 // 3
    wrong = write(Path("wrong.py"), f"print('ok' if len(open(0).read()) < {least} else 'no')")
    problem = Problem(
        name="logged", input_format=described, reference=reference, edge_cases=samples[-1:]
    )
    result = stress(wrong, problem, seed=1, jobs=1, shrink_budget=0.5)
    seen = set(log.read_text().split("\0")[:-1])
    assert [text for text in seen if not check(text)] == []
    assert result.submissions[0].failure.input in seen and len(seen) > 1


def shrunk(wrong, hack, described=None):
    write(Path("wrong.py"), f"t = open(0).read().split()\nprint('no' if {wrong} else 'ok')")
    write(Path("ref.py"), "print('ok')")
    Path("hack.txt").write_text("".join(" ".join(map(str, line)) + "\n" for line in hack))
    options = ["--input-format", write(Path("in.format"), described)] if described else []
    result = result_of(
        "shrink",
        "wrong.py",
        "hack.txt",
        "--ref",
        "ref.py",
        *options,
        "--shrink-budget",
        120,
        status=1,
    )
    return result["submissions"][0]["failure"]


def test_a_tree_is_contracted_and_renumbered_with_nothing_but_the_input():
    rng = random.Random(1)
    label = [0, *rng.sample(range(1, 3001), 3000)]
    edges = [(label[child // 2 if child < 2999 else 77], label[child]) for child in range(2, 3001)]
    failure = shrunk("max(__import__('collections').Counter(t[1:]).values()) > 4", [[3000], *edges])
    count, *ends = failure["input"].split()
    assert count == "6" and set(ends) == set("123456") and len(ends) == 10
    assert failure["validity"] == "uncertain" and "examples alone" in failure["unread"][0]


def test_labels_follow_the_positions_that_they_name():
    values = [1] * 400
    values[250] = 9
    queries = [[3, 40], [200, 300], [1, 7]]
    asks_about_nine = "any('9' in t[1 + int(l) : 2 + int(r)] for l, r in zip(t[2 + int(t[0]) :: 2], t[3 + int(t[0]) :: 2]))"
    described = "n q in 1..1000\na[n] in 1..9\nrepeat q\n  l r with 1 <= l <= r <= n"
    failure = shrunk(asks_about_nine, [[400, 3], values, *queries], described)
    assert (failure["input"], failure["validity"]) == ("1 1\n9\n1 1\n", "checked")
    assert failure["sizes"] == {"n": 1, "q": 1}


def test_related_values_are_lowered_together():
    failure = shrunk(
        "t[0] == t[2] and int(t[1]) == int(t[0]) + 1",
        [[738_291, 738_292, 738_291]],
        "a b c in 1..10^9",
    )
    assert failure["input"] == "1 2 1\n"


def test_a_grid_loses_rows_and_columns_and_keeps_its_one_start():
    rows = [["." * 30] for _ in range(30)]
    rows[20] = ["." * 11 + "S#" + "." * 17]
    described = 'h w in 1..50\nrepeat h\n  row of [.#S], length w\nsum of count(row, "S") = 1'
    assert (
        shrunk("any('S#' in row for row in t)", [[30, 30], *rows], described)["input"]
        == "1 2\nS#\n"
    )


def test_a_label_beside_the_word_that_bounds_it_does_not_take_its_case_away():
    described = "t in 1..9\nrepeat t as cases\n  s of [ab], length 1..9\n  k in 1..len(s)"
    hack = [[2], ["aaab"], [4], ["baaa"], [1]]
    assert shrunk("t[0] == '2' and 'b' in t[3]", hack, described)["input"] == "2\na\n1\nb\n1\n"
