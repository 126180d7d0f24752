"""A student who has only their page and their program can run the failure again."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from propjudge.reports.views.replaying import download_stem, replay_on_download
from support import doubling_scripts, propjudge, result_of, suite, write

PROBLEM = """
from propjudge import Problem
problem = Problem(
    name="third", generators=lambda *_: "1\\n", reference=lambda text: f"{int(text) / 3}\\n",
    checker="float:1e-3", time_limit=3,
)
"""
SEARCH = "--seed", 1, "--cases", 2, "--shrink-budget", 0


def at_home(visit, *arguments):
    """Judge Ada as her coach does. Download all that her page offers, and give its command."""
    stored = Path(result_of(*arguments, "--jobs", 1, status=1)["report"]).parent
    handout = propjudge("report", stored, "--only", "my sol.py", status=0).stdout.strip()
    page = visit(Path(handout), permissions=["clipboard-read", "clipboard-write"])
    write(Path("home/my sol.py"), Path("class/ada/my sol.py").read_text())
    for link in page.locator("a[download]").all():
        with page.expect_download() as download:
            link.click()
        shutil.copy(download.value.path(), Path("home", download.value.suggested_filename))
    page.locator("[data-copy=replay]").click()
    expect(page.locator("[data-copy=replay]")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def pasted(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": "home", "env": os.environ | {"PATH": path}, "text": True}
    done = subprocess.run(command, shell=True, capture_output=True, **options)
    return (done.stdout or done.stderr).split()[0]


def with_scripts():
    return ("stress", *doubling_scripts(), *SEARCH), "print(2 * int(input()))"


def with_a_problem_file():
    return ("stress", "-p", write(Path("third.py"), PROBLEM), *SEARCH), "print(0.3333)"


def with_a_long_stored_answer():
    tests = suite(Path("secret"), ("1\n", "-5% \\n '\n" * 99))
    return ("test", "--tests", tests), "print('-5% \\\\n \\'\\n' * 99)"


def with_a_bundled_problem():
    right = Path(__file__).parents[2] / "solutions/hotel/accepted/reference.py"
    return ("stress", "-p", "hotel", *SEARCH), right.read_text()


def with_no_reference():
    return ("stress", *doubling_scripts()[:2], *SEARCH), "print(0)"


@pytest.mark.parametrize(
    "coach",
    [
        with_scripts,
        pytest.param(with_a_problem_file, marks=pytest.mark.slow),
        pytest.param(with_a_long_stored_answer, marks=pytest.mark.slow),
        pytest.param(with_a_bundled_problem, marks=pytest.mark.slow),
        pytest.param(with_no_reference, marks=pytest.mark.slow),
    ],
)
def test_the_replay_command_works_on_the_download(visit, coach):
    (command, *options), mended = coach()
    source, verdict = ("[][0]", "RTE") if coach is with_no_reference else ("print(1)", "WA")
    replay = at_home(visit, command, write(Path("class/ada/my sol.py"), source), *options)
    assert pasted(replay) == verdict
    Path("home/my sol.py").write_text(mended)
    assert pasted(replay) == "AC"


def test_what_the_page_cannot_give_is_named(visit, examples):
    (alice,) = examples["hotel"].submissions
    stored = "propjudge test alice/sol.cpp --tests o/x.in --ref r.py --checker c.py --include=lib"
    alice = replace(alice, failure=replace(alice.failure, replay=stored))
    page = visit(replace(examples["hotel"], submissions=(alice,)))
    expect(page.get_by_text("what this page does not hold: c.py, lib.")).to_be_visible()
    expect(page.locator(".replay code").first).not_to_contain_text("r.py")
    page.get_by_text("Without downloading").click()
    expect(page.get_by_text(stored)).to_be_visible()


def test_an_answer_that_was_cut_is_never_passed_off_as_whole(examples):
    (alice,) = examples["hotel"].submissions
    cut = replace(alice.failure.expected_excerpt, after=9)
    stored = "propjudge test alice/sol.cpp --tests o/x.in --ref r.py"
    alice = replace(alice, failure=replace(alice.failure, replay=stored, expected_excerpt=cut))
    replay = replay_on_download(replace(examples["hotel"], standalone_options=()), alice, 1000)
    assert (replay.answer_file, replay.missing) == (None, ("r.py",))
    assert ".ans" not in replay.command


def test_another_input_is_downloaded_under_another_name(examples):
    (alice,) = examples["hotel"].submissions
    later = replace(alice, failure=replace(alice.failure, input="1\n"))
    assert download_stem(alice) != download_stem(later)
