"""Exported packages, read back through the command line."""

import os
from pathlib import Path

import pytest

from support import ROOT, SOLUTIONS, need, propjudge, result_of, suite, write


def verdicts(result):
    return [submission["verdict"] for submission in result["submissions"]]


@pytest.mark.parametrize("problem, format", [("tile", "icpc"), ("opttile", "icpc-legacy")])
@pytest.mark.slow
def test_a_package_read_back_gives_the_same_verdicts(problem, format):
    kept = list((SOLUTIONS / problem).glob("accepted/*.py"))
    wrong = SOLUTIONS / problem / "wrong_answer/resume_at_row_start.py"
    for path in (*kept, wrong):
        write(Path("some", path.parent.name, path.name), path.read_text())
    plugin = f"""
        from dataclasses import replace
        from pathlib import Path
        from propjudge._problems.{problem}.definition import problem

        problem = replace(problem, solutions=Path("some"))
    """
    write(Path("plugin.py"), plugin)
    ours = ("-p", "plugin.py", "--tests", "suite")
    search = ("--seed", 1, "--cases", 5000, "--shrink-budget", 0, "--save-to", "suite")
    propjudge("stress", wrong, "-p", problem, *search, status=1)
    propjudge("export", *ours, "--format", format, "--out", "pkg", status=0)
    before, after = (result_of("test", "some", *where) for where in (ours, ("-p", "pkg")))
    assert verdicts(after) == verdicts(before) == ["AC"] * len(kept) + ["WA"]
    assert after["limits"] == before["limits"]
    propjudge("verify", "-p", "pkg", status=0)


@pytest.fixture
def package():
    """A legacy package with no time limit, made by hand."""
    write(Path("sum/problem.yaml"), "name: Sum\nvalidator_flags: float_tolerance 0.1")
    write(Path("sum/data/secret/1.in"), "2\n1 2\n")
    write(Path("sum/data/secret/1.ans"), "3\n")
    write(
        Path("sum/submissions/accepted/a.py"),
        "input(); print(sum(map(int, input().split())) + 0.0)",
    )
    write(Path("sum/submissions/accepted/a.kt"), "fun main() {}")
    write(Path("sum/submissions/accepted/a.rs"), "fn main() {}")
    write(
        Path("sum/submissions/wrong_answer/b.py"), "input(); print(max(map(int, input().split())))"
    )
    validator = "n, a = open(0); exit(42 if 0 < int(n) == len(a.split()) else 43)"
    write(Path("sum/input_validators/check/__main__.py"), validator)
    return {"env": os.environ | {"PATH": ""}}


def test_verify_skips_languages_that_are_not_installed(package):
    result = result_of("verify", "-p", "sum", status=0, **package)
    statuses = {
        check["name"]: check["status"] for check in result["checks"] if "/" in check["name"]
    }
    assert list(statuses.values()) == ["skipped", "ok", "skipped", "ok"]
    assert "the time limit, 1 s, is derived" in result["warnings"][-1]


def test_stress_and_shrink_use_a_packages_solution_and_validator(package):
    wrong = "sum/submissions/wrong_answer/b.py"
    assert "--gen" in propjudge("stress", wrong, "-p", "sum", status=2, **package).stderr
    write(Path("in"), "4\n5 60 7 80\n")
    generator = ROOT / "examples/max_subarray/gen.py"
    for arguments in (("stress", wrong, "--gen", generator), ("shrink", wrong, "in")):
        result = result_of(*arguments, "-p", "sum", "--seed", 1, **package)
        assert result["submissions"][0]["failure"]["sizes"] == {"items": 3}


def test_an_interactive_package_needs_its_interactor(package):
    write(Path("sum/problem.yaml"), "validation: custom interactive")
    assert "--interactor" in propjudge("verify", "-p", "sum", status=2).stderr


@pytest.mark.slow
def test_a_solution_that_is_declared_as_python_2_gets_no_verdict(package):
    write(Path("sum/submissions/submissions.yaml"), "accepted/b.py: {language: python2}")
    solution = write(Path("sum/submissions/accepted/b.py"), "print(7 / 2)")
    judged = result_of("test", solution, "-p", "sum", status=3, **package)["submissions"][0]
    assert "python2" in judged["error"]


def test_scripts_export_with_their_own_validator():
    need("g++")
    folder = ROOT / "examples/max_subarray"
    scripts = ("--gen", folder / "gen.py", "--ref", folder / "brute.py", "--count", 8)
    export = ("export", *scripts, "--format", "icpc", "--out", "pkg")
    assert "validator" in propjudge(*export, status=2).stderr
    propjudge(*export, "--validator", folder / "validate.py", status=0)
    assert result_of("test", folder / "wrong.cpp", "-p", "pkg")["submissions"][0]["verdict"] == "WA"


def test_the_users_own_tests_beside_a_package_are_read_as_people_save_them(package):
    saved = suite(Path("mine"), (b"\xef\xbb\xbf2\r\n1 2\r\n", b"\xef\xbb\xbf3\r\n"))
    write(Path("a.py"), "n = int(input()); print(sum(map(int, input().split(' ', n))))")
    propjudge("test", "a.py", "-p", "sum", "--tests", saved, status=0, **package)
