"""What is said of the inputs near a counterexample is true, and a seed repeats it."""

import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from propjudge._shrinking.explaining.changes import changes_between
from support import SOLUTIONS, propjudge, result_of, write

slow = pytest.mark.slow

READ = "a, b, c = map(int, input().split())\n"
RIGHT = READ + "print(a + b + c)"
ARRAY = "n in 1..9\nx[n] in 1..9\n"
COUNT = "print(input())"


def options(wrong, format, right):
    reference = ("--ref", write(Path("ref.py"), right)) if right else ()
    described = "--input-format", write(Path("in.format"), format)
    return write(Path("sol.py"), wrong), *reference, *described, "--seed", 1, "--jobs", 1


def failure_of(*arguments, budget=120):
    result = result_of("stress", *arguments, "--shrink-budget", budget, status=1)
    return result["submissions"][0]["failure"]


def free_values(failure):
    return {(v["start"], v["end"]): v["tried"] for v in failure["explanation"]["free"]}


def output_of(program, text):
    run = subprocess.run([sys.executable, program], input=text, capture_output=True, text=True)
    return run.stdout


def test_the_value_that_matters_is_told_from_those_that_are_free_and_the_edit_loop_checks_both():
    format = "a b c in 1..1000\nwith c = 5\n"
    failure = failure_of(*options(READ + "print(a + b + c + (b >= 7))", format, RIGHT))
    passing = failure["explanation"]["passing"]
    assert (failure["input"], passing["input"], passing["output"]) == ("1 7 5\n", "1 6 5\n", "12\n")
    assert passing["changes"] == [{"old": [2, 3], "new": [2, 3]}]
    # No other value of `c` is valid, so it is not called free.
    assert free_values(failure) == {(0, 1): ["2", "101", "3", "11"]}

    def after_edit(condition):
        wrong = READ + f"print(a + b + c + ({condition}))"
        again = failure_of(*options(wrong, format, RIGHT))
        assert (again["input"], again["shrinking"]["runs"]) == ("1 7 5\n", 0)
        return again

    again = after_edit("b >= 6")
    assert again["explanation"]["passing"] is None and free_values(again) == free_values(failure)
    assert after_edit("b >= 6 and a < 100")["explanation"] is None


@slow
def test_a_value_is_not_free_if_another_fails_in_another_way():
    wrong = READ + "print(a + b + c + 1 // (a < 100))"
    failure = failure_of(*options(wrong, "a b c in 1..1000\n", RIGHT))
    assert failure["input"] == "1 1 1\n" and list(free_values(failure)) == [(2, 3), (4, 5)]
    assert failure["explanation"]["passing"] is None


@slow
@pytest.mark.parametrize(
    ("format", "wrong", "failing", "passing"),
    [
        (ARRAY, "print(min(2, int(input())))", "3\n1 1 1\n", "2\n1 1\n"),
        (ARRAY, "print(max(2, int(input())))", "1\n1\n", "2\n1 1\n"),
        (
            "n in 3..3\np[n] as permutation\n",
            "input(); print(3 + (input() == '1 2 3'))",
            "3\n1 2 3\n",
            "3\n2 1 3\n",
        ),
    ],
    ids=["shorter", "longer", "swapped"],
)
def test_where_no_value_is_a_cure_the_input_is_reshaped(format, wrong, failing, passing):
    failure = failure_of(*options(wrong, format, COUNT))
    assert (failure["input"], failure["explanation"]["passing"]["input"]) == (failing, passing)


@slow
def test_with_no_reference_the_terminal_claims_only_that_the_checks_hold():
    arguments = options("print(10 // (int(input()) - 1))", "n in 1..9\n", None)
    said = propjudge("stress", *arguments, "--shrink-budget", 120, status=1).stdout
    assert "It passes the checks if n is 2 instead of 1." in said
    assert "No answer was compared" in said


@slow
def test_an_input_to_which_a_broken_property_does_not_apply_is_not_said_to_keep_it():
    arguments = options("input(); print(input()[0])", "n in 1..9\nx[n] in 1..9, distinct\n", None)
    failure = failure_of(*arguments, "--property", "shuffle:x")
    assert failure["sizes"] == {"n": 2} and failure["explanation"]["free"]
    assert failure["explanation"]["passing"] is None


@slow
def test_edits_by_a_guessed_format_are_less_sure_than_the_generators_own_failure():
    generator = "import random, sys; random.seed(sys.argv[-1]); print(random.randint(1, 20))"
    failure = failure_of(
        write(Path("sol.py"), "print(min(int(input()), 4))"),
        *("--gen", write(Path("gen.py"), generator), "--ref", write(Path("ref.py"), COUNT)),
        *("--seed", 1, "--jobs", 1),
    )
    explanation = failure["explanation"]
    assert (failure["input"], explanation["passing"]["input"]) == ("5\n", "4\n")
    assert (failure["validity"], explanation["validity"]) == ("checked", "uncertain")


@slow
def test_on_a_bundled_problem_each_claim_holds_by_hand_and_a_seed_repeats_them():
    wrong = SOLUTIONS / "hotel/wrong_answer/no_backtracking.py"
    right = SOLUTIONS / "hotel/accepted/reference.py"
    arguments = wrong, "-p", "hotel", "--seed", 1, "--cases", 5000
    failure = failure_of(*arguments, "--jobs", 1, "--out", "one")
    text, passing = failure["input"], failure["explanation"]["passing"]["input"]
    assert output_of(wrong, passing) == output_of(right, passing) != ""
    free = free_values(failure)
    edits = [text[:a] + other + text[b:] for (a, b), tried in free.items() for other in tried]
    assert len(edits) >= 3 * len(free) > 0
    assert all(output_of(wrong, edit) != output_of(right, edit) for edit in edits)
    files = [write(Path(f"{n}.in"), each) for n, each in enumerate([passing, *edits])]
    propjudge("validate", *files, "-p", "hotel", status=0)
    again = failure_of(*arguments, "--jobs", 2, "--out", "two")
    assert again["explanation"] == failure["explanation"]


@slow
def test_a_value_that_the_budget_cut_short_is_not_called_free():
    failure = failure_of(*options("print(0)", "n in 40..40\nx[n] in 1..9\n", COUNT))
    explanation = failure["explanation"]
    assert not explanation["finished"] and explanation["runs"] <= 64
    assert {len(tried) for tried in free_values(failure).values()} == {4}


TOKENS = st.sampled_from(["1", "2", "10", "-3", "ab", "abc", "#.#", "..#"])
TEXTS = st.lists(st.lists(TOKENS, min_size=1, max_size=4), min_size=1, max_size=4).map(
    lambda lines: "".join(" ".join(line) + "\n" for line in lines)
)


@given(TEXTS, TEXTS)
def test_two_inputs_are_the_same_outside_their_marked_changes(old, new):
    changes = changes_between(old, new)

    def unmarked(text, slices):
        marked = {place for start, end in slices for place in range(start, end)}
        return [c for place, c in enumerate(text) if place not in marked and not c.isspace()]

    assert unmarked(old, [c.old for c in changes]) == unmarked(new, [c.new for c in changes])
    assert bool(changes) == (old != new)
