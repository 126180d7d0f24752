import signal
from pathlib import Path

import pytest
from hypothesis import strategies as st

import propjudge as api
from propjudge import Source
from propjudge._problems.hotel import definition as hotel
from propjudge._search.deadline import Deadline
from propjudge.generators import array, line
from support import (
    SOLUTIONS,
    doubling_scripts,
    need,
    propjudge,
    result_of,
    saved_results,
    started,
    wait_for,
    write,
)

SUM = "input(); print(sum(map(int, input().split())))"
SUM_OF_SET = "input(); print(sum(set(map(int, input().split()))))"


def summing(generators, **parts):
    def reference(text):
        return str(sum(map(int, text.split()[1:])))

    return api.Problem(name="sum", generators=generators, reference=reference, **parts)


def shrunk(source, problem, **options):
    write(Path("a.py"), source)
    return api.stress("a.py", problem, seed=1, **{"shrink_budget": 120} | options).submissions[0]


@pytest.mark.parametrize(
    ("solution", "smallest"),
    [
        ("hotel/wrong_answer/no_backtracking.py", 10),
        ("hotel/wrong_answer/first_h_only.py", 9),
        ("opttile/wrong_answer/no_backtracking.py", 4),
        ("opttile/wrong_answer/first_case_only.py", 2),
    ],
)
def test_a_bundled_mistake_shrinks_to_its_minimum(solution, smallest):
    found = shrunk((SOLUTIONS / solution).read_text(), solution.partition("/")[0])
    assert next(iter(found.failure.sizes.values())) == smallest
    assert found.failure.shrinking.finished and found.failure.picture


def test_a_large_hack_shrinks():
    grids = (hotel.FAMILIES["dense"](Source(seed), 100) for seed in range(99))
    hack = next(grid for grid in grids if grid.startswith("100 100"))
    Path("hack.txt").write_bytes(hack.replace("\n", "\r\n").encode("utf-16"))
    solution = SOLUTIONS / "hotel/wrong_answer/first_h_only.py"
    result = result_of("shrink", solution, "hack.txt", "-p", "hotel", "--seed", 1)
    failure = result["submissions"][0]["failure"]
    assert failure["sizes"]["cells"] == 9
    assert Path(failure["shrinking"]["original_file"]).read_text() == hack


def test_cases_that_fail_only_while_alike_shrink_together():
    source = (SOLUTIONS / "tile/accepted/reference.py").read_text().partition("if __name__")[0]
    source += """
lines = sys.stdin.readlines()
windows = [line.split()[0] for line in lines]
print(solve("".join(lines)) if len(set(windows)) == len(windows) else "stale")
"""
    write(Path("a.py"), source)
    write(Path("in"), "80 25 56 0\n80 56 0\n")
    result = result_of("shrink", "a.py", "in", "-p", "tile", "--seed", 1)
    assert result["submissions"][0]["failure"]["input"] == "1 1 0\n1 1 0\n"


def test_a_candidate_on_which_only_the_optimized_solution_is_wrong_is_no_counterexample():
    problem = api.Problem(
        name="echo",
        generators=lambda source, _: f"{source.integer(100, 10**6)}\n",
        parse=lambda reader: reader.integer("n", 1, 10**6),
        reference=lambda text: text,
        optimized=lambda text: text if int(text) > 10 else "0\n",
        reduce=lambda n: (f"{smaller}\n" for smaller in (1, n // 2, n - 1)),
    )
    failure = shrunk("n = int(input()); print(n * (n < 50))", problem).failure
    assert failure.input == failure.expected == "50\n"


def test_an_input_that_passes_is_not_shrunk():
    write(Path("in"), "1 9\nHOTELABCD\n")
    solution = SOLUTIONS / "hotel/accepted/reference.py"
    assert (
        "nothing to shrink" in propjudge("shrink", solution, "in", "-p", "hotel", status=0).stdout
    )


def test_a_plain_hypothesis_strategy_is_a_generator():
    lists = st.lists(st.integers(1, 50), min_size=1).map(lambda xs: line(len(xs)) + line(*xs))
    failure = shrunk(SUM_OF_SET, summing(lists)).failure
    assert failure.input == "2\n1 1\n" and "Hypothesis" in failure.shrinking.methods


@pytest.mark.slow
def test_a_failure_among_thousands_of_elements_shrinks_by_its_choices():
    def generate(source, size):
        values = array(source, source.integer(1, size), 1, 10**9)
        return line(len(values)) + line(*values)

    source = "n = int(input()); print(sum(map(int, input().split())) + (n >= 300))"
    failure = shrunk(source, summing(generate, max_size=20_000)).failure
    assert failure.input == line(300) + line(*[1] * 300)


def test_a_retry_loop_survives_simplified_choices():
    generator = """
        import random
        n, seen = random.randint(1, 30), []
        while len(seen) < n:
            if (value := random.randint(1, 1000)) not in seen:
                seen.append(value)
        print(n)
        print(*seen)
    """
    write(Path("gen.py"), generator)
    write(Path("ref.py"), SUM)
    failure = shrunk(
        SUM.replace("split()", "split()[:2]"), None, gen="gen.py", ref="ref.py"
    ).failure
    assert sorted(failure.input.split()[1:]) == ["1", "2", "3"]


FORMATS = {
    "array": (
        "n = int(L[0][0]); assert len(L) == 2 and len(L[1]) == n > 0",
        "len(set(L[1])) < len(L[1])",
        "8\n41 5 977 62 13 977 80 2\n",
        "2\n0 0\n",
    ),
    "grid": (
        "n, m = map(int, L[0]); assert len(L) == n + 1 and all(len(r[0]) == m for r in L[1:])",
        "any('#.#' in r[0] for r in L[1:])",
        "4 6\n..##..\n.#.#..\n######\n......\n",
        "1 3\n#.#\n",
    ),
    "tree": (
        "n = int(L[0][0]); seen = {1}\n"
        "for _ in range(n): seen |= {int(v) for e in L[1:] if seen & set(map(int, e)) for v in e}\n"
        "assert len(L) == n and seen == set(range(1, n + 1)) and all(len(e) == 2 for e in L[1:])",
        "max(sum(v in e for e in L[1:]) for v in map(str, range(20))) >= 3",
        "9\n1 7\n7 2\n2 9\n9 3\n9 8\n8 4\n4 5\n3 6\n",
        "4\n",
    ),
    "a sum": (
        "assert len(L) == 2 and len(L[1]) == int(L[0][0]) and min(map(int, L[0] + L[1])) > 0",
        "any(int(a) + int(b) == int(L[0][1]) and L[1].count(a) > 1 for a in L[1] for b in L[1][2:])",
        "3 71\n25 25 46\n",
        "3 2\n1 1 1\n",
    ),
    "queries": (
        "n, q = map(int, L[0]); assert len(L) == q + 2 and len(L[1]) == n\n"
        "assert all(k in '12' and 0 < int(i) <= n for k, i in L[2:])",
        "any(k == '2' and L[1][int(i) - 1] == '77' for k, i in L[2:])",
        "4 2\n5 6 7 77\n1 3\n2 4\n",
        "1 1\n77\n2 1\n",
    ),
    "several cases": (
        "assert len(L) == 1 + 2 * int(L[0][0]) and all(len(b) == int(a[0]) for a, b in zip(L[1::2], L[2::2]))",
        "any('77' in r for r in L[2::2])",
        "3\n2\n1 2\n4\n5 77 3 3\n1\n9\n",
        "1\n1\n77\n",
    ),
}


@pytest.mark.parametrize("name", FORMATS)
def test_with_a_validator_text_shrinks_and_counts_keep_in_step(name):
    valid, fails, large, start = FORMATS[name]
    reading = "L = [line.split() for line in open(0)]\n"
    write(Path("valid.py"), reading + valid)
    write(Path("a.py"), f"{reading}print({fails})")
    write(Path("ref.py"), "print(False)")
    write(Path("in"), large)
    arguments = ("shrink", "a.py", "in", "--ref", "ref.py", "--shrink-budget", 120)
    failure = result_of(*arguments, "--validator", "valid.py")["submissions"][0]["failure"]
    assert failure["input"].startswith(start) and failure["validity"] == "checked"


def test_reduce_without_a_parser_leaves_the_other_passes_to_work():
    def generate(source, size):
        values = array(source, source.integer(1, size), 1, 50)
        return line(len(values)) + line(*values)

    found = shrunk(SUM_OF_SET, summing(generate, reduce=lambda text: [text[:-2]]))
    assert found.failure.input == "2\n1 1\n" and "`reduce` was not used" in found.notes[0]


def test_a_reduce_that_crashes_leaves_the_other_passes_to_work():
    problem = api.Problem(
        name="echo",
        generators=lambda source, _: "900\n",
        parse=lambda reader: reader.integer("n", 1, 900),
        reduce=lambda n: [n / 0],
        reference=lambda text: text,
    )
    found = shrunk("print(min(int(input()), 49))", problem)
    assert found.failure.input == "50\n" and "ZeroDivisionError" in found.notes[0]


@pytest.mark.slow
def test_a_generator_of_large_inputs_does_not_starve_the_text_passes():
    need("gcc")
    program = """
        #include <stdio.h>
        int main(void) {{
            int n;
            {0} best = 0, value;
            for (scanf("%d", &n); n-- && scanf("%{1}", &value); best += value) {{}}
            printf("%{1}\\n", best);
        }}
    """
    write(Path("narrow.c"), program.format("unsigned", "u"))
    write(Path("wide.c"), program.format("long long", "lld"))
    write(
        Path("gen.py"),
        "import random; print(200_000); print(*random.choices(range(2 * 10**9), k=200_000))",
    )
    write(
        Path("valid.py"),
        "n, a = open(0); a = [*map(int, a.split())]; assert int(n) == len(a) and 0 <= min(a) <= max(a) < 2e9",
    )
    scripts = ("--gen", "gen.py", "--ref", "wide.c", "--validator", "valid.py", "--seed", 1)
    failure = result_of("stress", "narrow.c", *scripts)["submissions"][0]["failure"]
    assert failure["sizes"] == {"items": 4}


def test_sparse_labels_are_renumbered_at_once():
    reading = "(n, m), *edges = [tuple(map(int, line.split())) for line in open(0)]\n"
    write(
        Path("valid.py"),
        reading
        + "assert len(edges) == m > 0 and all(0 <= u < n > v >= 0 and u != v for u, v in edges)",
    )
    write(Path("ref.py"), reading + "print(any(edge[::-1] in edges for edge in edges))")
    write(Path("a.py"), "print(False)")
    write(Path("in"), "480000 2\n90210 314159\n314159 90210\n")
    arguments = ("shrink", "a.py", "in", "--ref", "ref.py", "--validator", "valid.py")
    failure = result_of(*arguments, "--shrink-budget", 120)["submissions"][0]["failure"]
    assert failure["input"] == "2 2\n0 1\n1 0\n" and failure["shrinking"]["runs"] < 100


def test_a_crash_is_not_traded_for_a_smaller_wrong_answer():
    scripts = doubling_scripts()
    write(Path("a.py"), "n = int(input()); assert n < 20; print(2 * n * (n > 1))")
    found = result_of("stress", "a.py", *scripts, "--seed", 1)["submissions"][0]
    assert (found["verdict"], found["failure"]["input"]) == ("RTE", "20\n")


def test_a_timeout_shrinks_but_not_to_the_edge_of_the_limit():
    problem = api.Problem(
        name="slow",
        generators=lambda source, _: "1\n",
        edge_cases=["1000\n"],
        parse=lambda reader: reader.integer("n", 1, 1000),
        measure=lambda n: {"n": n},
        reduce=lambda n: [f"{n // 2}\n"],
        reference=lambda _: "",
        time_limit=0.2,
    )
    found = shrunk(
        "import time\nn = int(input())\nwhile time.process_time() < n / 100: pass", problem
    )
    # It exceeds the limit from n = 20, and twice the limit from n = 40.
    assert found.verdict == "TLE" and 36 <= found.failure.sizes["n"] <= 62


def test_a_failure_that_does_not_repeat_is_kept_and_labelled():
    scripts = doubling_scripts()
    write(Path("a.py"), "import os; print(2 * int(input()) + (os.urandom(1)[0] < 8))")
    found = result_of("stress", "a.py", *scripts, "--cases", 5000)["submissions"][0]
    assert found["verdict"] == "WA" and found["failure"]["unstable"]


def test_the_best_so_far_is_kept_when_time_is_up(monkeypatch):
    reduced = []
    problem = api.Problem(
        name="echo",
        generators=lambda source, _: "30\n",
        parse=lambda reader: reader.integer("n", 1, 30),
        measure=lambda n: {"n": n},
        reduce=lambda n: reduced.append(n) or [f"{n - 1}\n"],
        reference=lambda text: text,
    )
    monkeypatch.setattr(Deadline, "expired", property(lambda _: 28 in reduced))
    failure = shrunk("print(0)", problem, jobs=1).failure
    assert (failure.input, failure.shrinking.finished) == ("27\n", False)


def test_an_interrupt_keeps_the_best_so_far():
    def cells():
        failures = [result["submissions"][0]["failure"] for result in saved_results()]
        return [failure["sizes"]["cells"] for failure in failures if failure]

    write(Path("a.py"), "import time; time.sleep(0.5); print('LILIA')")
    with started("stress", "a.py", "-p", "hotel", "--shrink-budget", 200) as judge:
        (first,) = wait_for(cells)
        wait_for(lambda: cells()[0] < first)
        judge.send_signal(signal.SIGINT)
        stdout, _ = judge.communicate(timeout=20)
    assert judge.returncode == 130 and cells()[0] < first and "stopped early" in stdout
