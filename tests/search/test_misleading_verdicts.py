"""A fault of a generator, a reference or a checker is never blamed on the submission, or hidden."""

import subprocess
import sys
from pathlib import Path

import pytest

import propjudge as api
from support import doubling_scripts, judged, need, propjudge, result_of, started, suite, write

pytestmark = pytest.mark.slow

NO_SHRINKING = ("--shrink-budget", 0)


def only(result):
    (submission,) = result["submissions"]
    return submission


@pytest.mark.parametrize("order", [1, -1])
def test_every_generator_is_used(order):
    write(Path("gen.py"), "import random, sys; print(random.randint(*map(int, sys.argv[1:3])))")
    write(Path("ref.py"), "print(input())")
    write(Path("a.py"), "n = int(input()); print(n if n > 9 else 0)")
    first, second = ["gen.py 100 999", "gen.py 1 9"][::order]
    scripts = ("--gen", first, "--gen", second, "--ref", "ref.py", "--cases", 40)
    assert only(result_of("stress", "a.py", *scripts))["failure"]["origin"] == "gen.py 1 9"
    assert set(only(result_of("stress", "ref.py", *scripts, "--out", "new"))["families"]) == {
        first,
        second,
    }


def test_no_repeated_option_is_dropped_in_silence():
    write(Path("a.py"), "print(input())")
    suite(Path("one"), ("1", "2"))
    suite(Path("two"), ("1", "1"))
    limits = ("--time-limit", 1, "--time-limit", 3)
    done = propjudge("test", "a.py", "--tests", "one", "--tests", "two", *limits, status=1)
    assert "1 of 2 tests passed" in done.stdout and "first on test one/1" in done.stdout
    assert "--time-limit takes one value, so 3.0 is used and 1.0 is not" in done.stderr
    write(Path("never.py"), "assert False")
    write(Path("always.py"), "")
    propjudge("validate", "one", "--validator", "never.py", "--validator", "always.py", status=1)


@pytest.mark.parametrize("python", ["", "pypy3 "])
def test_the_seed_can_go_anywhere_and_few_inputs_are_in_the_headline(python):
    need(python.strip() or "python3")
    write(
        Path("gen.py"), "import random, sys; random.seed(sys.argv[1]); print(random.randint(1, 5))"
    )
    write(Path("ref.py"), "print(input())")
    write(Path("a.py"), "print(input().replace('3', '0'))")
    few = ("stress", "ref.py", "--gen", f"{python}gen.py 5", "--ref", "ref.py", "--cases", 12)
    done = propjudge(*few, status=0)
    assert done.stdout.startswith("AC  ref.py: Accepted, but on only 1 distinct input\n")
    assert "'gen.py {seed} 100'" in done.stdout
    assert "on only 1 distinct input</h1>" in next(Path().glob("*/*/report.html")).read_text()
    scripts = ("--gen", python + "gen.py {seed} 5", "--ref", "ref.py", *NO_SHRINKING)
    assert only(result_of("stress", "a.py", *scripts))["failure"]["input"] == "3\n"


def test_a_pass_on_many_inputs_has_a_plain_headline():
    done = propjudge("stress", "ref.py", *doubling_scripts(), "--cases", 150, status=0)
    assert done.stdout.startswith("AC  ref.py: Accepted\n")


@pytest.mark.parametrize("clock", ["int(time.time())", "time.time()", "time.time_ns()"])
def test_a_python_generator_that_is_seeded_by_the_clock_is_varied_and_repeatable(clock):
    scripts = (*doubling_scripts(), "--seed", 1, "--cases", 30, *NO_SHRINKING)
    write(
        Path("gen.py"), f"import random, time; random.seed({clock}); print(random.getrandbits(60))"
    )
    found = only(result_of("stress", "ref.py", *scripts))
    assert (found["distinct"], found["notes"]) == (30, [])
    write(Path("a.py"), "print(0)")
    assert len({only(result_of("stress", "a.py", *scripts))["failure"]["input"] for _ in "12"}) == 1


def test_a_compiled_generator_that_is_seeded_by_the_clock_is_in_the_headline():
    need("gcc")
    doubling_scripts()
    source = '#include <stdio.h>\n#include <time.h>\nint main(void) { printf("%ld", time(0)); }'
    scripts = ("--gen", write(Path("gen.c"), source), "--ref", "ref.py", "--cases", 60)
    assert "Accepted, but on only" in propjudge("stress", "ref.py", *scripts).stdout.split("\n")[0]


@pytest.mark.parametrize("seed", range(4))
def test_a_reference_that_tosses_a_coin_is_a_judge_error(seed):
    scripts = doubling_scripts()
    write(Path("a.py"), "print(2 * int(input()))")
    write(Path("ref.py"), "import random; print(2 * int(input()) + random.randint(0, 1))")
    result = result_of("stress", "a.py", *scripts, "--seed", seed, status=3)
    assert "the reference gives different answers" in result["error"]


def test_a_reference_that_shows_itself_unsteady_during_shrinking_takes_the_verdict_back():
    scripts = doubling_scripts()
    write(Path("gen.py"), "import random; print(random.choice([1] + [500] * 999))")
    write(
        Path("ref.py"),
        "import random; n = int(input()); print(2 * n if n > 1 else random.random())",
    )
    write(Path("a.py"), "print(0)")
    found = only(result_of("stress", "a.py", *scripts, "--seed", 1, status=3))
    assert (found["verdict"], found["failure"]) == (None, None)


def test_a_reference_that_is_seeded_by_the_second_is_a_judge_error():
    need("gcc")
    source = """
        #include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int main(void) { srand(time(NULL)); printf("%d", rand()); }
    """
    scripts = (*doubling_scripts()[:2], "--ref", write(Path("ref.c"), source))
    assert "different answers" in result_of("stress", "ref.py", *scripts, status=3)["error"]


def test_seeds_that_could_share_a_process_give_what_they_give_by_hand():
    scripts = doubling_scripts()
    source = """
        import math, random, sys
        math.runs = getattr(math, "runs", 0) + 1
        print(random.randint(1, 999) if math.runs == 1 else -1)
    """
    write(Path("gen.py"), source)
    write(Path("a.py"), "print(2 * abs(int(input())))")
    propjudge("stress", "a.py", *scripts, "--cases", 60, "--jobs", 1, status=0)


def test_a_reference_that_feels_the_depth_of_its_stack_answers_as_it_does_by_hand():
    source = """
        def depth():
            try: return depth() + 1
            except RecursionError: return 0
        print(depth())
    """
    scripts = doubling_scripts()
    by_hand = subprocess.check_output([sys.executable, write(Path("ref.py"), source)], text=True)
    write(Path("a.py"), f"print({by_hand})")
    propjudge("stress", "a.py", *scripts, "--cases", 5, status=0)


def test_a_warm_start_does_not_lend_a_program_a_module():
    write(Path("a.py"), "import collections\ntyping = input()\ntyping == '2' and collections.abc")
    by_hand = subprocess.run([sys.executable, "a.py"], input=b"2", capture_output=True)
    found = only(result_of("test", "a.py", "--tests", suite(Path("t"), ("1", ""), ("2", ""))))
    assert found["verdict"] == ("RTE" if by_hand.returncode else "AC")


@pytest.mark.parametrize(
    ("name", "classes"),
    [
        ("Sol.java", "class Main { WRONG } class Sol { RIGHT }"),
        ("a.java", "class Test { WRONG } class Main { RIGHT }"),
        ("a.java", "class Helper { void main(int x) {} } class Solver { RIGHT }"),
        ("a.java", "class Outer { static class Test { WRONG } RIGHT }"),
        ("Sol.java", "class Test { WRONG } class Base { RIGHT } public class Sol extends Base {}"),
    ],
)
def test_java_starts_where_it_would_by_hand(name, classes):
    need("javac")
    for word, said in (("RIGHT", "ok"), ("WRONG", "no")):
        main = f'public static void main(String a[]) {{ System.out.println("{said}"); }}'
        classes = classes.replace(word, main)
    assert judged(name, classes)["verdict"] == "AC"


@pytest.mark.parametrize(("answer", "status"), [("1", 0), ("2", 1)])
@pytest.mark.parametrize("options", [(), ("--json",)])
def test_a_reader_that_leaves_early_changes_neither_the_files_nor_the_status(
    answer, status, options
):
    write(Path("a.py"), "print(1)")
    tests = suite(Path("t"), ("", answer))
    with started("test", "a.py", "--tests", tests, "--csv", "grades.csv", *options) as judge:
        judge.stdout.close()
        assert (judge.stderr.read(), judge.wait()) == ("", status)
    assert "a.py" in Path("grades.csv").read_text()


ASSERTING = {
    "check.py": """
        import sys
        n, found = (int(open(name).read()) for name in sys.argv[1:3])
        assert found == 2 * n, f"expected {2 * n}\\ngot {found}"
    """,
    "check.c": """
        #include <assert.h>
        #include <stdio.h>
        int main(int count, char **files) {
            int n = 0, found = 0;
            fscanf(fopen(files[1], "r"), "%d", &n);
            fscanf(fopen(files[2], "r"), "%d", &found);
            assert(found == 2 * n);
        }
    """,
}


@pytest.mark.parametrize("checker", ASSERTING)
def test_a_checkers_failed_assertion_is_a_wrong_answer(checker):
    need("gcc")
    scripts = (*doubling_scripts(), "--checker", write(Path(checker), ASSERTING[checker]))
    write(Path("a.py"), "print(0)")
    found = only(result_of("stress", "a.py", *scripts, *NO_SHRINKING))
    assert found["verdict"] == "WA" and "found == 2 * n" in found["failure"]["message"]


def test_an_assertion_that_the_reference_fails_too_is_a_judge_error():
    write(Path("check.py"), ASSERTING["check.py"].replace("== 2 * n", "== 2 * n and n < 5"))
    write(Path("a.py"), "n = int(input()); print(2 * n if n < 5 else 0)")
    tests = suite(Path("t"), ("1", "2"), ("7", "14"))
    result = result_of(
        "test", "a.py", "--tests", tests, "--checker", "check.py", "--jobs", 1, status=3
    )
    assert "the checker check.py failed" in result["error"]


def test_in_a_package_a_failed_assertion_stays_a_judge_error():
    write(Path("p/problem.yaml"), "name: P\nvalidation: custom\n")
    write(Path("p/output_validators/v.py"), "import sys; assert input() == '2'; sys.exit(42)")
    suite(Path("p/data/secret"), ("1\n", "2\n"))
    write(Path("a.py"), "print(3)")
    result = result_of("test", "a.py", "-p", "p", "--time-limit", 1, status=3)
    assert "AssertionError" in result["error"]


def test_a_checker_function_may_assert_too():
    def check(input, output, answer):
        assert output.split() == answer.split(), "not the same"

    problem = api.Problem(name="p", reference=str, generators=lambda *_: "1\n", checker=check)
    (found,) = api.stress(write(Path("a.py"), "print(2)"), problem, shrink_budget=0).submissions
    assert found.verdict == "WA" and "not the same" in found.failure.message


def test_a_sanitizer_names_the_users_own_line():
    need("g++")
    source = (
        "#include <vector>\nint main(int count, char **) {\nreturn std::vector<int>(1)[count]; }"
    )
    message = judged("src/a.cpp", source, "--sanitize")["failure"]["message"]
    assert "__n < this->size()" in message and "(at src/a.cpp:3)" in message


def test_the_culprit_among_a_fixed_number_of_cases_is_shown_alone():
    generator = """
        import random
        print(100)
        for _ in range(100):
            n = random.randint(1, 100)
            print(n, random.randint(1, 100), random.randint(1, n))
    """
    solution = """
        for _ in range(int(input())):
            n, d, k = map(int, input().split())
            print(n + d + {})
    """
    write(Path("gen.py"), generator)
    write(Path("ref.py"), solution.format("k"))
    write(Path("a.py"), solution.format("min(k, 6)"))
    scripts = ("--gen", "gen.py", "--ref", "ref.py", "--seed", 1, "--shrink-budget", 120)
    assert only(result_of("stress", "a.py", *scripts))["failure"]["input"] == "1\n7 1 7\n"


@pytest.mark.parametrize(
    ("output", "answer", "checker"),
    [
        ("Yes", "YES", "nocase"),
        ("0.33333", "0.333333333", "float:1e-4"),
        ("2.0", "2", "float:1e-9"),
    ],
)
def test_a_near_miss_names_the_checker_that_accepts_it(output, answer, checker):
    source = f"print({output!r})"
    assert f"--checker {checker})" in judged("a.py", source, answer=answer)["failure"]["message"]
    assert judged("a.py", source, "--checker", checker, answer=answer)["verdict"] == "AC"


def test_integers_that_are_close_are_no_near_miss_but_a_tolerance_covers_them():
    source, answer = "print('Yes', 10**9 + 1)", f"YES {10**9}"
    assert (
        "--checker"
        not in judged("a.py", source, "--checker", "nocase", answer=answer)["failure"]["message"]
    )
    assert (
        judged("a.py", source, "--checker", "float:1e-6,nocase", answer=answer)["verdict"] == "AC"
    )
