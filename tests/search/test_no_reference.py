"""With no reference, a search checks what holds of any right program, and claims no more."""

import csv
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

import propjudge as api
from support import need, propjudge, result_of, suite, write

ARRAY = "n in 1..2*10^5\na[n] in 1..10^9\n"
READ = "n = int(input()); a = list(map(int, input().split()))\n"
SUM = READ + "print(sum(a))\n"
FEW = {"cases": 40, "seed": 1, "jobs": 1}
STATEMENT = """
## Problem Statement

You are given a sequence $A$ of $N$ integers. {task}

## Constraints

- $1 \\leq N \\leq 100$
- $1 \\leq A_i \\leq 100$
{more}

## Input

Input is given from Standard Input in the following format:

> $N$
>
> $A_1$ $A_2$ $\\ldots$ $A_N$

## Output

{output}

```input1
3
4 1 7
```

```output1
{answer}
```
"""


def statement(task="Find their sum.", more="", output="Print the answer.", answer=12):
    text = STATEMENT.format(task=task, more=more, output=output, answer=answer)
    return write(Path("problem.md"), text)


def stressed(source, name="sol.py", **options):
    if not {"statement", "gen", "problem"} & set(options):
        options.setdefault("input_format", write(Path("in.format"), ARRAY))
    return api.stress(write(Path(name), source), **FEW | options).submissions[0]


def checks(submission):
    return {check.name: check.inputs for check in submission.checks}


def replayed(failure):
    return result_of(*shlex.split(failure.replay)[1:], "--out", "again")["submissions"][0]


def test_a_pass_says_what_was_checked_and_that_no_answer_was():
    write(Path("sol.py"), READ + "print(12)")
    sheets = "--csv", "a.csv", "--junit", "a.xml"
    words = "stress", "sol.py", "--statement", statement(), "--cases", 140, "--jobs", 1, *sheets
    said = propjudge(*words, status=0).stdout
    headline = "No fault found, but no answer was compared beyond the samples"
    assert said.startswith(f"AC  sol.py: {headline}\n") and "Accepted" not in said
    assert "samples: its output agreed with the sample's answer (1 input)" in said
    assert "limits: it did not crash" in said and "sanitizers" not in said
    (row,) = csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines())
    assert row["message"] == headline
    assert headline in ElementTree.parse("a.xml").find(".//system-out").text


@pytest.mark.slow
def test_a_crash_is_shrunk_and_saved_without_an_answer():
    write(Path("sol.py"), READ + "print(1 // (n != 3))")
    described = "--input-format", write(Path("in.format"), ARRAY), "--jobs", 1
    words = "stress", "sol.py", *described, "--shrink-budget", 1, "--save-to", "kept"
    said = propjudge(*words, "--junit", "a.xml", status=1).stdout
    assert "\nInput\n  3\n" in said and "Expected" not in said + Path("a.xml").read_text()
    assert [file.parent.name for file in sorted(Path().rglob("*.in"))] == ["kept", "failures"]
    assert not list(Path().rglob("*.ans"))
    (replay,) = (line for line in said.splitlines() if line.startswith("  propjudge "))
    assert "ZeroDivisionError" in propjudge(*shlex.split(replay)[1:], status=1).stdout

    propjudge("test", "sol.py", "--tests", "kept", status=1)
    write(Path("sol.py"), SUM)
    assert "no answer was compared" in propjudge("test", "sol.py", "--tests", "kept").stdout


def test_a_wrong_answer_on_a_sample_is_still_found():
    found = stressed(READ + "print(max(a))", statement=statement())
    assert (found.verdict, found.failure.expected.strip()) == ("WA", "12")
    assert found.failure.validity == "checked" and found.failure.shrinking is None


def test_where_several_answers_are_right_a_program_may_choose_at_random():
    task = "Find an index of $A$."
    several = statement(task, output="If there are multiple answers, print any of them.", answer=2)
    found = stressed(READ + "import random; print(random.randint(1, n))", statement=several)
    assert found.verdict == "AC" and set(checks(found)) == {"limits"}
    with pytest.raises(api.InputError, match="checker is needed"):
        stressed(SUM, statement=several, ref="sol.py")


def test_a_missing_module_is_not_the_programs_crash():
    found = stressed("import no_such_library\n" + SUM)
    assert found.verdict is None and "has no module no_such_library" in found.error


def test_a_crash_on_an_input_that_may_break_an_unread_guarantee_is_uncertain():
    unread = statement(more="- The sum of $A$ is the area of some rectangle of the picture.")
    write(Path("sol.py"), READ + "assert sum(a) % 2 == 0; print(sum(a))")
    words = "stress", "sol.py", "--statement", unread, "--jobs", 1, "--shrink-budget", 0
    said = propjudge(*words, status=1).stdout
    assert said.startswith("RTE sol.py: Run-time error, but on an input that may be invalid\n")
    assert "validity: uncertain" in said and "area of some rectangle" in said


def test_shrinking_keeps_to_the_line_of_the_crash():
    source = READ + "a[1]\na[n if n == 3 else 0]\nprint(sum(a))"
    found = stressed(source, statement=statement(), shrink_budget=60)
    assert found.failure.input == "3\n1 1 1\n" and "line 3" in found.failure.stderr


def test_a_short_valid_failure_is_not_edited_by_a_guessed_format():
    generator = "import random; n = random.randint(2, 4); print(2 * n); print(*range(2 * n))"
    write(Path("gen.py"), generator)
    failure = stressed(READ + "print(a[n])", gen="gen.py", shrink_budget=60).failure
    assert (failure.input, failure.validity) == ("4\n0 1 2 3\n", "checked")


def position(input, output, answer):
    values = input.split()[1:]
    return None if output.strip() in values else "that is not in the array"


def as_good_as_the_answer(input, output, answer):
    return position(input, output, answer) or (None if int(output) >= int(answer) else "too small")


def by_a_hint(input, output, answer):
    return None if f"best {output.strip()}" == answer.strip() else "that is not the best"


def with_checker(source, checker, samples=()):
    described = api.InputFormat("n in 1..9\na[n] in 1..9")
    problem = api.Problem(name="pick", input_format=described, checker=checker, samples=samples)
    return stressed(READ + source, problem=problem, shrink_budget=0)


@pytest.mark.parametrize("checker", [position, as_good_as_the_answer])
def test_a_checker_rejects_an_output_that_no_answer_could_save(checker):
    found = with_checker("print(a[0] + (n == 2))", checker, [("1\n5\n", "5\n")])
    assert (found.verdict, found.failure.message) == ("WA", "that is not in the array")
    assert not found.failure.has_expected


def test_only_a_checker_that_needs_no_answer_counts_as_a_check():
    found = with_checker("print(a[0])", position)
    assert checks(found)["checker"] > 30 and not found.notes
    found = with_checker("print(a[0])", as_good_as_the_answer)
    assert found.verdict == "AC" and "checker" not in checks(found)
    assert any(f"checker had no say on {found.cases} inputs" in note for note in found.notes)


@pytest.mark.parametrize("samples", [(), [("1\n5\n", "best 5\n")]])
def test_a_missing_answer_never_gives_a_wrong_answer(samples):
    found = with_checker("print(max(a))", by_a_hint, samples)
    assert found.verdict is None and "or it needs an answer" in found.error


@pytest.mark.slow
@pytest.mark.parametrize(
    "checker",
    [
        "i, o = (open(name).read().split() for name in sys.argv[1:3])\nassert o[0] in i[1:]",
        "i = open(sys.argv[1]).read().split()\nsys.exit(42 if input() in i[1:] else 43)",
    ],
    ids=["testlib", "icpc"],
)
def test_a_checker_program_judges_alone_and_its_verdict_replays(checker):
    options = {"checker": write(Path("check.py"), "import sys\n" + checker), "out": "out"}
    assert checks(stressed(READ + "print(a[0])", **options))["checker"] > 30
    found = stressed(READ + "print(a[0] if n == 1 else 0)", shrink_budget=0, **options)
    assert found.verdict == replayed(found.failure)["verdict"] == "WA"


ADDS_UP = """
#include <stdio.h>
int main() {
    int n, x;
    TYPE sum = 0;
    scanf("%d", &n);
    while (n-- && scanf("%d", &x))
        sum += x;
    printf("%lld\\n", (long long) sum);
}
"""


@pytest.mark.slow
def test_an_overflow_is_found_with_its_line_and_is_not_called_a_crash():
    need("gcc")
    options = {"cases": 400, "shrink_budget": 0, "out": "out"}
    failure = stressed(ADDS_UP.replace("TYPE", "int"), "sol.c", **options).failure
    assert failure.undefined_behaviour and "signed integer overflow" in failure.message
    assert "sol.c:7" in failure.message and "plain build does not crash" in failure.message
    assert failure.crash_line.number == 7
    said = propjudge(*shlex.split(failure.replay)[1:], status=1).stdout
    assert said.startswith("RTE sol.c: Undefined behaviour\n")
    right = stressed(ADDS_UP.replace("TYPE", "long long"), "sol.c")
    assert right.verdict == "AC" and checks(right)["sanitizers"] == checks(right)["limits"]


@pytest.mark.slow
def test_the_limits_are_judged_on_the_plain_build_alone():
    need("gcc")
    hungry = """
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    int main() {
    #ifdef __SANITIZE_ADDRESS__
        for (;;) memset(malloc(1 << 20), getchar(), 1 << 20), fflush(stdout);
    #endif
        puts("1");
    }
    """
    found = stressed(hungry, "sol.c", cases=2, memory_limit=32, flags="-O0")
    assert found.verdict == "AC" and found.usage.memory < 32
    assert "sanitizers" not in checks(found) and any("sanitizers" in n for n in found.notes)


@pytest.mark.slow
def test_a_program_that_starts_slowly_still_meets_the_largest_size():
    source = "import time; time.sleep(0.2)\n" + READ + "assert n < 200000"
    found = stressed(source, cases=None, budget=2, shrink_budget=0)
    assert found.verdict == "RTE" and found.failure.sizes == {"n": 200_000}


@pytest.mark.slow
def test_a_timeout_under_cpython_says_that_pypy_may_pass():
    need("pypy3")
    source = "import sys\nwhile sys.implementation.name == 'cpython': pass"
    found = stressed(source, time_limit=0.5, shrink_budget=0)
    assert found.verdict == "TLE" and any("PyPy may pass: it takes" in n for n in found.notes)


@pytest.mark.parametrize(
    ("options", "when_large", "says"),
    [
        ((), "pass", "AC  sol.py: No fault found.*; it needs PyPy"),
        (("--python", "python3"), "pass", "TLE sol.py"),
        ((), "assert n < 100", "RTE sol.py"),
    ],
    ids=["excused", "a chosen Python", "the search goes on"],
)
@pytest.mark.slow
def test_from_a_statement_pypy_excuses_a_timeout(options, when_large, says):
    need("pypy3")
    spin = "import sys\nwhile 3 < n < 100 and sys.implementation.name == 'cpython': pass\n"
    write(Path("sol.py"), f"{READ}{spin}{when_large}\nprint(sum(a))")
    text = STATEMENT.format(task="Find their sum.", more="", output="Print the sum.", answer=12)
    words = ("--statement", write(Path("p.md"), text), "--time-limit", 0.5, "--shrink-budget", 0)
    words += ("--seed", 1, "--cases", 400, "--jobs", 1, *options)
    shown = propjudge("stress", "sol.py", *words, status=int(not says.startswith("AC"))).stdout
    assert re.match(says, shown)


@pytest.mark.slow
def test_a_default_limit_is_named_as_such():
    found = stressed("print(len(b'x' * 400_000_000))", shrink_budget=0)
    assert found.verdict == "MLE" and any("with --memory-limit" in n for n in found.notes)


BRUTE = READ + "while n > 100: pass\nprint(sum(a))"
CRASHES_WHEN_LARGE = READ + "assert n < 200000\nprint(sum(a))"


@pytest.mark.slow
def test_sizes_beyond_a_slow_reference_meet_the_other_checks():
    options = {"ref": write(Path("ref.py"), BRUTE), "cases": None, "shrink_budget": 0, "out": "out"}
    # The budget only has to last until the reference is seen to be slow.
    for budget in (2, 8, 30):
        if (found := stressed(CRASHES_WHEN_LARGE, budget=budget, **options)).failure:
            break
    assert found.failure.sizes == {"n": 200_000} and not found.failure.has_expected
    assert checks(found)["reference"] > 100
    again = stressed(CRASHES_WHEN_LARGE, budget=30, **options)
    assert (again.cases, again.failure.origin) == (1, "earlier failure")


@pytest.mark.slow
def test_a_generators_large_inputs_are_run_although_the_reference_is_too_slow():
    write(Path("gen.py"), "import sys; n = int(sys.argv[1]); print(n); print(*[1] * n)")
    options = {"gen": ["gen.py 3", "gen.py 2000"], "ref": write(Path("ref.py"), BRUTE)}
    found = stressed(READ + "print(sum(a) // (n < 9))", budget=8, shrink_budget=0, **options)
    assert found.verdict == "RTE" and not found.failure.has_expected
    assert any("too slow on a large input from gen.py 2000" in note for note in found.notes)


@pytest.mark.slow
def test_a_class_is_judged_without_a_reference():
    sources = {"a": SUM, "b": READ + "print(a[0] + a[1] + a[2])", "c": READ + "print(sum(a[:3]))"}
    for name, source in sources.items():
        write(Path(f"class/{name}.py"), source)
    samples = suite(Path("samples"), ("4\n1 2 3 0\n", "6\n"))
    described = write(Path("in.format"), "n in 1..9\na[n] in 0..9")
    result = api.stress("class", input_format=described, samples=samples, **FEW | {"jobs": 2})
    assert [each.verdict for each in result.submissions] == ["AC", "RTE", "AC"]
