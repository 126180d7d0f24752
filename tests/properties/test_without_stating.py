"""Determinism and independence apply by themselves, and never to the cost of a right program."""

import shlex
from pathlib import Path

import pytest

import propjudge as api
from support import need, result_of, write

FORMAT = "t  in 1..100\nrepeat t as cases\n    n  in 1..5\n    a[n]  in 1..9\n"


def for_each_case(body, before="", after=""):
    head = f"{before}\nfor case in range(1, int(input()) + 1):\n    input(); a = input().split()"
    return write(Path("a.py"), f"{head}\n    {body}\n{after}\n")


def stressed(program, **options):
    options = {"seed": 1, "cases": 400, "jobs": 1, "shrink_budget": 0} | options
    options.setdefault("input_format", api.InputFormat(FORMAT))
    return api.stress(program, **options).submissions[0]


def counts(submission):
    return {check.name: check.inputs for check in submission.checks}


@pytest.mark.slow
def test_state_that_is_not_reset_shrinks_to_two_cases_which_replay():
    program = for_each_case("total += len(a); print(total)", before="total = 0")
    write(Path("input.format"), FORMAT)
    words = ("--input-format", "input.format", "--seed", 1, "--jobs", 1, "--shrink-budget", 120)
    failure = result_of("stress", program, *words, status=1)["submissions"][0]["failure"]
    assert "case 2 gives '1' alone, but '2' after the cases before it" in failure["message"]
    runs = failure["broken_property"]["runs"]
    assert [(run["label"], run["input"], run["output"]) for run in runs] == [
        ("Input", "2\n1\n1\n1\n1\n", "1\n2\n"),
        ("Case 2 alone", "1\n1\n1\n", "1\n"),
    ]
    assert [Path(run["input_file"]).read_text() for run in runs] == [run["input"] for run in runs]
    again = result_of(*shlex.split(failure["replay"])[1:], status=1)["submissions"][0]
    assert again["failure"]["message"] == failure["message"]


def test_state_that_leaves_the_same_words_in_either_order_is_found():
    found = stressed(for_each_case("print(max(a) in seen); seen.add(max(a))", "seen = set()"))
    assert "gives 'False' alone, but 'True' after the cases before it" in found.failure.message


def test_state_that_only_matters_after_many_cases_is_found():
    found = stressed(for_each_case("print(max(a) if case < 20 else 0)"))
    assert found.failure.broken_property.name == "independence"
    assert int(found.failure.input.split()[0]) >= 20


@pytest.mark.parametrize(
    "body",
    [
        "print(f'Case #{case}: {max(a)}\\n')",
        "print('\\n' * (case > 1) + f'Test {case - 1:03}:{max(a)}')",
        "print(case, max(a), end=' ')",
    ],
)
@pytest.mark.slow
def test_numbered_cases_and_blank_lines_are_allowed_for(body):
    found = result_of(
        "shrink",
        for_each_case(body),
        write(Path("1.in"), "3\n1\n4\n2\n1 2\n1\n3\n"),
        "--input-format",
        write(Path("input.format"), FORMAT),
        status=0,
    )["submissions"][0]
    assert {"determinism", "independence"} <= {check["name"] for check in found["checks"]}


@pytest.mark.parametrize(
    ("body", "after", "verdict"),
    [
        ("print('---\\n' * (case > 1) + max(a))", "", "AC"),
        ("print(max(a))", "print('END OF OUTPUT')", "AC"),
        ("case == 1 and print(max(a))", "", "WA"),
    ],
    ids=["separator", "closing line", "only the first case"],
)
@pytest.mark.slow
def test_lines_that_belong_to_no_case_are_no_fault(body, after, verdict):
    given = write(Path("1.in"), "10\n" + "1\n4\n1\n3\n" * 5)
    words = ("--input-format", write(Path("input.format"), FORMAT), "--shrink-budget", 0)
    program = for_each_case(body, after=after)
    found = result_of("shrink", program, given, *words, status=int(verdict != "AC"))
    assert found["submissions"][0]["verdict"] == verdict


@pytest.mark.slow
def test_a_program_is_not_blamed_for_what_the_reference_does_too():
    program = for_each_case("print('Group', chr(64 + case), max(a))")
    ref, given = write(Path("ref.py"), program.read_text()), write(Path("1.in"), "2 1 4 1 3")
    words = ("--input-format", write(Path("input.format"), FORMAT), "--shrink-budget", 0)
    assert "independence" in str(result_of("shrink", program, given, *words, status=1))
    result_of("shrink", program, given, *words, "--ref", ref, status=0)


def test_a_sample_shows_that_a_total_at_the_end_is_no_fault():
    program = for_each_case("best = max(best, *a); print(best)", "best = '0'", "print('done')")
    sample = "2\n1\n5\n1\n3\n", "5\n5\ndone\n"
    problem = api.Problem(name="total", input_format=api.InputFormat(FORMAT), samples=[sample])
    assert stressed(program, problem=problem, input_format=None, cases=100).verdict == "AC"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "smallest"),
    [("print(*set(a))", "1\n2\n"), ("print(len(a) > 2 and random.random())", "1\n3\n1 1 1\n")],
    ids=["hashes", "chance"],
)
def test_an_output_that_changes_is_found_and_shrunk(body, smallest):
    failure = stressed(
        for_each_case(body, "import random"), cases=None, budget=100, shrink_budget=8
    ).failure
    first, second = failure.broken_property.runs
    assert failure.broken_property.name == "determinism" and not failure.unstable
    assert first.input == second.input and first.output != second.output
    assert first.input.startswith(smallest)


@pytest.mark.slow
def test_an_address_that_is_printed_differs_between_runs():
    need("g++")
    source = '#include <cstdio>\nint main() { int a; printf("%p", (void*)&a); }'
    assert "it breaks determinism" in stressed(write(Path("a.cpp"), source)).failure.message


def test_outputs_may_differ_within_the_tolerance_on_either_side():
    program = for_each_case("print(len(a) + random.choice([-9e-4, 9e-4]))", "import random")
    found = stressed(program, checker="float:1e-3", cases=100)
    assert found.verdict == "AC" and counts(found)["determinism"] and counts(found)["independence"]


def test_outputs_may_differ_where_a_checker_allows_several():
    program = for_each_case("print(random.choice(a))", "import random")
    problem = api.Problem(name="any", checker=lambda *_: None)
    found = stressed(program, problem=problem, cases=100)
    assert found.verdict == "AC" and not {"determinism", "independence"} & set(counts(found))
