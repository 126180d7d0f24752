"""A statement, a format or examples stand for a problem in every command, and say how sure they are."""

import codecs
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import propjudge as api
from support import ROOT, need, propjudge, result_of, suite, write

STATEMENT = """
# Tallest Stack

Time Limit: 3 sec / Memory Limit: 512 MB

## Problem Statement

There are $N$ stacks of plates, and stack $i$ has $A_i$ plates. {story}

## Constraints

- $1 \\leq N \\leq 2000$
- $1 \\leq A_i \\leq 10^9$
{constraint}

## Input

The input is given from Standard Input in the following format:

```
N
A_1 A_2 ... A_N
```

## Output

{output}

## Sample Input 1

```
{sample}
```

## Sample Output 1

```
{answer}
```
"""
RIGHT = "input(); print(max(map(int, input().split())))"
AS_TEXT = "input(); print(max(input().split()))"
ARRAY = "n in 1..2000\na[n] in 1..10^9\n"


def statement(
    story="",
    constraint="",
    output="Print the height of the tallest stack.",
    sample="3\n4 7 2",
    answer="7",
):
    fields = {
        "story": story,
        "constraint": constraint,
        "output": output,
        "sample": sample,
        "answer": answer,
    }
    return "--statement", write(Path("problem.md"), STATEMENT.format(**fields))


def stressed(wrong, *options, right=RIGHT, status=1):
    programs = write(Path("sol.py"), wrong), "--ref", write(Path("ref.py"), right)
    return result_of(
        "stress", *programs, "--seed", 1, "--shrink-budget", 120, *options, status=status
    )


def test_a_statement_alone_finds_and_shrinks_a_failure_under_its_limits():
    result = stressed(AS_TEXT, *statement())
    failure = result["submissions"][0]["failure"]
    assert sorted(failure["input"].split()) == ["10", "2", "2"]
    assert (failure["validity"], failure["unread"], failure["sizes"]) == ("inferred", [], {"N": 2})
    assert (result["limits"]["time"], result["limits"]["memory"]) == (3, 512)
    replayed = subprocess.run(
        [sys.executable, "-m", *failure["replay"].split()], capture_output=True
    )
    assert replayed.returncode == 1


def test_a_constraint_that_was_not_understood_is_quoted_everywhere():
    odd = "The plates can be shared out fairly among the cooks."
    options = statement(constraint=f"- {odd}")
    inferred = result_of("infer", *options, status=0)
    assert inferred["validity"] == "uncertain" and odd in inferred["unread"][0]
    assert any(
        line.startswith("#") and odd in line for line in inferred["input_format"].splitlines()
    )
    write(Path("sol.py"), AS_TEXT)
    done = propjudge(
        "stress",
        "sol.py",
        "--ref",
        write(Path("ref.py"), RIGHT),
        *options,
        "--shrink-budget",
        0,
        status=1,
    )
    assert "validity: uncertain" in done.stdout and odd in done.stdout
    assert odd in next(Path("propjudge-out").glob("*/report.html")).read_text()


def test_what_infer_prints_is_a_format_that_the_user_then_vouches_for():
    Path("in.format").write_text(propjudge("infer", *statement(), status=0).stdout)
    failure = stressed(AS_TEXT, "--input-format", "in.format", "--shrink-budget", 0)["submissions"][
        0
    ]["failure"]
    assert failure["validity"] == "checked"


def test_a_statement_as_windows_saves_it_gives_the_same_format():
    clean = result_of("infer", *statement())
    text = Path("problem.md").read_text().replace("\n", "\r\n")
    Path("problem.md").write_bytes(codecs.BOM_UTF16_LE + text.encode("utf-16-le"))
    assert result_of("infer", "--statement", "problem.md") == clean


@pytest.mark.parametrize(
    ("output", "answer", "right", "other"),
    [
        (
            "Print the mean. An absolute or relative error of at most $10^{-6}$ is accepted.",
            "4.3333333",
            "n = int(input()); print(sum(map(int, input().split())) / n)",
            "n = int(input()); print(f'{sum(map(int, input().split())) / n:.8f}')",
        ),
        (
            "Print `Yes` or `No`. You may print each letter in any case.",
            "Yes",
            "print('Yes')",
            "print('YES')",
        ),
    ],
)
def test_the_statement_says_how_answers_are_compared(output, answer, right, other):
    options = *statement(output=output, answer=answer), "--cases", 20
    stressed(other, *options, right=right, status=0)
    # With exact tokens, the other program differs from the sample's answer.
    assert (
        propjudge("test", "sol.py", "--tests", suite(Path("t"), ("3\n4 7 2\n", answer))).returncode
        == 1
    )


@pytest.mark.parametrize(
    ("fields", "cure"),
    [
        (
            {
                "output": "Print the number of a tallest stack. If there are several, print any of them."
            },
            "--checker",
        ),
        ({"story": "This is an interactive problem."}, "interactor"),
    ],
)
def test_outputs_that_cannot_be_compared_get_no_verdict(fields, cure):
    programs = write(Path("sol.py"), AS_TEXT), "--ref", write(Path("ref.py"), RIGHT)
    assert cure in propjudge("stress", *programs, *statement(**fields), status=2).stderr


def test_when_no_format_fits_the_broken_example_is_named_and_the_draft_is_written():
    suite(Path("samples"), ("2\n1 2\n", "2\n"), ("", "0\n"))
    programs = write(Path("sol.py"), AS_TEXT), "--ref", write(Path("ref.py"), RIGHT)
    error = propjudge("stress", *programs, "--samples", "samples", status=2).stderr
    assert "2.in" in error and "propjudge-out/draft.format" in error
    assert result_of("infer", "--samples", "samples", status=1)["misfit"] in error
    assert Path("propjudge-out/draft.format").read_text().strip()


def test_a_reference_that_is_wrong_on_a_sample_is_a_judge_error():
    assert "wrong on a sample" in stressed(RIGHT, *statement(), right="print(1)", status=3)["error"]


def test_a_reference_that_crashes_is_evidence_against_the_format():
    fragile = "n = int(input()); assert n > 1; print(max(map(int, input().split())))"
    found = stressed(AS_TEXT, *statement(), "--shrink-budget", 0, right=fragile)["submissions"][0]
    assert found["failure"]["validity"] == "uncertain"
    assert "The reference crashes on some inputs" in found["failure"]["unread"][0]


def test_a_reference_that_answers_no_generated_input_gives_no_acceptance():
    only_the_sample = "assert open(0).read() == '3\\n4 7 2\\n'; print(7)"
    result = stressed(RIGHT, *statement(), "--budget", 0.5, right=only_the_sample, status=3)
    assert "next to no input to compare on" in result["error"]


def test_a_format_that_allows_only_the_sample_gives_no_acceptance():
    result = stressed(RIGHT, "--samples", suite(Path("samples"), ("1\n7\n", "7\n")), status=3)
    assert "next to no input" in result["error"] and "examples alone" in result["error"]


def test_a_pass_names_what_was_not_understood_and_ends_when_the_inputs_run_out():
    samples = suite(Path("samples"), ("1\n", "1\n"), ("4\n", "4\n"), ("5\n", "5\n"))
    echo = "print(input())"
    found = stressed(echo, "--samples", samples, "--budget", 3600, right=echo, status=0)[
        "submissions"
    ][0]
    assert found["distinct"] == 5 and "examples alone" in found["notes"][0]


def test_shrink_saves_the_users_input_rather_than_an_uncertain_one():
    programs = write(Path("sol.py"), AS_TEXT), write(Path("hack.txt"), "4\n3 9 12 5\n")
    result = result_of(
        "shrink", *programs, "--ref", write(Path("ref.py"), RIGHT), "--save-to", "kept", status=1
    )
    assert result["submissions"][0]["failure"]["input"].startswith("2\n")
    assert [path.read_text() for path in Path("kept").glob("*.in")] == ["4\n3 9 12 5\n"]


def test_a_problems_own_format_outranks_its_statement():
    described = api.InputFormat(
        ARRAY, where=lambda values: values["n"] == 3 and max(values["a"]) < 10
    )
    problem = api.Problem(name="digits", input_format=described)
    wrong, right = write(Path("sol.py"), AS_TEXT), write(Path("ref.py"), RIGHT)
    assert api.stress(wrong, problem, ref=right, statement=statement()[1], seed=1, cases=40).passed


def test_the_comparison_stays_below_what_a_brute_force_can_answer_and_says_so():
    brute = (
        "input(); a = list(map(int, input().split()))\nwhile max(a) >= 2**20: pass\nprint(max(a))"
    )
    late = "n = int(input()); print(max(map(int, input().split())) + (n > 14))"
    described = write(Path("in.format"), ARRAY)
    found = api.stress(
        write(Path("sol.py"), late),
        ref=write(Path("ref.py"), brute),
        input_format=described,
        budget=20,
        jobs=1,
        seed=1,
        shrink_budget=0,
    ).submissions[0]
    assert found.failure.sizes["n"] > 14 and max(map(int, found.failure.input.split())) < 2**20
    assert any("too slow" in note and "values below" in note for note in found.notes)


def test_hundreds_of_cases_share_a_run_and_the_culprit_ends_alone():
    described = write(
        Path("in.format"), "t in 1..10^4\nrepeat t as cases\n  n in 1..9\n  a[n] in 1..99"
    )
    right = "for _ in range(int(input())):\n    input(); print(len(input().split()))"
    only_in_company = right.replace("int(input())", "min(200, int(input()))")
    assert stressed(
        only_in_company,
        "--input-format",
        described,
        "--budget",
        60,
        "--shrink-budget",
        0,
        right=right,
    )
    rare = right.replace(
        "len(input().split())", "len(a := input().split()) + (a[-2:] == ['9', '8'])"
    )
    found = stressed(rare, "--input-format", described, "--budget", 60, right=right)["submissions"][
        0
    ]
    assert found["failure"]["input"] == "1\n2\n9 8\n"


def test_samples_alone_give_inputs_within_the_values_seen():
    suite(Path("samples"), ("3\n4 7 2\n", "7\n"), ("5\n30 1 30 45 12\n", "45\n"))
    failure = stressed(AS_TEXT, "--samples", "samples")["submissions"][0]["failure"]
    assert failure["validity"] == "uncertain" and max(map(int, failure["input"].split())) <= 45


def test_a_generator_in_any_language_shrinks_and_its_own_smallest_input_is_shown_too():
    need("g++")
    write(
        Path("gen.cpp"),
        '#include <cstdio>\n#include <cstdlib>\nint main(int, char **v) { srand(atoi(v[1])); puts("40"); for (int i = 0; i < 40; i++) printf("%d ", 1 + rand() % 99); puts(""); }',
    )
    found = stressed(
        "input(); print(max(map(int, input().split()[:-1] or [0])) or 1)",
        "--gen",
        "gen.cpp",
        "--save-to",
        "kept",
    )["submissions"][0]
    failure = found["failure"]
    assert (failure["input"], failure["validity"]) == ("1\n2\n", "uncertain")
    assert failure["checked"]["input"].startswith("40\n")
    assert Path(failure["checked"]["input_file"]).read_text() == failure["checked"]["input"]
    assert [path.read_text() for path in Path("kept").glob("*.in")] == [failure["checked"]["input"]]
    assert result_of("infer", "--gen", "gen.cpp", status=0)["validity"] == "uncertain"


def test_a_validator_beside_a_statement_filters_its_inputs_and_vouches_for_them():
    write(Path("val.py"), "n = int(input()); a = input().split(); assert n == len(a) >= 3")
    failure = stressed(AS_TEXT, *statement(), "--validator", "val.py")["submissions"][0]["failure"]
    assert (failure["sizes"], failure["validity"]) == ({"N": 3}, "checked")


def test_a_format_beside_a_bundled_problem_is_vouched_for_by_its_parser():
    described = write(Path("in.format"), "n m in 1..100\nrepeat n\n  row of [A-Z], length m")
    wrong = ROOT / "solutions/hotel/wrong_answer/first_h_only.py"
    found = result_of(
        "stress",
        wrong,
        "-p",
        "hotel",
        "--input-format",
        described,
        "--seed",
        1,
        "--shrink-budget",
        0,
        status=1,
    )
    assert found["submissions"][0]["failure"]["validity"] == "checked"


def test_validate_and_test_use_the_format():
    described = write(Path("in.format"), ARRAY)
    suite(Path("data"), ("2\n1 2\n", "2\n"), ("2\n1 0\n", "1\n"))
    findings = result_of("validate", "data", "--input-format", described, status=1)["inputs"]
    assert [(each["valid"], each.get("line"), each.get("column")) for each in findings] == [
        (True, None, None),
        (False, 2, 3),
    ]
    done = propjudge(
        "test",
        write(Path("sol.py"), RIGHT),
        "--tests",
        "data",
        "--input-format",
        described,
        status=2,
    )
    assert "2.in is not a valid input" in done.stderr


def test_generate_without_a_reference_writes_inputs_alone():
    result = result_of(
        "generate",
        "--input-format",
        write(Path("in.format"), ARRAY),
        "--out",
        "data",
        "--count",
        20,
        status=0,
    )
    counts = {int(path.read_text().split()[0]) for path in Path("data").glob("*.in")}
    assert {1, 2000} <= counts and len(result["suite"]["tests"]) == 20
    assert not list(Path("data").glob("*.ans"))


def test_an_exported_package_has_a_strict_validator_that_stands_alone():
    suite(Path("data"), ("2\n1 2\n", "2\n"))
    options = "--ref", write(Path("ref.py"), RIGHT), "--tests", "data", "--format", "icpc"
    propjudge("export", *statement(), *options, "--out", "stacks", status=0)
    (validator,) = Path("stacks/input_validators").rglob("*.py")

    def status(python, text):
        return subprocess.run([python, "-I", "-S", validator], input=text, text=True).returncode

    texts = "2\n1 2\n", "2\n1 0\n", "2\n1  2\n", "2 1 2\n"
    for python in (sys.executable, need("pypy3")):
        assert [status(python, text) for text in texts] == [42, 43, 43, 43]


def test_the_readmes_example_runs_from_the_statement():
    need("g++")
    shutil.copytree(ROOT / "examples", "examples")
    (line,) = [
        line for line in (ROOT / "README.md").read_text().splitlines() if "night_ferry" in line
    ]
    words = [word for word in line.partition("bin/propjudge ")[2].split() if word != "--open"]
    failure = json.loads(
        propjudge(*words, "--json", "--seed", 1, "--shrink-budget", 120, status=1).stdout
    )["submissions"][0]["failure"]
    assert (failure["sizes"], failure["validity"]) == ({"n": 3, "m": 3}, "inferred")


def test_an_exported_validator_carries_the_predicate():
    write(
        Path("even.py"),
        """
        from propjudge import InputFormat, Problem

        def is_even(values):
            return values["n"] % 2 == 0

        def half(text):
            return str(int(text) // 2)

        described = InputFormat('n in 1..99  # costs $1, or @@@2@@@', where=is_even)
        problem = Problem(name="even", input_format=described, reference=half)
        """.replace("@", '"'),
    )
    suite(Path("data"), ("8\n", "4\n"))
    propjudge(
        "export", "-p", "even.py", "--tests", "data", "--format", "icpc", "--out", "even", status=0
    )
    (validator,) = Path("even/input_validators").rglob("*.py")
    runs = (
        subprocess.run([sys.executable, "-I", "-S", validator], input=n) for n in (b"6\n", b"7\n")
    )
    assert [run.returncode for run in runs] == [42, 43]
