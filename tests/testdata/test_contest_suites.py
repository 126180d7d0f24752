"""A generated suite reaches the largest sizes in every shape, and fills every subtask."""

import json
from collections import Counter
from pathlib import Path

import pytest

from propjudge import InputFormat
from propjudge._inputs.shapes import ShapedSource
from propjudge.generators import array, tree
from support import ROOT, propjudge, result_of, write

TREES = """
    from propjudge import Problem, Subtask
    from propjudge.generators import line, lines, tree

    def generate(source, size):
        return line(size) + lines(tree(source, size))

    def measure(text):
        return {"n": int(text.split()[0])}

    def is_path(text):
        '''The tree is a path.'''
        ends = text.split()[1:]
        return all(ends.count(end) <= 2 for end in ends[:40]) and len(set(ends[:40])) > 10

    problem = Problem(
        name="p", generators=generate, max_size=2000, measure=measure, limits={"n": (1, 2000)},
        subtasks=SUBTASKS,
    )
"""


def numbers(name):
    return list(map(int, Path("suite", f"{name}.in").read_text().split()))


def manifest():
    return json.loads(Path("suite/manifest.json").read_text())["tests"]


def in_subtask(name):
    return [numbers(test["name"]) for test in manifest() if name in test["subtasks"]]


def most_degree(tree_numbers):
    return max(Counter(tree_numbers[1:]).values(), default=0)


def test_a_shaped_source_takes_each_named_choice_in_turn():
    def shapes(turn):
        source = ShapedSource(turn, turn)
        tree(source, 9), array(source, 9, 1, 9)
        for _ in range(9):
            source.choice(("add", "remove"))
        return source.shapes

    seen = {shape for turn in range(7) for shape in shapes(turn)}
    assert {"path", "star", "broom", "sorted", "reversed", "top"} <= seen and "add" not in seen


@pytest.mark.parametrize("rule", ["v = u+1", "u = 1", "u = v/2"])
def test_a_format_makes_the_one_tree_that_a_rule_allows(rule):
    described = InputFormat(f"n  in 60..99\nrepeat n-1\n    u v  as tree on n\n{rule}")
    assert described.validate(described.generate(ShapedSource(0, None), 99))["n"] >= 60


@pytest.mark.slow
def test_a_third_of_a_suite_is_large_and_has_every_shape_of_tree():
    write(Path("p.py"), TREES.replace("SUBTASKS", "[]"))
    suite = result_of("generate", "-p", "p.py", "--out", "suite", "--seed", 2, status=0)["suite"]
    tests = [numbers(test["name"]) for test in manifest()]
    large = [test for test in tests if test[0] >= 1600]
    assert len(tests) == 30 and len(large) == sum(t["large"] for t in suite["tests"]) >= 10
    assert {2, 3, 1001, 1999} <= {most_degree(test) for test in large if test[0] == 2000}
    assert sum(test[0] <= 12 for test in tests) >= 5


@pytest.mark.slow
def test_a_third_is_large_where_a_program_chooses_its_own_sizes():
    write(Path("gen.py"), "import random; n = random.randint(1, 500); print(n, *range(n))")
    propjudge("generate", "--gen", "gen.py", "--out", "suite", "--count", 90, status=0)
    assert sum(numbers(test["name"])[0] >= 390 for test in manifest()) >= 30


@pytest.mark.slow
def test_a_plugins_generator_fills_each_subtask_up_to_its_own_limit():
    subtasks = '[Subtask(10, "n <= 77"), Subtask(20, "n*n <= 10^5"), Subtask(70, where=is_path)]'
    write(Path("p.py"), TREES.replace("SUBTASKS", subtasks))
    done = propjudge("generate", "-p", "p.py", "--out", "suite", status=0)
    assert len(manifest()) == 45 and all(test["subtasks"] for test in manifest())
    sizes = [max(test[0] for test in in_subtask(f"subtask{n}")) for n in (1, 2, 3)]
    assert sizes == [77, 316, 2000]
    assert len({most_degree(test) for test in in_subtask("subtask1") if test[0] == 77}) >= 3
    assert "[3] subtask3, 70 points" in done.stdout and "The tree is a path." in done.stdout
    assert "The tree is a path." in Path("suite/report.html").read_text()


@pytest.mark.slow
def test_each_wrong_solution_is_broken_in_every_subtask_where_it_can_be():
    plugin = """
        from pathlib import Path
        from propjudge import InputFormat, Problem

        problem = Problem(
            name="sum",
            reference=lambda text: str(sum(map(int, text.split()[1:]))),
            solutions=Path("solutions"),
            input_format=InputFormat('''
        n  in 1..900
        a[n]  in 1..10^6
        subtask "short" 20 points  with n <= 30
        subtask "low" 30 points  with a <= 9
        subtask "all" 50 points
        '''),
        )
    """
    write(Path("p.py"), plugin)
    read = "input(); a = list(map(int, input().split()))\n"
    write(Path("solutions/partially_accepted/short.py"), read + "print(sum(a[:30]))")
    write(Path("solutions/partially_accepted/low.py"), read + "print(sum(x % 10 for x in a))")
    write(Path("solutions/wrong_answer/rare.py"), read + "print(sum(a) + (a[-2:] == [3, 1]))")
    suite = result_of("generate", "-p", "p.py", "--out", "suite", status=0)["suite"]
    assert {each["name"]: each["passed_by"] for each in suite["subtasks"]} == {
        "short": ["partially_accepted/short.py"],
        "low": ["partially_accepted/low.py"],
        "all": [],
    }
    for name in ("short", "low"):
        assert [3, 1] in [test[-2:] for test in in_subtask(name)]
    assert [30, *[10**6] * 30] in in_subtask("short") and [900, *[9] * 900] in in_subtask("low")
    assert all(test[0] <= 30 for test in in_subtask("short"))


@pytest.mark.slow
def test_a_subtask_may_add_a_structure_and_the_suite_is_the_same_with_any_jobs():
    text = """
        n m  with n in 2..60, m in 1..200
        repeat m
            u v  in 1..n
        subtask "tree" 40 points  with m = n-1, u v as tree on n
        subtask 60 points
    """
    write(Path("f"), text)
    made = []
    for jobs in (1, 3):
        options = ("--jobs", jobs, "--out", "suite", "--force")
        propjudge("generate", "--input-format", "f", *options, status=0)
        made.append([numbers(test["name"]) for test in manifest()])
    assert made[0] == made[1]
    assert {2, 59} <= {most_degree(test[1:]) for test in in_subtask("tree") if test[0] == 60}


@pytest.mark.slow
def test_a_subtask_that_no_input_meets_is_an_error_and_nothing_is_written():
    write(Path("f"), "n  in 1..9\nsubtask 5 points  with n*n % 10 = 7\n")
    done = propjudge("generate", "--input-format", "f", "--out", "suite", status=2)
    assert "no input for subtask1 (n*n%10 = 7)" in done.stderr
    assert not Path("suite").exists()


@pytest.mark.slow
def test_an_interactive_problem_gets_a_suite_with_mutants():
    right = """
        low, high = 1, int(input())
        while low < high:
            middle = (low + high) // 2
            print("?", middle, flush=True)
            low, high = (low, middle) if input() == "bad" else (middle + 1, high)
        print("!", low)
    """
    write(Path("right.py"), right)
    write(Path("wrong.py"), "input(); print('!', 1)")
    write(Path("f"), "n k  with n in 1..1000, k in 1..n")
    interactor = ROOT / "examples/first_bad/interactor.py"
    problem = ("--input-format", "f", "--interactor", interactor, "--ref", "right.py")
    options = ("--against", "wrong.py", "--count", 6, "--out", "suite")
    suite = result_of("generate", *problem, *options, status=0)["suite"]
    assert "WA" in suite["solutions"][0]["verdicts"].values()
    assert len(suite["surviving_mutants"]) < suite["mutants"] / 2
    assert sum(numbers(test["name"])[0] >= 800 for test in manifest()) >= 2
    propjudge("test", "right.py", *problem, "--tests", "suite", status=0)


@pytest.mark.slow
def test_a_multi_pass_problem_gets_a_suite():
    checker = """
        import sys
        _, given, _, feedback = sys.argv[:4]
        stage, *values = open(given).read().split()
        said = sys.stdin.read().split()
        if stage == "1" and len(said) == 1:
            open(feedback + "/secret", "w").write(values[0])
            open(feedback + "/nextpass.in", "w").write(f"2 {said[0]}\\n")
            sys.exit(42)
        sys.exit(42 if stage == "2" and said == [open(feedback + "/secret").read()] else 43)
    """
    write(Path("check.py"), checker)
    write(Path("right.py"), "s, x = map(int, input().split()); print(-x)")
    write(Path("wrong.py"), "s, x = map(int, input().split()); print(x % 90)")
    write(Path("f"), "1 x  in 1..99")
    problem = ("--input-format", "f", "--checker", "check.py", "--passes", 2, "--ref", "right.py")
    options = ("--against", "wrong.py", "--count", 4, "--out", "suite")
    suite = result_of("generate", *problem, *options, status=0)["suite"]
    assert "WA" in suite["solutions"][0]["verdicts"].values() and suite["mutants"]
    propjudge("test", "right.py", *problem, "--tests", "suite", status=0)


def test_validate_takes_the_validator_arguments_of_a_tests_own_group():
    write(Path("p/problem.yaml"), "name: P\n")
    validator = "import sys; sys.exit(42 if int(input()) <= int(sys.argv[1]) else 43)"
    write(Path("p/input_validators/v.py"), validator)
    write(Path("p/data/secret/wide/1.in"), "50\n")
    for group, limit in (("narrow", 10), ("wide", 100)):
        write(Path(f"p/data/secret/{group}/testdata.yaml"), f'input_validator_flags: "{limit}"')
        write(Path(f"p/data/secret/{group}/1.ans"), "50\n")
    Path("p/data/secret/narrow/1.in").symlink_to("../wide/1.in")
    found = result_of("validate", "p/data/secret", "-p", "p", status=1)["inputs"]
    assert [(Path(each["path"]).parent.name, each["valid"]) for each in found] == [
        ("narrow", False),
        ("wide", True),
    ]
