"""An output that stops, or never does, is shown where that happens and with its true size."""

from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from propjudge._model.result import Excerpt, Failure
from propjudge._session.folder import load_result
from propjudge.reports.terminal import describe
from support import result_of, suite, write


def numbers(count, between="\n"):
    return between.join(map(str, range(1, count + 1))) + "\n"


def judged(source, answer):
    tests = suite(Path("tests"), ("", answer))
    page = result_of("test", write(Path("a.py"), source), "--tests", tests, status=1)["report"]
    return load_result(Path(page).parent)


def showing(examples, **fields):
    (carol,) = examples["crash"].submissions
    failure = Failure(**{"input": "1\n", "message": "it exited with status 1"} | fields)
    return replace(examples["crash"], submissions=(replace(carol, failure=failure),))


def test_a_crash_after_more_lines_than_are_stored_shows_the_last_of_them(visit):
    result = judged("print(*range(1, 30_001), sep='\\n'); 1 / 0", numbers(60_000))
    page = visit(result)
    expect(page.locator(".diff .output").last).to_have_text("30000")
    row = page.locator(".diff tr").filter(has_text="30000")
    expect(row.locator("td")).to_have_text(["30000"] * 4)
    expect(page.locator(".diff tfoot")).to_contain_text(
        f"It stops on line 30,000. Cut from {len(numbers(30_000)):,} characters."
    )
    assert page.locator(".diff mark, .differs").count() == 0
    assert "  30000\n" in describe(result, colour=False).partition("\nOutput\n")[2]


@pytest.mark.parametrize(
    ("between", "has_expected"), [("\n", True), (" ", True), ("\n", False)], ids=repr
)
def test_so_does_a_crash_that_was_stored_with_no_mark(visit, examples, between, has_expected):
    expected = numbers(5000, between) * has_expected
    texts = {"output": numbers(3000, between), "expected": expected, "has_expected": has_expected}
    page = visit(showing(examples, **texts))
    assert page.locator(".diff .output").last.inner_text().endswith("3000")
    assert page.locator(".diff .expected").filter(has_text="3001").count() == has_expected


@pytest.mark.slow
def test_a_flood_is_shown_where_it_runs_away_and_with_its_true_size(visit):
    source = "print(*range(1, 501), sep='\\n')\nwhile True: print('again\\n' * 9999, end='')"
    result = judged(source, numbers(600))
    (submission,) = result.submissions
    failure = submission.failure
    assert len(failure.output) + failure.output_excerpt.after >= 64 * 2**20
    assert "  500\n  again\n" in describe(result, colour=False)
    as_once_stored = replace(failure, expected_excerpt=Excerpt(), output_excerpt=Excerpt())
    for stored in (failure, as_once_stored):
        page = visit(replace(result, submissions=(replace(submission, failure=stored),)))
        expect(page.locator(".diff tfoot td").last).to_have_text("Cut from more than 64 MiB.")
        row = page.locator(".diff tr").filter(has_text="501")
        expect(row.locator("td")).to_have_text(["501", "501", "501", "again"])
