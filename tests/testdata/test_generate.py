import json
import os
import re
import signal
import time
from pathlib import Path

import pytest

from propjudge._testdata.mutation import mutations
from support import (
    SOLUTIONS,
    descendants,
    doubling_scripts,
    need,
    propjudge,
    result_of,
    started,
    wait_for,
    write,
)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def manifest(folder="suite"):
    return json.loads(Path(folder, "manifest.json").read_text())["tests"]


@pytest.mark.parametrize("problem", ["hotel", "tile"])
@pytest.mark.slow
def test_thirty_tests_break_wrong_solutions_that_had_no_say_in_them(problem):
    need("g++")
    plugin = f"""
        from dataclasses import replace
        from pathlib import Path
        from propjudge._problems.{problem}.definition import problem

        Path("right/accepted").symlink_to(problem.solutions / "accepted")
        problem = replace(problem, solutions=Path("right"))
    """
    write(Path("blind.py"), plugin)
    Path("right").mkdir()
    evidence = result_of("generate", "-p", "blind.py", "--out", "suite", status=0)["suite"]
    assert evidence["solutions"] == []
    inputs = [path.read_bytes() for path in Path("suite").glob("*.in")]
    assert len(inputs) == len(set(inputs)) == len(manifest()) == 30
    propjudge("validate", "suite", "-p", problem, "--strict", status=0)

    reasons = " ".join(why for test in manifest() for why in test["why"])
    families = result_of("problems", problem)["families"]
    wanted = ["sample 2", "edge case", "largest", "slowest", *(f"family {f}" for f in families)]
    assert [reason for reason in wanted if reason not in reasons] == []
    assert all(limit["reached"] == limit["limit"] for limit in evidence["limits"])
    assert len(evidence["surviving_mutants"]) < evidence["mutants"] / 2

    judged = result_of("test", SOLUTIONS / problem, "-p", problem, "--tests", "suite")
    for submission in judged["submissions"]:
        assert (submission["verdict"] == "AC") == ("/accepted/" in submission["path"])


@pytest.mark.slow
def test_a_seed_gives_the_same_bytes_in_any_folder_with_any_jobs(tmp_path, monkeypatch):
    for name, jobs in (("here", 1), ("else/where", 3)):
        (tmp_path / name).mkdir(parents=True)
        monkeypatch.chdir(tmp_path / name)
        propjudge("new", "mine", status=0)
        against = write(Path("a.py").absolute(), "print(0)")
        options = ("--jobs", jobs, "--count", 9, "--max-size", 300, "--against", against)
        environment = os.environ | {"PYTHONHASHSEED": str(jobs)}
        propjudge(
            "generate", "-p", "mine.py", "--out", "suite", *options, env=environment, status=0
        )
    assert contents(tmp_path / "here/suite") == contents(tmp_path / "else/where/suite")


@pytest.mark.slow
def test_a_submission_that_survives_the_pool_gets_a_search():
    scripts = doubling_scripts()
    write(Path("tries/rare.py"), "n = int(input()); print(2 * n + (n == 777))")
    write(Path("tries/right.py"), "print(int(input()) << 1)")
    write(Path("tries/typo.py"), "(")
    result = result_of("generate", *scripts, "--against", "tries", "--count", 2, "--out", "suite")
    rare, right, typo = result["suite"]["solutions"]
    assert b"777\n" in contents("suite").values() and "WA" in rare["verdicts"].values()
    assert "it passed all" in right["note"] and "does not compile" in typo["note"]


def test_the_users_files_and_saved_counterexamples_are_kept():
    scripts = doubling_scripts()
    write(Path("a.py"), "n = int(input()); print(2 * n + (n > 900))")
    write(Path("suite/notes.txt"), "mine")
    generate = ("generate", *scripts, "--out", "suite")
    assert "--force" in propjudge(*generate, status=2).stderr
    propjudge(*generate, "--count", 6, "--force", status=0)
    for _ in range(2):
        propjudge("stress", "a.py", *scripts, "--save-to", "suite", status=1)
    propjudge(*generate, "--count", 2, "--force", status=0)
    assert [test["permanent"] for test in manifest()] == [False, False, True]
    assert len(list(Path("suite").glob("*.in"))) == 3 and contents("suite")["notes.txt"] == b"mine"
    assert contents("suite")[manifest()[-1]["name"] + ".ans"] == b"1802\n"


def test_a_mutant_that_no_input_tells_apart_is_listed_with_its_diff():
    scripts = doubling_scripts()
    write(Path("ref.py"), "n = int(input())\nprint(2 * n if n > -5 else 0)")
    evidence = result_of("generate", *scripts, "--out", "suite")["suite"]
    diffs = "".join(mutant["diff"] for mutant in evidence["surviving_mutants"])
    assert "+print(2 * n if n >= -5 else 0)" in diffs and "3 * n" not in diffs
    # Nothing proves such a mutant equivalent, so its note may say only what was tried.
    assert {re.sub(r"\d+", "N", mutant["note"]) for mutant in evidence["surviving_mutants"]} == {
        "it passed all N cases that were tried"
    }


def test_an_interrupted_run_leaves_no_suite():
    with started("generate", "-p", "hotel", "--out", "suite") as judge:
        wait_for(lambda: descendants(judge.pid))
        time.sleep(0.5)
        judge.send_signal(signal.SIGINT)
        _, stderr = judge.communicate(timeout=20)
    assert (judge.returncode, stderr, os.listdir()) == (130, "propjudge: interrupted\n", [])


def test_a_generator_seeded_from_whole_seconds_is_flagged():
    scripts = doubling_scripts()
    write(Path("gen.py"), "import sys, time; print(int(time.time()) + int(sys.argv[1]))")
    assert "not deterministic" in result_of("generate", *scripts, "--out", "suite")["warnings"][0]


def test_mutants_change_comparisons_bounds_constants_and_statements():
    source = "for é in range(n):\n    if é < 2:\n        total += é\n"
    changed = [
        mutation.diff.split("\n+")[-1].split("\n")[0].strip() for mutation in mutations("a", source)
    ]
    assert changed == ["for é in range((n) - 1):", "if é <= 2:", "if é < 1:", "if é < 3:", "pass"]
