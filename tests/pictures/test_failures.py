from pathlib import Path

import pytest

import propjudge
from propjudge._pictures.illustrator import Illustrator
from propjudge._session.folder import load_result
from support import result_of, suite, write

TREE = "n  in 2..10^5\nrepeat n-1\n    u v  as tree on n\n"
EXAMPLES = Path(__file__).parents[2] / "examples"


def failure_on(text, *options):
    write(Path("zero.py"), "print(0)\n")
    write(Path("tree.format"), TREE)
    suite(Path("tests"), (text, "1\n"))
    result = result_of("test", "zero.py", "--tests", "tests", *options)
    return result["submissions"][0]["failure"]


def test_a_stored_failure_keeps_its_picture_and_names():
    failure_on("2\n2 1\n", "--input-format", "tree.format")
    (file,) = Path("propjudge-out").glob("*/result.json")
    failure = load_result(file).submissions[0].failure
    assert [(edge.tail, edge.head) for edge in failure.picture[0].graph.edges] == [(2, 1)]
    assert [value.label for value in failure.names] == ["n", "u₁", "v₁"]


def test_a_long_input_is_not_drawn_and_says_so():
    star = "9000\n" + "".join(f"1 {leaf}\n" for leaf in range(2, 9001))
    failure = failure_on(star, "--input-format", "tree.format")
    assert "too many to draw" in failure["picture"][0]["omitted"]


def test_a_problems_own_picture_wins():
    write(
        Path("own.py"),
        "import propjudge\n"
        f"problem = propjudge.Problem(name='own', input_format=propjudge.InputFormat({TREE!r}),\n"
        "    draw=lambda *_: [propjudge.Panel(title='Mine', rows=1, columns=1)])\n",
    )
    failure = failure_on("2\n2 1\n", "-p", "own.py")
    assert [panel["title"] for panel in failure["picture"]] == ["Mine"]
    assert len(failure["names"]) == 3


def test_a_fault_in_drawing_does_not_cost_the_verdict(monkeypatch):
    monkeypatch.setattr(Illustrator, "picture", lambda *_: 1 / 0)
    write(Path("zero.py"), "print(0)\n")
    write(Path("one.py"), "print(1)\n")
    result = propjudge.stress(
        "zero.py", ref="one.py", input_format=propjudge.InputFormat(TREE), seed=1, jobs=1
    )
    (submission,) = result.submissions
    assert submission.verdict == "WA"
    assert "no picture: ZeroDivisionError" in submission.failure.message


@pytest.mark.slow
def test_a_generators_trees_are_drawn_without_any_format():
    folder = EXAMPLES / "tree_diameter"
    parts = "--ref", folder / "brute.py", "--gen", folder / "gen.py"
    result = result_of("stress", folder / "wrong.py", *parts, "--seed", "1", "--jobs", "1")
    failure = result["submissions"][0]["failure"]
    (panel,) = failure["picture"]
    assert len(panel["graph"]["vertices"]) == int(failure["input"].split()[0])
    assert failure["names"] == []
