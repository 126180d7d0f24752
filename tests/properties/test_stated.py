"""The user states a property, by its name or as a function."""

import random
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import propjudge as api
from propjudge._formats.api import InferredFormat
from propjudge._model.trust import FROM_EXAMPLES
from support import ROOT, propjudge, result_of, write

FORMAT = "n  in 1..6\na[n]  in 1..9\n"
MANUAL = (ROOT / "docs/properties.md").read_text()


def program(answer, name="a.py"):
    return write(Path(name), f"input(); a = list(map(int, input().split())); print({answer})")


def stressed(answer, *properties, **options):
    options = {"seed": 1, "cases": 30, "jobs": 1, "shrink_budget": 0} | options
    options.setdefault("input_format", api.InputFormat(FORMAT))
    return api.stress(program(answer), properties=properties, **options).submissions[0]


def one_more(input, run):
    """One more number never lowers the greatest."""
    more = input.edited(a=[*input["a"], random.randint(1, 9)])
    assert int(run(more, "With one more")) >= int(run(input))


def shown(submission):
    return [(run.label, run.input, run.output) for run in submission.failure.broken_property.runs]


@pytest.mark.slow
def test_the_manuals_example_finds_the_bug_with_no_reference():
    shutil.copytree(ROOT / "examples", "examples")
    commands = [shlex.split(line)[1:] for line in re.findall(r"^propjudge .*", MANUAL, re.M)]
    options = ("--seed", 1, "--jobs", 1, "--budget", 200)
    said = propjudge(*commands[0], *options, "--shrink-budget", 200, status=1).stdout
    for paragraph in re.search(r"```\nWA .*?\n(.*?)```", MANUAL, re.S)[1].split("\n\n"):
        assert paragraph in said
    replay = shlex.split(said.partition("Replay\n")[2].splitlines()[0])
    assert "it breaks shuffle:m" in propjudge(*replay[1:], status=1).stdout

    shutil.rmtree("propjudge-out")
    propjudge(*commands[1], *options, "--shrink-budget", 0, status=1)
    right = [word.replace("wrong", "right") for word in commands[1]]
    found = result_of(*right, "--property=relabel", "--cases", 30, "--max-size", 9, status=0)
    held = {check["name"] for check in found["submissions"][0]["checks"] if check["inputs"]}
    assert {"relabel", "new_road", "same_both_ways"} <= held


def test_the_manuals_function_is_the_examples():
    function = re.search(r"def new_road.*?(?=```)", MANUAL, re.S)[0]
    assert function in (ROOT / "examples/toll_roads/properties.py").read_text()


@pytest.mark.slow
def test_the_manuals_given_test_passes_the_right_program_and_fails_the_wrong_one():
    shutil.copytree(ROOT / "examples", "examples")
    test = re.findall(r"```python\n(.*?)```", MANUAL, re.S)[-1]
    slow = write(Path("slow.py"), "import time; time.sleep(0.3); print(1 // int(input()))")
    more = f"""

@hypothesis.settings(max_examples=2)
@given(n=hypothesis.strategies.integers(1, 9))
def test_no_deadline(run_submission, n):
    assert int(run_submission("{slow}", str(n))) == 1 // n

def test_crash(run_submission):
    run_submission("{slow}", "0")
"""
    write(Path("test_right.py"), f"import hypothesis.strategies\n{test}{more}")
    seeded = "from hypothesis import given, seed, settings, Phase"
    wrong = test.replace("right.py", "wrong.py").replace("from hypothesis import given", seeded)
    decorators = "@seed(1)\n@settings(max_examples=500, phases=[Phase.generate])\n@given"
    write(Path("test_wrong.py"), wrong.replace("@given", decorators))
    command = [sys.executable, "-m", "pytest", "-q", "-rf", "test_right.py", "test_wrong.py"]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    assert "2 failed, 2 passed" in said and "FAILED test_wrong.py" in said
    assert "slow.py: Run-time error: it exited with status 1: ZeroDivisionError" in said


@pytest.mark.slow
def test_the_inputs_shrink_together_to_one_swap():
    found = stressed("max(a[:3])", "shuffle:a", shrink_budget=100, cases=300)
    first, second = shown(found)
    assert found.verdict == "WA" and found.failure.broken_property.name == "shuffle:a"
    assert sorted(first[1].split()) == ["1", "1", "1", "2", "4"] == sorted(second[1].split())
    assert re.fullmatch("With positions . and 4 swapped in a", second[0])
    assert {first[2], second[2]} == {"1\n", "2\n"}
    assert "rests on the claim" in " ".join(found.notes)


@pytest.mark.slow
def test_a_function_that_chooses_at_random_shrinks_too():
    found = stressed("a[-1]", one_more, shrink_budget=100)
    assert shown(found) == [("Input", "1\n2\n", "2\n"), ("With one more", "2\n2 1\n", "1\n")]
    assert "it breaks one_more: assert 1 >= 2 (test_stated.py, line" in found.failure.message


def test_no_replay_is_offered_for_a_property_that_no_command_can_name():
    failure = stressed("a[-1]", one_more, out="out").failure
    assert Path(failure.input_file).is_file() and failure.replay is None


def test_a_right_program_passes_and_each_property_is_counted():
    found = stressed("max(a)", one_more, "reverse:a", ref=program("max(a)", "ref.py"))
    checks = {check.name: check for check in found.checks}
    assert found.verdict == "AC" and 0 < checks["reverse:a"].inputs < checks["reference"].inputs
    assert checks["one_more"].description == "One more number never lowers the greatest"


def test_a_property_that_the_reference_breaks_is_a_judge_error():
    found = stressed("a[0]", "reverse:a", ref=program("a[0]", "ref.py"))
    assert found.verdict is None and "the reference breaks reverse:a too" in found.error


def test_a_property_that_the_samples_break_is_a_judge_error():
    problem = api.Problem(
        name="first", samples=[("2\n1 2\n", "1\n"), ("2\n2 1\n", "2\n")], properties=["reverse:a"]
    )
    assert "the samples' answers break reverse:a too" in stressed("a[0]", problem=problem).error


@pytest.mark.parametrize(
    ("line", "answer", "reading"),
    [
        ("c d  in 1..n", "{*a} in edges", "relabel:also=d"),
        ("c x  in 1..n", "a[1] * sum(a[0] in edge for edge in edges)", "relabel:keep=x"),
        ("f[n]  as permutation", "sum({*e} in edges for e in enumerate(a, 1))", "relabel:also=f"),
        ("c d  in 1..n", "{1, a[0]} in edges", None),
    ],
)
@pytest.mark.slow
def test_relabel_blames_only_a_program_that_breaks_each_reading_of_it(line, answer, reading):
    described = api.InputFormat(f"n  in 3..6\n{line}\nrepeat n-1\n    u v  as tree on n")
    read = "_, a, *edges = [[*map(int, line.split())] for line in open(0)]"
    source = write(Path("a.py"), f"{read}; edges = [*map(set, edges)]; print({answer})")
    options = {"seed": 1, "cases": 30, "jobs": 1, "shrink_budget": 0, "properties": "relabel"}
    (found,) = api.stress(source, input_format=described, **options).submissions
    if reading:
        assert found.verdict == "AC" and reading in {check.name for check in found.checks}
    else:
        assert found.verdict == "WA" and "relabel:keep=1,n" in " ".join(found.notes)


def test_a_crash_on_a_related_input_is_that_verdict_on_that_input():
    write(Path("gen.py"), "print('2\\n1 2')")
    found = stressed("1 // (a[0] - 2)", "reverse:a", gen="gen.py", cases=2)
    assert (found.verdict, found.failure.input) == ("RTE", "2\n2 1\n")
    assert found.failure.broken_property is None


def test_an_input_that_a_guessed_format_rearranged_is_uncertain():
    write(Path("gen.py"), "print('2\\n1 2')")
    guessed = InferredFormat(FORMAT, FROM_EXAMPLES)
    found = stressed("a[0]", "reverse:a", gen="gen.py", input_format=guessed)
    assert found.failure.validity == "uncertain"


def test_a_property_that_never_applies_is_not_passed():
    write(Path("gen.py"), "print('2\\n1 2')")
    write(Path("sorted.py"), "input(); a = input().split(); exit(a != sorted(a))")
    found = stressed("a[0]", "reverse:a", gen="gen.py", validator="sorted.py", cases=2)
    assert found.verdict is None
    assert "reverse:a applied to no input: reversing a gave no other valid input" in found.error


@pytest.mark.parametrize(
    ("function", "verdict", "said"),
    [
        (lambda input, run: f"it printed {run(input)}", "WA", "it printed x"),
        (lambda input, run: run(input) == "y", "WA", "it returned False"),
        (lambda input, run: int(run(input)) > 0, "WA", "cannot be read: 'x' is not an integer"),
        (lambda input, run: run(input).split()[1], None, "crashed: IndexError"),
        (lambda input, run: run(input) < run(input), None, "convert it with int()"),
        (lambda input, run: input["b"], None, "no value is called 'b'; there are n, a"),
        (lambda input, run: False, None, "fails before it runs anything"),
        (lambda input, run: run(input.edited(a=[0])) == "", None, "related input was invalid"),
    ],
)
def test_a_fault_of_the_function_is_told_from_one_of_the_submission(function, verdict, said):
    found = stressed("'x'", function, cases=2)
    assert found.verdict == verdict
    assert said in (found.failure.message if verdict else found.error)


def test_a_crash_on_the_submissions_output_alone_is_its_fault():
    def same_sum(input, run):
        first, _ = run(input.edited(a=[9, 9, 9, 9, 9, 8])).split()
        assert first == "9"

    found = stressed(
        "*a[:2 if len(a) < 6 else 1]", same_sum, ref=program("*a[:2]", "ref.py"), cases=1
    )
    assert "an output cannot be read, though the reference's can" in found.failure.message


def test_an_interactive_problem_is_refused():
    with pytest.raises(api.InputError, match="interactive or multi-pass problem cannot have one"):
        stressed("0", "reverse:a", interactor=program("0", "interactor.py"))


SAME_TWICE = """
    def doubled(input, run):
        assert int(run(input.edited(a=input["a"] * 2))) == FACTOR * int(run(input))
    FACTOR = 1
"""


@pytest.mark.slow
def test_a_file_is_remembered_only_when_asked_and_resuming_notices_its_edits():
    write(Path("input.format"), FORMAT)
    file = write(Path("mine.py"), SAME_TWICE)
    words = ("stress", program("max(a)"), "--input-format", "input.format", "--cases", 9)
    write(Path("propjudge.toml"), 'property = ["shuffle:a", "mine.py:doubled"]')
    assert "would run code outside the sandbox" in propjudge(*words, status=2).stderr
    propjudge(*words, "--property", "mine.py:doubled", "--remember", status=0)
    propjudge(*words, "--resume", status=0)
    file.write_text(file.read_text().replace("= 1", "= 2"))
    assert (
        "it breaks doubled: `assert int(run("
        in propjudge(*words, "--resume", "--shrink-budget", 0, status=1).stdout
    )


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("mine.py:tripled", "has no function 'tripled'; its properties are doubled"),
        ("a.py", "states no property"),
        ("missing.py", "cannot read"),
        ("relabel", "it needs an input format"),
    ],
)
def test_a_property_that_cannot_be_loaded_gets_its_cause(name, said):
    write(Path("mine.py"), SAME_TWICE)
    with pytest.raises(api.InputError, match=said):
        api.stress(write(Path("a.py"), "pass"), gen="a.py", properties=name)
