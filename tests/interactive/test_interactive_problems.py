"""The commands work on interactive and multi-pass problems, in either convention."""

import shlex
import shutil
from pathlib import Path

import pytest

from support import ROOT, need, propjudge, result_of, suite, write

pytestmark = pytest.mark.slow

GENERATOR = """
    import random, sys
    random.seed(sys.argv[-1])
    n = random.randint(1, 1000)
    print(n, random.randint(1, n))
"""
# The submission hears n and k, and must say n - k. No program can pass unless k is at most n.
GAME = """
    import sys
    n, k = map(int, open(sys.argv[1]).read().split())
    print(n, k, flush=True)
    is_right = sys.stdin.readline().split() == [str(n - k)] and k <= n
"""
ICPC = GAME + "    sys.exit(42 if is_right else 43)\n"
TESTLIB = GAME + "    sys.exit(0 if is_right else 'wrong answer no')\n"
RIGHT = "n, k = map(int, input().split()); print(n - k)"
WRONG = "n, k = map(int, input().split()); print(n - k + (k >= 7))"


def game(interactor=ICPC):
    for name, text in {"gen.py": GENERATOR, "right.py": RIGHT, "wrong.py": WRONG}.items():
        write(Path(name), text)
    return "--interactor", write(Path("interactor.py"), interactor)


def only(*arguments, **options):
    (submission,) = result_of(*arguments, **options)["submissions"]
    return submission


def inputs(*texts):
    for number, text in enumerate(texts):
        write(Path(f"tests/{number}.in"), text)
    return "--tests", "tests"


def said(submission):
    return [(t["run"], t["speaker"], t["text"]) for t in submission["failure"]["transcript"]]


@pytest.mark.parametrize("interactor", [ICPC, TESTLIB], ids=["icpc", "testlib"])
def test_stress_needs_no_reference_and_keeps_to_inputs_that_the_generator_makes(interactor):
    flags = *game(interactor), "--gen", "gen.py", "--seed", 1, "--cases", 120
    assert only("stress", "right.py", *flags, status=0)["cases"] == 120
    found = only("stress", "wrong.py", *flags, status=1)
    assert (found["failure"]["input"], found["failure"]["validity"]) == ("7 7\n", "checked")
    assert said(found) == [(1, "judge", "7 7\n"), (1, "submission", "1\n")]


def test_a_missing_flush_is_shrunk_like_any_failure():
    write(Path("mute.py"), "import sys; input(); print(0); sys.stdin.readline()")
    flags = *game(), "--gen", "gen.py", "--seed", 1, "--shrink-budget", 120
    found = only("stress", "mute.py", *flags, status=1)
    assert (found["verdict"], found["failure"]["input"]) == ("TLE", "1 1\n")


def test_a_failure_shows_its_transcript_and_no_comparison_and_can_be_replayed():
    write(Path("rude.py"), "input(); print('<b>\\x1b[2J')")
    shown = propjudge("test", "rude.py", *game(), *inputs("9 8\n"), status=1).stdout
    page = next(Path("propjudge-out").glob("*/report.html")).read_text()
    assert "< 9 8\n  > <b>" in shown and "<samp>&lt;b&gt;" in page
    assert not any(text in shown + page for text in ("\x1b", ">Expected", "\nExpected"))
    (replay,) = (line for line in shown.splitlines() if "propjudge test" in line)
    propjudge(*shlex.split(replay)[1:], status=1)


@pytest.mark.parametrize("guard", [(), ("--ref", "right.py"), ("--input-format", "format")])
def test_shrink_edits_an_input_only_if_something_can_tell_a_valid_one(guard):
    write(Path("format"), "n k\n1 <= k <= n <= 1000\n")
    write(Path("big.in"), "900 800\n")
    samples = "--samples", inputs("1 1\n", "5 2\n", "1000 999\n")[1]
    found = only("shrink", "wrong.py", "big.in", *game(), *samples, *guard, status=1)
    assert found["failure"]["input"] == ("7 7\n" if guard else "900 800\n")
    assert any("--validator" in note for note in found["notes"]) == (not guard)


def test_a_format_that_is_only_guessed_makes_no_inputs_unless_a_reference_passes_on_them():
    flags = *game(), "--samples", inputs("1 1\n", "5 2\n", "1000 999\n")[1], "--cases", 100
    assert "--ref" in propjudge("stress", "right.py", *flags, status=2).stderr
    assert only("stress", "right.py", *flags, "--ref", "right.py", "--seed", 1)["verdict"] == "AC"


def test_a_reference_that_the_interactor_rejects_is_a_judge_error():
    flags = *game(), "--gen", "gen.py", "--ref", "wrong.py", "--seed", 1
    found = only("stress", "right.py", *flags, status=3)
    assert "the reference wrong.py fails against the interactor" in found["error"]


def test_an_interactor_that_accepts_anything_is_refused():
    found = only("test", "wrong.py", *game(GAME), *inputs("9 8\n"), status=3)
    assert "whatever the submission answers" in found["error"]


def test_an_interactor_that_prints_its_verdict_is_refused_even_if_it_crashes_on_junk():
    prints = (
        "import sys; print(open(sys.argv[1]).read(), end='', flush=True); print(int(input()) == 1)"
    )
    found = only("test", "wrong.py", *game(prints), *inputs("9 8\n"), status=3)
    assert "exit status" in found["error"]


def test_an_interactor_that_waits_for_its_input_on_stdin_is_suspected():
    found = only(
        "test", "right.py", *game("import sys; sys.stdin.read(); sys.exit(43)"), *inputs("9 8\n")
    )
    assert "first argument" in " ".join(found["notes"])


def test_points_on_a_stored_test_are_compared_with_those_of_the_reference():
    points = GAME + "    print('points', 100 if is_right else 5, file=sys.stderr); sys.exit(7)\n"
    flags = *game(points), *inputs("9 8\n"), "--ref", "right.py"
    only("test", "right.py", *flags, status=0)
    found = only("test", "wrong.py", *flags, status=1)
    assert "a score of 5, against 100" in found["failure"]["message"]


def test_mutants_that_ask_for_ever_do_not_hold_a_suite_up():
    answers_any_number = """
        import sys
        print(open(sys.argv[1]).read(), end="", flush=True)
        while (said := sys.stdin.readline()) == "?\\n":
            print("no", flush=True)
        sys.exit(42 if said == "!\\n" else 43)
    """
    write(
        Path("ref.py"), "input()\nn = 2\nwhile n != 0:\n    print('?'); input(); n -= 1\nprint('!')"
    )
    flags = *game(answers_any_number), "--gen", "gen.py", "--ref", "ref.py", "--count", 2
    assert result_of("generate", *flags, "--out", "suite", status=0)["suite"]["mutants"] > 0


def test_an_assertion_of_the_interactor_rejects_unless_it_is_about_the_input():
    asserting = """
        import sys
        n, k = map(int, open(sys.argv[1]).read().split())
        assert k <= n
        print(n, k, flush=True)
        assert int(input()) == n - k, "bad difference"
    """
    assert only("test", "right.py", *game(asserting), *inputs("9 8\n"))["verdict"] == "AC"
    found = only("test", "wrong.py", *game(asserting), *inputs("9 8\n"), status=1)
    assert "bad difference" in found["failure"]["message"]
    assert "k <= n" in only("test", "right.py", *game(asserting), *inputs("8 9\n"))["error"]


def test_one_game_leaves_nothing_to_the_next():
    leaving = """
        import os, random, sys
        assert "seen" not in globals() and not os.listdir(sys.argv[3])
        seen = open(sys.argv[3] + "note", "w")
        os.chdir(sys.argv[3])
        print(5, 3, flush=True)
        is_right = sys.stdin.readline() == "2\\n"
        sys.stdin.close(), sys.stdout.close()
        sys.exit(42 if is_right else 43)
    """
    write(Path("chatty.py"), "input(); print('2\\nleft over', flush=True)")
    flags = *game(leaving), "--gen", "gen.py", "--cases", 130, "--jobs", 1
    assert only("stress", "chatty.py", *flags, status=0)["cases"] == 130


def test_a_late_and_rare_failure_has_a_transcript_too():
    write(Path("rare.py"), "n, k = map(int, input().split()); print(n - k + (n == 150))")
    tests = inputs(*(f"{n} 1\n" for n in range(1, 151)))
    found = only("test", "rare.py", *game(), *tests, "--jobs", 1, status=1)
    assert said(found) == [(1, "judge", "150 1\n"), (1, "submission", "150\n")]


def test_a_checker_judges_what_a_testlib_interactor_writes():
    passing_on = """
        import sys
        print(open(sys.argv[1]).read(), end="", flush=True)
        open(sys.argv[2], "w").write(sys.stdin.readline())
    """
    flags = *game(passing_on), "--checker", "lines", "--ref", "right.py", *inputs("9 8\n")
    assert only("test", "right.py", *flags)["verdict"] == "AC"
    assert only("test", "wrong.py", *flags)["verdict"] == "WA"
    solved = result_of("solve", "tests/0.in", *flags[:6], status=0)
    assert solved["answer"] == "1\n"


def test_solve_prints_how_the_reference_plays():
    shown = propjudge("solve", "-", *game(), "--ref", "right.py", input="9 8\n", status=0)
    assert shown.stdout == "< 9 8\n> 1\n"


def test_an_interactive_statement_names_the_cure_and_then_works():
    text = (
        "# Minus\n\nThis is an interactive problem.\n\n## Input\n\nA line.\n\n## Output\n\nOne.\n"
    )
    flags = "--statement", write(Path("problem.md"), text), "--gen", "gen.py", "--cases", 5
    interactor = game()
    assert "--interactor" in propjudge("stress", "right.py", *flags, status=2).stderr
    propjudge("stress", "right.py", *flags, *interactor, status=0)


# The first pass turns a number into a word, and the second must turn the word back.
TWO_PASSES = """
    import os, sys
    text, feedback = open(sys.argv[1]).read(), sys.argv[3]
    if {is_interactor}:
        print(text, end="", flush=True)
    word = sys.stdin.readline().strip()
    assert not os.path.exists(feedback + "nextpass.in")
    if text.startswith("encode"):
        open(feedback + "number", "w").write(text.split()[1])
        open(feedback + "nextpass.in", "w").write(f"decode {{word}}\\n")
        sys.exit(42)
    sys.exit(42 if word == open(feedback + "number").read() else 43)
"""
CODEC = "step, word = input().split(); print(hex(int(word)) if step == 'encode' else int(word, 16))"
SMUGGLER = """
    import os
    step, word = input().split()
    print(open("kept").read() if os.path.exists("kept") else "x", flush=True)
    open("kept", "w").write(word)
"""


@pytest.mark.parametrize("flag", ["--interactor", "--checker"])
def test_each_pass_starts_afresh_while_the_feedback_folder_stays(flag):
    driver = write(Path("judge.py"), TWO_PASSES.format(is_interactor=flag == "--interactor"))
    flags = flag, driver, "--passes", 2, *inputs("encode 255\n")
    assert only("test", write(Path("codec.py"), CODEC), *flags)["verdict"] == "AC"
    found = only("test", write(Path("smuggler.py"), SMUGGLER), *flags, status=1)
    assert found["failure"]["message"].startswith("in pass 2")
    assert said(found)[2:] == [(2, "judge", "decode x\n"), (2, "submission", "x\n")]


@pytest.mark.parametrize(
    ("status", "words"), [(42, "pass 3, which is too many"), (43, "both rejects")]
)
def test_a_pass_that_may_not_follow_is_a_judge_error(status, words):
    text = f"import sys; open(sys.argv[3] + 'nextpass.in', 'w'); sys.exit({status})"
    flags = "--checker", write(Path("judge.py"), text), "--passes", 2, *inputs("1\n")
    assert words in only("test", write(Path("a.py"), ""), *flags, status=3)["error"]


def test_a_testlib_interactor_hands_its_output_file_to_the_next_pass():
    text = """
        import sys
        step, word, number = open(sys.argv[1]).read().split()
        print(step, word, flush=True)
        heard = sys.stdin.readline().strip()
        open(sys.argv[2], "w").write(f"decode {heard} {number}")
        sys.exit(not heard or (step == "decode" and heard != number))
    """
    flags = "--interactor", write(Path("judge.py"), text), "--passes", 2, *inputs("encode 9 9\n")
    assert only("test", write(Path("codec.py"), CODEC), *flags)["verdict"] == "AC"
    assert only("test", write(Path("smuggler.py"), SMUGGLER), *flags)["verdict"] == "WA"


def test_several_passes_need_a_program_that_asks_for_them():
    tests = suite(Path("tests"), ("1\n", "1\n"))
    done = propjudge("test", write(Path("a.py"), ""), "--passes", 2, "--tests", tests, status=2)
    assert "--interactor" in done.stderr


def test_a_plugin_names_its_interactor():
    game()
    text = """
        from pathlib import Path
        from propjudge import Problem

        def pair(source, size):
            n = source.integer(1, size)
            return f"{n} {source.integer(1, n)}\\n"

        problem = Problem(
            name="minus", generators=pair, interactor=Path(__file__).with_name("interactor.py")
        )
    """
    found = only("stress", "wrong.py", "-p", write(Path("minus.py"), text), "--seed", 1, status=1)
    assert found["failure"]["input"] == "7 7\n"


def test_the_example_in_the_manual_shrinks_to_its_minimum():
    need("g++")
    shutil.copytree(ROOT / "examples", "examples")
    lines = (ROOT / "docs/interactive.md").read_text().replace("\\\n", "").splitlines()
    words = shlex.split(next(line for line in lines if line.startswith("propjudge stress")))[1:]
    assert only(*words, "--seed", 1, "--cases", 5000, status=1)["failure"]["input"] == "4 3\n"
    right = [word.replace("wrong", "right") for word in words]
    assert only(*right, "--cases", 200, status=0)["verdict"] == "AC"
