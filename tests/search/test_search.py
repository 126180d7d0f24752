import time
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import strategies as st

import propjudge as api
from propjudge._inputs import strategies
from propjudge._search import plan
from propjudge._session import plugins
from support import SOLUTIONS, doubling_scripts, need, propjudge, result_of, write

BUNDLED = sorted(
    path.relative_to(SOLUTIONS) for path in SOLUTIONS.glob("*/*/*.*") if "__" not in str(path)
)
FOLDERS = {
    "accepted": "AC",
    "wrong_answer": "WA",
    "run_time_error": "RTE",
    "time_limit_exceeded": "TLE",
}


@pytest.mark.parametrize("solution", BUNDLED, ids=str)
@pytest.mark.slow
def test_the_search_gives_each_bundled_solution_its_folders_verdict(solution):
    name, folder, _ = solution.parts
    if solution.suffix == ".cpp":
        need("g++")
    problem, cases = plugins.by_name(name)[0], 500
    if folder != "accepted":  # Many fail on a fixed input, which would leave the search untested.
        problem, cases = replace(problem, samples=(), edge_cases=()), 20_000
    (found,) = api.stress(
        SOLUTIONS / solution, problem, seed=1, cases=cases, shrink_budget=0
    ).submissions
    assert found.verdict == FOLDERS[folder]
    assert folder == "accepted" or found.failure.origin in problem.generators


def test_a_pass_stops_by_itself_and_says_what_was_tried():
    solution = SOLUTIONS / "hotel/accepted/optimized.py"
    said = propjudge("stress", solution, "-p", "hotel", "--budget", 1, status=0).stdout
    assert all(word in said for word in ("distinct", "side", "sample 2", "edge case", "Seed"))


@pytest.mark.parametrize("problem", ["hotel", "opttile"])
def test_cases_and_max_size_are_kept_to(problem):
    solution = SOLUTIONS / problem / "accepted/optimized.py"
    (found,) = api.stress(solution, problem, cases=333, max_size=7, seed=2).submissions
    assert found.cases == sum(found.families.values()) == 333 > found.distinct * 0.999 > 200
    assert found.sizes["side" if problem == "hotel" else "tiles in a case"][1] == 7


def test_a_max_size_that_no_input_fits_is_refused():
    with pytest.raises(api.InputError, match="no input as small as --max-size"):
        api.stress(SOLUTIONS / "hotel/accepted/optimized.py", "hotel", max_size=2)


@pytest.mark.slow
def test_a_seed_gives_one_counterexample_whatever_the_jobs():
    solution = SOLUTIONS / "tile/wrong_answer/resume_at_row_start.py"
    options = {"seed": 5, "cases": 20_000, "shrink_budget": 200}
    one, three = (
        api.stress(solution, "tile", jobs=jobs, **options).submissions[0] for jobs in (1, 3)
    )
    assert (one.cases, one.failure.input) == (three.cases, three.failure.input)
    assert one.failure.shrinking.original == three.failure.shrinking.original


def test_an_earlier_failure_is_tried_first():
    scripts = doubling_scripts()
    write(Path("a.py"), "n = int(input()); print(2 * n + (n > 990))")
    first = result_of("stress", "a.py", *scripts, "--seed", 1)["submissions"][0]
    again = result_of("stress", "a.py", *scripts, "--cases", 1)["submissions"][0]
    assert first["failure"]["input"] == again["failure"]["input"] == "991\n"
    assert again["failure"]["origin"] == "earlier failure"
    write(Path("gen.py"), "print(1)")  # Nothing speaks for the old input now.
    assert result_of("stress", "a.py", *scripts, "--cases", 5)["submissions"][0]["verdict"] == "AC"


def test_distinct_inputs_are_counted_apart_from_cases():
    scripts = doubling_scripts()
    write(Path("gen.py"), "import sys; print(int(sys.argv[1]) % 7)")
    found = result_of("stress", "ref.py", *scripts, "--cases", 200, "--seed", 1)["submissions"][0]
    assert (found["cases"], found["distinct"]) == (200, 7)


def test_joining_cases_never_costs_a_submission_its_time_limit():
    write(Path("a.py"), "import sys, time\nfor line in sys.stdin: time.sleep(0.06); print(line)")
    problem = api.Problem(
        name="echo",
        generators=lambda source, size: f"{source.integer(0, 10**6)}\n",
        reference=lambda text: text,
        join="".join,
        time_limit=0.2,
    )
    (found,) = api.stress("a.py", problem, cases=70, seed=1).submissions
    assert (found.verdict, found.cases) == ("AC", 70)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"reference": lambda text: str(1 // 0)}, "the reference crashed: ZeroDivisionError"),
        ({"reference": lambda text: 5}, "the reference returned int, not text"),
        ({"optimized": lambda text: "no"}, "the optimized solution and the reference disagree"),
        ({"parse": lambda reader: reader.integer("n", 0, 1)}, "default made an invalid input"),
        ({"generators": lambda source, size: [][size]}, "default crashed: IndexError"),
        ({"checker": lambda *_: False}, "the checker must return None or a message"),
        ({"checker": lambda *_: "no"}, "the checker rejects the reference's own answer"),
        ({"limits": {"n": (1, 9)}}, "`limits` names 'n'"),
        ({"samples": [("7\n", "8\n")]}, "the reference is wrong on a sample"),
    ],
)
def test_a_broken_part_is_a_judge_error_and_no_verdict(parts, message):
    write(Path("a.py"), "print(input())")
    sound = {"generators": lambda source, size: "7\n", "reference": lambda text: text}
    result = api.stress("a.py", api.Problem(name="broken", **sound | parts), cases=50)
    assert message in result.error
    assert result.submissions[0].verdict is None and not result.passed


def test_a_crashing_reference_is_named_and_its_input_saved():
    scripts = doubling_scripts()
    write(Path("a.py"), "print(2 * int(input()))")
    write(Path("ref.py"), "n = int(input()); assert n < 900; print(2 * n)")
    said = propjudge("stress", "a.py", *scripts, status=3).stdout
    (saved,) = Path("propjudge-out").glob("*/errors/*.in")
    assert "the reference ref.py failed" in said and str(saved) in said
    assert int(saved.read_text()) >= 900


def test_hypothesis_gives_the_same_examples_whatever_is_imported(tmp_path, monkeypatch):
    def examples():
        return strategies.examples(st.integers(), "seed", 300, tmp_path / "home")

    before = examples()
    write(tmp_path / "constants_here.py", f"NUMBERS = {list(range(77_000, 77_300))}")
    monkeypatch.syspath_prepend(tmp_path)
    __import__("constants_here")
    assert examples() == before

    asked = []  # The private name must still be what Hypothesis calls.
    empty = strategies.Constants
    monkeypatch.setattr(strategies, "Constants", lambda: asked.append(1) or empty())
    examples()
    assert asked


def echoing(**parts):
    sound = {
        "generators": lambda source, _: f"{source.integer(0, 10**6)}\n",
        "reference": lambda text: text,
    }
    return api.Problem(name="echo", **sound | parts)


def test_a_generator_may_always_make_200_000_numbers():
    def generate(source, _):
        return " ".join(str(source.integer(0, 9)) for _ in range(200_000)) + "\n"

    write(Path("a.py"), "print(input().count('7'))")
    problem = echoing(generators=generate, reference=lambda text: str(text.count("7")))
    # Hypothesis's block comes within these cases, and cannot hold so many choices.
    with mock.patch.multiple(plan, RUNS_IN_A_BLOCK=1, _BLOCKS_BEFORE_HYPOTHESIS=1):
        (found,) = api.stress("a.py", problem, cases=8, seed=1).submissions
    assert (found.verdict, found.error, found.distinct) == ("AC", None, 8)


def test_a_strategy_that_is_too_large_gets_advice():
    write(Path("a.py"), "print(input())")
    huge = st.lists(st.integers(), min_size=8000).map(lambda values: f"{values}\n")
    error = api.stress("a.py", echoing(generators=huge), cases=5).error
    assert "too large for Hypothesis" in error and "Write it as a function" in error


def test_a_mistake_that_seeded_cases_show_is_found_without_loading_hypothesis():
    write(Path("a.py"), "print(0)")
    plugin = """
        import sys, propjudge
        problem = propjudge.Problem(
            name="echo",
            generators=lambda source, _: f"{source.integer(1, 99)}\\n",
            reference=lambda text: "loaded" if "hypothesis" in sys.modules else text,
        )
    """
    write(Path("echo.py"), plugin)
    (found,) = result_of("stress", "a.py", "-p", "echo.py", status=1)["submissions"]
    assert found["failure"]["expected"] == "1\n"


def test_a_runaway_that_needs_several_cases_is_found():
    write(Path("a.py"), "lines = list(open(0))\nwhile len(lines) > 3: print(lines)\nprint(*lines)")
    (found,) = api.stress("a.py", echoing(join="".join), cases=200, output_limit=1).submissions
    assert (found.verdict, found.failure.input.count("\n")) == ("OLE", 4)


def lengths(most):
    return echoing(
        generators=lambda source, size: f"{size}\n",
        join="".join,
        max_size=most,
        measure=lambda text: {"sum": sum(map(int, text.split()))},
    )


def test_what_a_large_case_leaves_behind_for_a_small_one_is_found():
    write(
        Path("a.py"),
        """
        longest = 0
        for n in map(int, open(0)):
            print(-1 if longest > 1000 and n < 10 else n)
            longest = max(longest, n)
        """,
    )
    result = api.stress("a.py", lengths(200_000), cases=3000, seed=1, shrink_budget=0)
    assert result.submissions[0].verdict == "WA"


def test_joined_sizes_add_up_to_at_most_the_limit():
    write(Path("a.py"), "ns = list(map(int, open(0))); assert sum(ns) <= 1000; print(*ns)")
    (found,) = api.stress("a.py", lengths(1000), cases=3000, seed=1).submissions
    assert (found.verdict, found.cases, found.sizes["sum"]) == ("AC", 3000, (1, 1000))


@pytest.mark.slow
def test_a_slow_reference_does_not_use_up_a_classs_budget():
    for name in "ab":
        write(Path(f"class/{name}.py"), "n = int(input()); print(n * (n != 5))")
    slow = echoing(
        reference=lambda text: time.sleep(0.2) or text, edge_cases=[f"{n}\n" for n in range(8)]
    )
    assert [s.verdict for s in api.stress("class", slow, budget=1).submissions] == ["WA", "WA"]


def test_a_failure_that_another_worker_has_at_the_deadline_is_kept():
    write(
        Path("a.py"),
        "import time\nn = int(input()); time.sleep(0.3 * (n < 32)); print(n * (n < 32))",
    )
    problem = echoing(edge_cases=[f"{n}\n" for n in range(33)])
    assert (
        api.stress("a.py", problem, budget=1, jobs=2, shrink_budget=0).submissions[0].verdict
        == "WA"
    )


def test_earlier_failures_do_not_change_a_run_with_a_seed_and_a_count():
    scripts = doubling_scripts()
    write(Path("a.py"), "n = int(input()); print(2 * n + (n > 500))")

    def found(seed, cases, out):
        options = ("--seed", seed, "--cases", cases, "--shrink-budget", 0, "--out", out)
        return result_of("stress", "a.py", *scripts, *options)["submissions"][0]["failure"]["input"]

    assert found(1, 50, "used") != found(2, 50, "used") == found(2, 50, "clean")
