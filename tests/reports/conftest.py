"""A result of each kind. Tests change what they care about with `dataclasses.replace`."""

from dataclasses import replace
from pathlib import Path

import pytest

from propjudge._checkers.builtin import Rules, first_difference
from propjudge._model.picture import Box, Panel, Route
from propjudge._model.result import (
    Excerpt,
    Failure,
    Group,
    LimitReached,
    Limits,
    Mutant,
    Result,
    Shrinking,
    Submission,
    Suite,
    SuiteSolution,
    SuiteTest,
    TestOutcome,
    Usage,
    Verdict,
)
from propjudge._problems.hotel import picture as hotel_picture
from propjudge._problems.opttile import picture as opttile_picture
from propjudge.generators.tile_sets import TileSet
from propjudge.reports.page import render
from support import need

SOURCE = """\
#include <cstdio>

// Try each tile in turn.
int main() {
    int n = 0;
    while (scanf("%d", &n) == 1 && n < 80) puts("ABC");
}
"""
USAGE = Usage(cpu=0.0042, wall=0.0061, memory=3.4)
GRID = ["CCCCCCCCC", "CHOTCCCCC", "CCCELILCC", "CCCCICIAC", "CCCCCCCCC"]
HOSTILE = "</pre></script><script>window.hacked=1</script><img src=x onerror=hacked=1>\"'\x1b\u202e"
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def mismatch(input, expected, output, rules="free", **fields):
    difference = first_difference(output, expected, Rules(rules))
    return Failure(
        input=input,
        expected=expected,
        output=output,
        message=difference.message,
        expected_excerpt=Excerpt(mark=difference.in_answer),
        output_excerpt=Excerpt(mark=difference.in_output),
        usage=USAGE,
        **fields,
    )


def submission(path, verdict, **fields):
    usual = {"language": "cpp", "source": SOURCE, "cases": 412, "seconds": 0.8, "usage": USAGE}
    return Submission(path=path, verdict=verdict, **usual | fields)


def result(problem, *submissions, **fields):
    usual = {"seed": 7, "limits": Limits(time=1), "protections": ("landlock", "seccomp", "rlimits")}
    return Result(problem=problem, submissions=submissions, **usual | fields)


def wrong_hotel():
    failure = mismatch(
        "5 9\n" + "\n".join(GRID) + "\n",
        "LILIA\n",
        "LICIA\n",
        origin="near misses",
        sizes={"cells": 45, "side": 9},
        picture=tuple(hotel_picture.draw(GRID, "LILIA\n", "LICIA\n")),
        shrinking=Shrinking(
            original="40 30\n" + ("HOTE" * 7 + "XY\n") * 40,
            original_sizes={"cells": 1200, "side": 40},
            methods=("Hypothesis", "the problem's reductions"),
            runs=311,
            seconds=1.4,
            finished=True,
        ),
        input_file="out/alice/input.in",
        replay="propjudge test alice/sol.cpp --tests out/alice/input.in -p hotel",
    )
    return submission("alice/sol.cpp", Verdict.WA, failure=failure)


def wrong_opttile():
    picture = opttile_picture.draw([TileSet(10, (3, 3, 2, 4, 4, 6, 2))], "ABCGDFE\n", "ABCDFEG\n")
    failure = mismatch("10 3 3 2 4 4 6 2 0\n", "ABCGDFE\n", "ABCDFEG\n", picture=tuple(picture))
    return submission("bob/sol.cpp", Verdict.WA, failure=failure)


def crash():
    failure = Failure(
        input="3\n1 2 3\n",
        expected="6\n",
        output="",
        message="IndexError: list index out of range",
        stderr='Traceback (most recent call last):\n  File "carol.py", line 2\nIndexError\n',
        unstable=True,
    )
    source = "a = [int(x) for x in input().split()]\nprint(a[3])  # the last\n"
    return submission("carol.py", Verdict.RTE, failure=failure, language="python", source=source)


def accepted():
    return submission(
        "dave.cpp",
        Verdict.AC,
        cases=10_500,
        distinct=10_311,
        usage=Usage(cpu=0.21, wall=0.23, memory=31),
        families={"samples": 2, "near misses": 7000, "thin": 3498},
        sizes={"cells": (9, 10_000), "side": (1, 100)},
        timings=tuple((n * n + 9, 0.002 + n**3 / 4.8e6) for n in range(1, 101, 2)),
    )


def on_stored_tests():
    verdicts = [Verdict.AC] * 5 + [Verdict.WA, Verdict.TLE, None]
    tests = [
        TestOutcome(name=f"secret/{n}", verdict=v, usage=USAGE) for n, v in enumerate(verdicts)
    ]
    failure = mismatch("2\n", "1 2\n3 4\n5 6\n", "1 2\n3\t4 \r\n5 7\n", "exact", origin="secret/5")
    return submission("erin.cpp", Verdict.WA, failure=failure, tests=tuple(tests))


def uncompiled():
    message = "frank.cpp: In function 'main':\nfrank.cpp:5:5: error: expected ';'\n"
    return submission("frank.cpp", Verdict.CE, compiler_message=message, cases=0, usage=Usage())


def whole_class():
    twin = replace(wrong_hotel(), path="my dir/背包 (1).cpp", cases=9)
    people = (wrong_hotel(), wrong_opttile(), crash(), accepted(), uncompiled(), twin)
    unjudged = (Submission(path="grace.rs", error="rustc is missing"), Submission(path="heidi.c"))
    groups = (
        Group(verdict=Verdict.WA, members=("alice/sol.cpp", twin.path)),
        Group(verdict=Verdict.WA, members=("bob/sol.cpp",)),
    )
    return result("hotel", *people, *unjudged, groups=groups, complete=False)


def suite():
    tests = tuple(
        SuiteTest(name=f"{n:02}-thin", why=("breaks greedy.py",), family="thin", bytes=90 * n)
        for n in range(1, 31)
    )
    passes = {test.name: Verdict.AC for test in tests}
    evidence = Suite(
        tests=tests,
        solutions=(
            SuiteSolution(name="greedy.py", verdicts=passes | {"02-thin": Verdict.WA}),
            SuiteSolution(name="slow.py", verdicts={"01-thin": Verdict.TLE}),
            SuiteSolution(name="lucky.py", verdicts=passes, note="survived a stress search"),
        ),
        limits=(LimitReached(measure="side", limit=(1, 100), reached=(1, 99)),),
        pool=4000,
        mutants=50,
        surviving_mutants=(Mutant(name="reference.py:9", diff="-if a < b:\n+if a <= b:\n"),),
    )
    return result("hotel", command="generate", suite=evidence)


def hostile(text=HOSTILE):
    """A class and a suite in which every string is `text`."""
    panel = Panel(
        title=text,
        caption=text,
        rows=2,
        columns=2,
        letters=("<&", "\x00\u202e"),
        boxes=(Box(row=0, column=0, label=text, step=1, tone=text),),
        routes=(Route(cells=((0, 0), (0, 1)), label=text, tone=text),),
        steps=(text,),
    )
    shrinking = Shrinking(
        original=text * 2, original_file=text, original_sizes={text: 1}, methods=(text,)
    )
    texts = dict.fromkeys(["input", "expected", "output", "message", "stderr", "origin"], text)
    failure = Failure(
        **texts,
        sizes={text: 1},
        output_excerpt=Excerpt(mark=(3, 50)),
        shrinking=shrinking,
        picture=(panel,),
        input_file=text,
        replay=text,
    )
    common = {"path": text, "source": text, "compiler_message": text, "notes": (text,)}
    tests = (TestOutcome(name=text, verdict=Verdict.WA),)
    people = (
        Submission(**common, verdict=Verdict.WA, failure=failure, language="cpp", tests=tests),
        Submission(**common, error=text, cases=1, families={text: 1}, sizes={text: (1, 2)}),
    )
    evidence = Suite(
        tests=(SuiteTest(name=text, why=(text,), family=text, sizes={text: (1, 2)}),),
        solutions=(SuiteSolution(name=text, note=text),),
        limits=(LimitReached(measure=text, limit=(1, 2), reached=(1, 2)),),
        surviving_mutants=(Mutant(name=text, diff=text, note=text),),
    )
    return result(
        text,
        people[0],
        replace(people[1], path=text + "2", language=text),
        command=text,
        protections=(text,),
        groups=(Group(verdict=Verdict.WA, members=(text,)),),
        suite=evidence,
        warnings=(text,),
        error=text,
    )


def all_examples():
    return {
        "hotel": result("hotel", wrong_hotel()),
        "opttile": result("opttile", wrong_opttile()),
        "crash": result("sum", crash(), protections=("rlimits",)),
        "uncompiled": result("hotel", uncompiled()),
        "pass": result("hotel", accepted()),
        "tested": result("pairs", on_stored_tests(), command="test"),
        "class": whole_class(),
        "suite": suite(),
        "hostile": hostile(),
    }


@pytest.fixture(scope="session")
def examples():
    return all_examples()


@pytest.fixture(name="mismatch")
def mismatch_fixture():
    """Makes a failure with the built-in checker's message and marks."""
    return mismatch


@pytest.fixture(name="hostile", scope="session")
def hostile_fixture():
    return hostile


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = need("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a result, or the path of a page. A console error or a request fails the test."""
    pages, complaints, requests = [], [], []

    def visit(result, anchor="", **options):
        if isinstance(result, Path):
            path = result.absolute()
        else:
            path = tmp_path / f"report-{len(list(tmp_path.iterdir()))}.html"
            path.write_text(render(result), encoding="utf-8")
        if not pages:
            page = browser.new_context(offline=True, **options).new_page()
            page.on("console", lambda message: complaints.append(message.text))
            page.on("pageerror", complaints.append)
            page.on("request", lambda request: requests.append(request.url))
            pages.append(page)
        pages[0].goto(path.as_uri() + anchor)
        return pages[0]

    yield visit
    for page in pages:
        page.context.close()
    assert complaints == []
    assert [url for url in requests if not url.startswith(tmp_path.as_uri())] == []
