"""Checkers that give points, as testlib's and the ICPC format's do."""

from pathlib import Path

import pytest

from support import doubling_scripts, result_of, suite, write

# It ends as testlib does after `quitp`, `quitpi` or `_pc`: the output says with what.
ECHOING = """
    import sys
    status, _, words = open(sys.argv[2]).read().partition(" ")
    print(words, file=sys.stderr)
    sys.exit(int(status) if status.isdigit() else 2)
"""
SCORING = """
    import sys
    name, _, text = sys.stdin.read().partition(" ")
    if not name.endswith(".txt"):
        sys.exit(43)
    open(sys.argv[3] + name, "w").write(text)
    sys.exit(42)
"""


def assert_judged(checker, answer, expected):
    """`expected` has, for each output, its verdict and a part of its message."""
    write(Path("check.py"), checker)
    for number, output in enumerate(expected):
        write(Path(f"class/{number:02}.py"), f"print({output!r})")
    tests = suite(Path("tests"), ("", answer))
    found = result_of("test", "class", "--tests", tests, "--checker", "check.py")["submissions"]
    for submission, (output, (verdict, message)) in zip(found, expected.items(), strict=True):
        assert submission["verdict"] == verdict, output
        assert message in (submission["error"] or submission["tests"][0]["message"])


def test_testlibs_partial_credit_is_no_pass():
    expected = {
        "0 partially correct (0) nothing": ("WA", "no credit"),
        "3 partially correct (3)": ("WA", "only 3% of the credit"),
        "100 partially correct (100)": ("AC", ""),
        "7 points 0": ("WA", "no credit"),
        "7 points 2.5 close": ("WA", "a score of 2.5, against 4 for the expected answer"),
        "7 points 4": ("AC", ""),
    }
    assert_judged(ECHOING, "7 points 4", expected)


@pytest.mark.slow
def test_testlibs_words_are_read_with_care():
    expected = {
        "7 points points_info=9": ("WA", "where the expected answer gets full credit"),
        "7 points points_info=a,b": (None, "must be one number, not 'a,b'"),
        "150 partially correct (150)": (None, "n cannot be 150"),
        "100 partially correct (50) built for TESTSYS": ("WA", "only 50%"),
        "0 debugging\npartially correct (0)": ("WA", "no credit"),
        "0 ok found\npartially correct (0)": ("AC", ""),
        "7 a crash": (None, "status 7"),
    }
    assert_judged(ECHOING, "0 ok", expected)


@pytest.mark.slow
def test_an_icpc_checkers_score_is_held_to_that_of_the_answer():
    expected = {
        "score.txt 10": ("AC", ""),
        "score.txt 11": ("AC", ""),
        "score.txt 9": ("WA", "a score of 9, against 10"),
        "score.txt nan": (None, "score.txt must be one number"),
        "score_multiplier.txt 1": ("AC", ""),
        "score_multiplier.txt 0.5": ("WA", "only 0.5 of the credit"),
        "score_multiplier.txt 2": (None, "from 0 to 1"),
    }
    assert_judged(SCORING, "score.txt 10", expected)


@pytest.mark.slow
def test_a_checker_that_gives_junk_the_same_points_is_refused():
    same = "import sys; print('points 1', file=sys.stderr); sys.exit(7)"
    assert_judged(same, "5", {"6": (None, "accepts any output")})


@pytest.mark.slow
def test_stress_finds_an_input_that_earns_only_partial_credit():
    checker = """
        import sys
        output, answer = (open(name).read() for name in sys.argv[2:4])
        print("points", 10 if output == answer else 4, file=sys.stderr)
        sys.exit(7)
    """
    options = *doubling_scripts(), "--checker", write(Path("check.py"), checker), "--seed", 1
    write(Path("my.py"), "print(min(2 * int(input()), 600))")
    (found,) = result_of("stress", "my.py", *options, "--shrink-budget", 0, status=1)["submissions"]
    assert int(found["failure"]["input"]) > 300
    assert "a score of 4, against 10" in found["failure"]["message"]
    result_of("stress", "ref.py", *options, "--cases", 5, status=0)
