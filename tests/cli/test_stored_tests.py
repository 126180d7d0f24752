"""`--tests` and `--samples` read tests wherever people and their tools keep them."""

import hashlib
import json
from pathlib import Path

import pytest

from support import propjudge, result_of, write

DOUBLES = "print(2 * int(input()))"
LAYOUTS = {
    "oj": ("test/sample-{}.in", "test/sample-{}.out"),
    "CP Editor": ("a_{}.in", "a_{}.ans"),
    "Polygon": ("tests/0{}", "tests/0{}.a"),
    "AtCoder": ("in/random_{}.txt", "out/random_{}.txt"),
    "AtCoder with extensions": ("in/{}.in", "out/{}.out"),
    "HackerRank": ("input/input0{}.txt", "output/output0{}.txt"),
    "cf-tool": ("in{}.txt", "ans{}.txt"),
    "by hand": ("in{}.txt", "out{}.txt"),
    "no extension": ("in{}", "ans{}"),
    "a folder each": ("{}/input.txt", "{}/output.txt"),
}


def save(input, answer, numbers=(1, 2), factor=2):
    for number in numbers:
        write(Path(input.format(number)), f"{number}\n")
        write(Path(answer.format(number)), f"{factor * number}\n")


def save_cph(source, tests, **fields):
    hashed = hashlib.md5(str(Path(source).absolute()).encode()).hexdigest()
    pairs = [{"id": n, "input": str(n), "output": str(answer)} for n, answer in tests]
    return write(Path(f".cph/.{source}_{hashed}.prob"), json.dumps({"tests": pairs, **fields}))


def verdicts(*arguments):
    return [test["verdict"] for test in result_of("test", *arguments)["submissions"][0]["tests"]]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_read_and_its_failure_is_replayed(layout):
    save(*LAYOUTS[layout])
    write(Path("a.py"), "print(int(input()) + 1)")
    for _ in range(2):  # The first run's failure then lies in the folder too.
        (found,) = result_of("test", "a.py", "--tests", ".")["submissions"]
        assert [test["verdict"] for test in found["tests"]] == ["AC", "WA"]
    assert "expected '4'" in propjudge(*found["failure"]["replay"].split()[1:], status=1).stdout
    assert result_of("infer", "--samples", ".")["samples"] == 2


def test_cph_keeps_tests_limits_and_file_names():
    write(Path("a.py"), "print(2 * int(open('x.in').read()), file=open('x.out', 'w'))")
    streams = {"input": {"type": "file", "fileName": "x.in"}, "output": {"fileName": "x.out"}}
    save_cph("a.py", [(1, 2), (2, 5)], timeLimit=1500, memoryLimit=128, **streams)
    save_cph("b.py", [(1, 0)])
    result = result_of("test", "a.py", "--tests", ".")
    (found,) = result["submissions"]
    assert [test["verdict"] for test in found["tests"]] == ["AC", "WA"]
    assert (result["limits"]["time"], result["limits"]["memory"]) == (1.5, 128)
    assert "expected '5', got '4'" in propjudge(*found["failure"]["replay"].split()[1:]).stdout
    assert result_of("test", "a.py", "--tests", ".cph", "--time-limit", 3)["limits"]["time"] == 3
    assert verdicts("a.py", "--samples", ".") == ["AC", "WA"]
    write(Path("c.py"), DOUBLES)
    assert "several problems" in propjudge("test", "c.py", "--tests", ".", status=2).stderr


@pytest.mark.parametrize(
    ("text", "said"),
    [('{"tests": [], "interactive": true}', "interactive"), ('{"tests": 3}', "as cph saves it")],
)
def test_a_cph_file_that_cannot_be_used_says_why(text, said):
    write(Path("a.py"), DOUBLES)
    write(Path(".cph/.a.py_00.prob"), text)
    assert said in propjudge("test", "a.py", "--tests", ".", status=2).stderr


@pytest.mark.parametrize(
    ("source", "input", "answer"),
    [
        ("{}.py", "{}_{{}}.in", "{}_{{}}.ans"),
        ("{}/main.py", "{}/tests/{{}}.in", "{}/tests/{{}}.out"),
        ("{}/main.py", "{}/in{{}}.txt", "{}/ans{{}}.txt"),
    ],
    ids=["CP Editor", "acc", "cf-tool"],
)
def test_problems_that_share_a_folder_are_told_apart(source, input, answer):
    for name, factor in (("A", 2), ("B", 3)):
        write(Path(source.format(name)), f"print({factor} * int(input()))")
        save(input.format(name), answer.format(name), factor=factor)
    assert verdicts(source.format("A"), "--tests", ".") == ["AC", "AC"]
    assert verdicts(source.format("B"), "--samples", ".") == ["AC", "AC"]
    refused = propjudge("test", write(Path("brute.py"), DOUBLES), "--tests", ".", status=2)
    assert "several problems (A, B)" in refused.stderr


def test_a_problem_without_tests_does_not_get_its_neighbours():
    save("A_{}.in", "A_{}.ans")
    for name in ("A.py", "B.py", "brute.py"):
        write(Path(name), DOUBLES)
    assert "none for B" in propjudge("test", "B.py", "--tests", ".", status=2).stderr
    assert verdicts("brute.py", "--tests", ".") == ["AC", "AC"]


def test_the_families_of_one_suite_are_not_taken_for_problems():
    for family in ("small", "large"):
        save(f"t/{family}_{{}}.in", f"t/{family}_{{}}.ans")
        write(Path(f"t/{family}.py"), "import random; print(random.randint(1, 9))")
        save(f"t/{family}/{{}}.in", f"t/{family}/{{}}.ans", [1])
        write(Path(f"t/{family}/check.py"), "assert input()")
    assert verdicts(write(Path("a.py"), DOUBLES), "--tests", "t") == ["AC"] * 6


def test_what_is_ambiguous_is_said():
    write(Path("a.py"), DOUBLES)
    save("t/in{}.txt", "t/ans{}.txt")
    write(Path("t/out1.txt"), "an old output")
    save("t/input.txt", "t/output.txt", [9], factor=0)
    differ, layouts = result_of("test", "a.py", "--tests", "t", status=0)["warnings"]
    assert "t/ans1.txt and t/out1.txt differ" in differ
    assert "several layouts" in layouts and "input.txt" in layouts
    write(Path("empty/notes.txt"), "")
    assert "in1.txt with ans1.txt" in propjudge("test", "a.py", "--tests", "empty", status=2).stderr
