"""Which submissions of a class are said to share a mistake."""

import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from propjudge._model.checks import BrokenProperty
from propjudge._model.result import Failure, Group, Result, Submission, Verdict
from propjudge._model.symptoms import of_compile_error, of_crash
from propjudge._model.text import digest
from propjudge._session.folder import load_result
from propjudge._session.grouping import group
from propjudge.reports.sheets import grade_sheet
from propjudge.reports.terminal import describe
from propjudge.reports.wording import summary
from support import doubling_scripts, propjudge, result_of, write

CLASS = {
    "ada.py": "a = []\nprint(a[int(input())])",
    "abe.py": "print([1][5])",
    "bea.py": "import math; math.sqrt(-1)",
    "bob.py": "a, b = input().split()",
    "cyd.py": "import os; os.kill(os.getpid(), 11)",
    "dee.py": "if 1\n  pass",
    "dan.py": "\n\nwhile True\n  pass",
    "eve.py": "print(",
    "fay.py": "print(1)",
    "gus.py": "x = = 1",
    "hal.py": "for in range(3): pass",
}
SHARED = [["class/abe.py", "class/ada.py"], ["class/dan.py", "class/dee.py"]]


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("class"))
        for name, source in CLASS.items():
            write(Path("class", name), source)
        options = "--seed", 1, "--cases", 1, "--shrink-budget", 0, "--jobs", 1
        page = result_of("stress", "class", *doubling_scripts(), *options, status=1)["report"]
        return load_result(Path(page).parent)


def as_the_last_release_stored_it(result):
    """It did not tell crashes apart, either in the trials or in the groups."""
    crashes = [each for each in result.submissions if each.verdict == Verdict.RTE]
    others = [each for each in result.submissions if each not in crashes]
    crashes = [replace(each, trials=dict.fromkeys(each.trials, "RTE")) for each in crashes]
    groups = (
        Group(verdict=Verdict.RTE, members=tuple(each.path for each in crashes)),
        Group(verdict=Verdict.WA, members=("class/fay.py",)),
    )
    return replace(result, submissions=(*crashes, *others), groups=groups)


def test_the_stored_groups_list_each_way_to_fail_on_an_input(judged):
    names = [[Path(path).stem for path in group.members] for group in judged.groups]
    assert names == [["abe", "ada"], ["bea"], ["bob"], ["cyd"], ["fay"]]


@pytest.mark.parametrize("stored", [lambda result: result, as_the_last_release_stored_it])
def test_only_mistakes_that_are_shared_are_listed_as_shared(visit, judged, stored):
    result = stored(judged)
    cards = visit(result).locator(".mistake")
    assert [card.locator(".members a").all_inner_texts() for card in cards.all()] == SHARED
    expect(cards.first).to_contain_text("IndexError")
    expect(cards.last.locator(".body")).to_have_text("SyntaxError: expected ':'")

    rows = csv.DictReader(io.StringIO(grade_sheet(result)[1:]))
    numbers = {row["submission"]: row["group"] for row in rows if row["group"]}
    assert numbers == {path: str(n) for n, paths in enumerate(SHARED, 1) for path in paths}

    blocks = describe(result, colour=False).split("The same mistake in ")[1:]
    assert [block.split()[:3] for block in blocks] == [["1", "more", last] for _, last in SHARED]


def test_a_class_with_no_shared_mistake_has_no_such_section(visit, judged):
    page = visit(replace(judged, submissions=judged.submissions[1:5]))
    assert page.locator("#mistakes, a[href^='#group']").count() == 0
    expect(page.locator("#submissions tbody tr")).to_have_count(4)


STATUS, ABORT = "it exited with status ", "it was ended by SIGABRT, an abort: "


@pytest.mark.parametrize(
    ("ours", "theirs", "are_alike"),
    [
        (STATUS + "1: KeyError: 4", STATUS + "1: KeyError: 5", True),
        (STATUS + "1: NameError: name 'n'", STATUS + "1: NameError: name 'gcd'", False),
        (STATUS + "2", STATUS + "3", False),
        (ABORT + "'std::out_of_range'", ABORT + "'std::length_error'", False),
        (
            STATUS + "101: thread 'main' (71) panicked at my dir/a.rs:3:5: attempt to add",
            STATUS + "101: thread 'main' (98) panicked at b.rs:40:9: attempt to add",
            True,
        ),
        (
            STATUS + "1: AddressSanitizer: heap-buffer-overflow my dir/a.rs:5 in main",
            STATUS + "1: AddressSanitizer: heap-buffer-overflow b.rs:12 in solve(int)",
            True,
        ),
    ],
)
def test_crashes_are_compared_without_their_places_and_numbers(ours, theirs, are_alike):
    assert (of_crash(ours, "", "my dir/a.rs") == of_crash(theirs, "", "b.rs")) == are_alike


def test_a_crash_that_is_not_understood_is_told_by_its_last_words():
    assert of_crash(STATUS + "1", "NoPath\n", "a.py") != of_crash(STATUS + "1", "Odd\n", "b.py")


def test_failed_assertions_are_told_by_their_conditions():
    def symptom(condition):
        stderr = f'  File "a.py", line 2, in <module>\n    assert {condition}\nAssertionError\n'
        return of_crash(STATUS + "1: AssertionError", stderr, "a.py")

    assert symptom("n > k") == symptom("n>k") != symptom("len(a) == n")


@pytest.mark.parametrize(
    ("message", "error"),
    [
        (
            "error.c: In function 'main':\nerror.c:4:2: error: expected ';'\nerror.c:9:1: error: x",
            "error: expected ';'",
        ),
        (
            'a.c:1:2: warning: unused\n    1 | puts("x: error: y");\na.c:2:1: fatal error: z.h',
            "fatal error: z.h",
        ),
        (
            "/usr/bin/ld: x.o: in function `main':\na.c:(.text+0x5): undefined reference to `f'\n"
            "collect2: error: ld returned 1 exit status",
            "undefined reference to `f'",
        ),
        (
            "A.java:3: error: cannot find symbol\n  x++;\n  ^\n  symbol:   variable x\n1 error",
            "error: cannot find symbol: variable x",
        ),
        ("error[E0425]: cannot find `x`\n --> a.rs:2:5", "error[E0425]: cannot find `x`"),
        ("# command-line-arguments\n./a.go:3:2: undefined: x", "undefined: x"),
        ("a.cs(3,5): error CS1002: ; expected", "error CS1002: ; expected"),
        (
            'File "a.py", line 7\n    x\n    ^\nIndentationError: no block after if on line 6',
            "IndentationError: no block after if",
        ),
        (
            'File "a.py", line 7\n    x = = 1\n        ^\nSyntaxError: invalid syntax',
            "SyntaxError: invalid syntax: x = = 1",
        ),
    ],
)
def test_a_compile_error_is_its_first_without_the_place(message, error):
    submission = Submission(path="a.c", verdict=Verdict.CE, compiler_message=message)
    assert of_compile_error(submission) == error
    assert error.split()[0] in summary(submission)


def failing(path, trials, **fields):
    failure = Failure(input="1\n", expected="", output="2\n", has_expected=False, **fields)
    trials = {digest(input): how for input, how in trials.items()}
    return Submission(path=path, verdict=Verdict.WA, failure=failure, trials=trials)


def test_different_properties_are_different_mistakes_and_nothing_is_called_expected(visit):
    broken = {"a": "relabel", "b": "relabel", "c": "transpose"}
    people = tuple(
        failing(path, {"1\n": "WA 1"}, broken_property=BrokenProperty(name=name, runs=()))
        for path, name in broken.items()
    )
    groups = group(people, {digest("1\n")})
    assert [each.members for each in groups] == [("a", "b"), ("c",)]
    card = visit(Result(problem="p", submissions=people, groups=groups)).locator(".mistake")
    expect(card).to_contain_text("breaks the property relabel")
    expect(card).not_to_contain_text("expected", ignore_case=True)


def test_failing_alike_elsewhere_does_not_join_failures_that_the_trials_never_showed():
    people = [failing(path, {"1\n": "AC", "2\n": "WA 1"}) for path in "ab"]
    assert len(group(people, {digest("1\n"), digest("2\n")})) == 2


@pytest.mark.slow
def test_a_class_with_no_reference_is_grouped_and_not_called_accepted(visit):
    for name in ("ada.py", "abe.py", "bob.py", "fay.py"):
        write(Path("class", name), CLASS[name])
    options = "--seed", 1, "--cases", 3, "--shrink-budget", 0, "--jobs", 1
    result = result_of("stress", "class", *doubling_scripts()[:2], *options, status=1)
    page = visit(Path(result["report"]))
    expect(page.locator("h1")).to_have_text("No fault found in 1 of 4 submissions")
    assert page.locator(".members a").all_inner_texts() == SHARED[0]


@pytest.mark.slow
def test_those_who_break_a_property_alike_share_a_mistake(visit):
    write(Path("list.format"), "n  in 1..9\na[n]  in 1..99\n")
    for name, index in {"ada": 0, "abe": 0, "bob": -1}.items():
        write(Path(f"class/{name}.py"), f"input(); print(input().split()[{index}])")
    options = "--seed", 1, "--cases", 30, "--shrink-budget", 0, "--jobs", 1
    stated = "--input-format", "list.format", "--property", "reverse:a"
    page = visit(Path(result_of("stress", "class", *stated, *options, status=1)["report"]))
    assert page.locator(".members a").all_inner_texts() == SHARED[0]
    expect(page.locator(".mistake .body")).to_contain_text("reverse:a")
    section = page.locator("details.submission").first
    download = section.locator("a[download]").first.get_attribute("download")
    assert f" {download} " in section.locator(".replay code").first.text_content()


def test_a_result_of_the_first_release_renders_whole(visit):
    stored = Path(__file__).parent.parent / "cli/format_1/stress.json"
    page = visit(Path(propjudge("report", stored, "--out", ".", status=0).stdout.strip()))
    assert page.locator(".mistake").count() == 0  # Each of its groups has one member.
    sections = page.locator("details.submission").all()
    for old, section in zip(json.loads(stored.read_text())["submissions"], sections, strict=True):
        texts = [old["path"], old["source"], old["compiler_message"]]
        if failure := old["failure"]:
            texts += [failure[key] for key in ("message", "input", "replay", "input_file")]
            texts += [*failure["expected"].split(), *failure["output"].split()]
            texts += [*failure["shrinking"]["methods"], failure["shrinking"]["original"]]
            for panel in failure["picture"]:
                texts += [panel["title"], panel["caption"], *panel["steps"]]
            expect(section.locator(".box")).to_have_count(1)
            expect(section.get_by_role("link", name="Download", exact=True)).to_be_visible()
        shown = section.text_content()
        assert [text for text in texts if text not in shown] == []


def test_a_suite_of_the_first_release_renders_whole(visit):
    stored = Path(__file__).parent.parent / "cli/format_1/generate.json"
    suite, shown = json.loads(stored.read_text())["suite"], visit(load_result(stored))
    texts = [text for test in suite["tests"] for text in (test["name"], *test["why"])]
    texts += [each["name"] for each in (*suite["solutions"], *suite["surviving_mutants"])]
    texts += [limit["measure"] for limit in suite["limits"]]
    whole = shown.locator("main").text_content()
    assert texts and [text for text in texts if text not in whole] == []
