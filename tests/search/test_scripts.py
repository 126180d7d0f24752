"""A user's own generator, reference, validator and checker."""

import subprocess
import sys
from pathlib import Path

import pytest

from propjudge._execution.executor import Executor
from propjudge._model.result import Limits
from propjudge._model.script import Script
from propjudge._parts.generators import ProgramGenerator
from propjudge._parts.programs import Builder, PartProgram
from support import doubling_scripts, need, propjudge, result_of, write

GENERATORS = {
    "module functions": """
        import random, sys
        random.seed(int(sys.argv[-1]))
        values = random.sample(range(-50, 50), 5) + random.choices("ab", k=3)
        random.shuffle(values)
        print(values, random.random(), random.getrandbits(70), random.randrange(-9, 9, 2))
        print(random.gauss(0, 1), random.uniform(1, 2), random.randint(-10**30, 5))
    """,
    "from import": "import sys\nfrom random import *\nseed(sys.argv[-1])\nprint(randint(1, 99), random())",
    "Random object": "import random, sys; print(random.Random(int(sys.argv[-1])).randint(1, 10**9))",
    "a helper with state": "import helper; print(helper.rng.random(), open('words.txt').read())",
    "in a thread": "import sys, threading; threading.Timer(0.002, print, sys.argv[1:]).start()",
    "closes stdout": "import sys; print(sys.argv[1:]); sys.stdout.close()",
}
# Any divisor above 1 is right.
CHECKERS = {
    "testlib": """
        import sys
        n, found = (int(open(name).read()) for name in sys.argv[1:3])
        sys.exit(0 if found > 1 and n % found == 0 else "not a divisor")
    """,
    "icpc": """
        import sys
        n, found = int(open(sys.argv[1]).read()), int(input())
        if found > 1 and n % found == 0: sys.exit(42)
        open(sys.argv[3] + "judgemessage.txt", "w").write("not a divisor")
        sys.exit(43)
    """,
}


@pytest.mark.parametrize("python", [None, "pypy3"])
@pytest.mark.parametrize("name", GENERATORS)
def test_a_generator_makes_what_it_makes_without_propjudge(name, python):
    python = python and need(python)
    write(Path("helper.py"), "import random, sys; rng = random.Random(int(sys.argv[-1]))")
    write(Path("words.txt"), "words")
    script = Script(write(Path("gen.py"), GENERATORS[name]), ("extra",))
    command = [python or sys.executable, "gen.py", "extra"]
    wanted = [subprocess.check_output([*command, str(seed)], text=True) for seed in (1, 2, 3)]
    with Executor() as executor:
        generator = ProgramGenerator(
            PartProgram(script, "generator", Builder(executor, Limits(), python))
        )
        made = [generator.with_seed(1).text for _ in range(3)][:1]
        generator.prepare_seeds([2, 3])
        assert made + [generator.with_seed(seed).text for seed in (2, 3)] == wanted


@pytest.mark.parametrize("convention", CHECKERS)
def test_a_checker_program_allows_several_answers(convention):
    write(Path("gen.py"), "import random; print(random.randint(2, 500))")
    write(Path("ref.py"), "print(input())")
    write(Path("check.py"), CHECKERS[convention])
    write(
        Path("least.py"), "n = int(input()); print(min(d for d in range(2, n + 1) if n % d == 0))"
    )
    write(Path("two.py"), "print(2)")
    scripts = ("--gen", "gen.py", "--ref", "ref.py", "--checker", "check.py", "--cases", 40)
    right, wrong = result_of("stress", "least.py", "two.py", *scripts)["submissions"]
    assert (right["verdict"], wrong["verdict"]) == ("AC", "WA")
    assert (wrong["failure"]["input"], wrong["failure"]["message"]) == ("3\n", "not a divisor")


def test_a_checker_that_crashes_is_no_wrong_answer():
    scripts = doubling_scripts()
    write(Path("check.py"), "import sys; int(open(sys.argv[2]).read())")
    write(Path("a.py"), "print('junk')")
    found = result_of("stress", "a.py", *scripts, "--checker", "check.py")["submissions"][0]
    assert found["verdict"] is None and "the checker check.py failed" in found["error"]
    assert "reject it with `assert`" in found["error"]


@pytest.mark.parametrize(("valid", "invalid"), [(0, 3), (42, 43)])
def test_validators_follow_either_convention(valid, invalid):
    write(
        Path("v.py"),
        f"import sys; sys.exit({valid} if sys.stdin.read() == '1 2\\n' else {invalid})",
    )
    Path("untidy").write_bytes(b"\xef\xbb\xbf1\t2 \r\n\r\n")
    write(Path("other"), "3\n")
    said = propjudge("validate", "untidy", "other", "--validator", "v.py", status=1).stdout
    assert said.startswith("untidy: valid\nother: invalid: the validator v.py rejects it")


@pytest.mark.parametrize("death", ["SIGSEGV", "SIGKILL", "SIGABRT"])
def test_a_validator_that_dies_of_a_signal_is_a_judge_error(death):
    scripts = doubling_scripts()
    write(Path("v.py"), f"import signal; signal.raise_signal(signal.{death})")
    write(Path("in"), "3\n")
    (finding,) = result_of("validate", "in", "--validator", "v.py", status=3)["inputs"]
    assert finding["valid"] is None and "the validator v.py failed" in finding["error"]
    error = result_of("stress", "ref.py", *scripts, "--validator", "v.py", status=3)["error"]
    assert "the validator v.py failed" in error and "invalid" not in error


def test_a_validator_may_reject_with_a_failed_assertion():
    need("g++")
    write(
        Path("v.cpp"),
        "#include <cassert>\n#include <iostream>\nint main() { int n; std::cin >> n; assert(n < 9); }",
    )
    write(Path("in"), "10\n")
    assert "in: invalid" in propjudge("validate", "in", "--validator", "v.cpp", status=1).stdout


def test_a_generator_in_another_language_gets_its_arguments_and_the_smallest_seed_wins():
    need("gcc")
    source = """
        #include <stdio.h>
        #include <stdlib.h>
        int main(int count, char **words) {
            srand(atoi(words[2]));
            int n = 1 + rand() % atoi(words[1]);
            printf("%d\\n", n);
            while (n--) printf("%d ", rand() % 10);
        }
    """
    write(Path("gen.c"), source)
    write(Path("ref.py"), "input(); print(max(input().split()))")
    write(Path("a.py"), "input(); print(max(input().split()[:2]))")
    scripts = ("--gen", "gen.c 30", "--ref", "ref.py", "--seed", 1)
    failure = result_of("stress", "a.py", *scripts)["submissions"][0]["failure"]
    assert failure["input"].startswith("3\n")
    assert failure["shrinking"]["methods"][0] == "a fresh search over further seeds"


def test_a_generator_that_cannot_be_seeded_is_flagged():
    scripts = doubling_scripts()
    write(
        Path("gen.py"),
        "import secrets; print(secrets.randbits(60))",
    )
    notes = result_of("stress", "ref.py", *scripts, "--cases", 9)["submissions"][0]["notes"]
    assert "gen.py is not deterministic" in notes[0]


def test_a_reference_that_dies_in_a_thread_is_a_judge_error():
    scripts = doubling_scripts()
    write(Path("a.py"), "print(2 * int(input()))")
    write(Path("ref.py"), "import threading; threading.Thread(target=lambda: 1 / 0).start()")
    assert "a thread died" in result_of("stress", "a.py", *scripts, status=3)["error"]


def test_parts_that_only_print_their_opinion_are_not_believed():
    scripts = doubling_scripts()
    write(Path("a.py"), "print(2 * int(input()) + 1)")
    write(Path("says.py"), "print('WRONG')")
    checked = result_of("stress", "a.py", *scripts, "--checker", "says.py", status=3)
    assert "accepts any output" in checked["error"]
    validated = result_of("stress", "a.py", *scripts, "--validator", "says.py")["submissions"][0]
    assert validated["failure"]["input"] == "1\n" and "accepts junk" in validated["notes"][0]


def test_a_generator_that_ignores_its_seed_is_flagged():
    scripts = doubling_scripts()
    write(Path("gen.py"), "import random; random.seed(42); print(random.randint(1, 99))")
    assert "the same input" in propjudge("stress", "ref.py", *scripts, "--cases", 20).stdout
