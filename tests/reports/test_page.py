import html
import math
import re
from dataclasses import replace

import pytest

from propjudge._model.result import Group, Limits, Submission, TestOutcome, Usage, Verdict
from propjudge.reports.page import render
from propjudge.reports.views.plot import plot
from propjudge.reports.views.source import highlight


def words(result):
    """What a reader sees."""
    markup = re.sub(r"<(style|script)>.*?</\1>|<[^>]*>", " ", render(result), flags=re.DOTALL)
    return " ".join(html.unescape(markup).split())


def changed(result, **fields):
    """The result of one submission, with other values in its failure."""
    (submission,) = result.submissions
    failure = replace(submission.failure, **fields)
    return replace(result, submissions=(replace(submission, failure=failure),))


@pytest.mark.parametrize(
    ("kind", "phrases"),
    [
        ("hotel", ["expected 'LILIA'", "311 runs in 1.4 s; finished", "Before cells 1,200"]),
        ("hotel", ["40 30 HOTEHOTE", "4.2 ms of 1 s", "propjudge test alice", "in a sandbox"]),
        ("crash", ["Run-time error", "Unstable.", "Traceback", "No sandbox."]),
        ("uncompiled", ["Compile error", "error: expected ';'"]),
        ("pass", ["10,500 cases", "10,311", "9 to 10,000", "near misses 7,000", "limit 1 s"]),
        ("tested", ["5 of 8 passed", "TLE secret/6", "skipped secret/7"]),
        ("class", ["1 of 8 submissions accepted", "3 ✗ WA", "Incomplete.", "rustc is missing"]),
        ("suite", ["2 of 3 solutions caught", "49 of 50", "✗ not reached", "+if a <= b:"]),
        ("suite", ["greedy.py 1 · WA ·", "slow.py 1 TLE –", "breaks greedy.py"]),
    ],
)
def test_a_page_tells_what_its_result_holds(examples, kind, phrases):
    text = words(examples[kind])
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_shrinking_that_was_cut_short_says_so(examples):
    shrinking = replace(examples["hotel"].submissions[0].failure.shrinking, finished=False)
    assert "stopped early" in words(changed(examples["hotel"], shrinking=shrinking))


def test_a_run_that_judged_nothing_shows_its_error(examples):
    text = words(replace(examples["hotel"], submissions=(), protections=(), error="it crashed"))
    assert "Judge error." in text
    assert "it crashed" in text
    assert "No sandbox" not in text


def test_every_link_has_one_target(examples):
    twins = tuple(Submission(path=path) for path in ("甲.c", "乙.c", "a/b.c", "a-b.c"))
    for result in (*examples.values(), replace(examples["pass"], submissions=twins)):
        page = render(result)
        targets = re.findall(r' id="([^"]*)"', page)
        assert len(targets) == len(set(targets))
        assert set(re.findall(r'href="#([^"]*)"', page)) <= set(targets)


def test_hidden_characters_are_spelt_out(hostile):
    page = render(hostile("a\x00\x1b\u202e\udcff\ud800b"))
    assert r"a\x00\x1b\u202e\xff\ud800b" in page
    assert not re.search("[\x00\x1b\u202e\ud800-\udfff]", page)


@pytest.mark.parametrize("text", ["1 " * 3_000_000, "caf\\xe9\n"], ids=["huge", "not UTF-8"])
def test_an_input_that_cannot_be_embedded_exactly_is_pointed_to(examples, text):
    page = render(changed(examples["hotel"], input=text))
    assert "download=" not in page
    assert "The whole input is in <code>out/alice/input.in</code>" in page
    assert len(page) < 100_000


@pytest.mark.slow
def test_300_submissions_with_huge_texts_stay_under_10_mb(examples):
    (model,) = examples["opttile"].submissions
    flood = ('"<\x01' * 20 + "\n") * 1000
    texts = dict.fromkeys(["input", "expected", "output", "stderr", "message"], flood)
    tests = (TestOutcome(name="t", verdict=Verdict.WA),) * 100
    model = replace(
        model, failure=replace(model.failure, **texts), source=flood, language="text", tests=tests
    )
    people = tuple(replace(model, path=f"{n}{'&' * 200}") for n in range(300))
    groups = tuple(Group(verdict=Verdict.WA, members=(person.path,)) for person in people[::2])
    page = render(replace(examples["class"], submissions=people, groups=groups))
    assert len(page.encode()) < 10_000_000
    assert page.count('class="stepper"') == page.count('class="listing source"') == 300


def test_odd_measurements_do_not_break_the_page(examples):
    (model,) = examples["pass"].submissions
    timings = ((0, 0.0), (-1, -1.0), (10**30, 1e30), (5, math.nan))
    odd = replace(model, timings=timings, usage=Usage(cpu=math.inf, memory=math.nan))
    result = replace(examples["pass"], submissions=(odd,), limits=Limits(time=0, memory=0))
    assert "input size" in words(result)


def test_the_plot_puts_slow_runs_above_the_limit_and_large_inputs_to_the_right():
    chart = plot([(1000, 3.0), (10, 0.01)], limit=1)
    (small_x, small_y), (large_x, large_y) = chart.points
    assert small_x < large_x
    assert chart.top <= large_y < chart.limit.at < small_y <= chart.bottom


@pytest.mark.parametrize(
    ("language", "path", "coloured"),
    [(name, "a", True) for name in ("c", "cpp", "python", "java", "rust", "javascript")]
    + [("my-pypy", "a.py", True), ("executable", "a.out", False)],
)
def test_source_is_coloured_and_unchanged(language, path, coloured):
    spans = highlight(Submission(path=path, language=language, source="\n\treturn 1;"), 100)
    assert "".join(span.text for span in spans) == "\n\treturn 1;"
    assert any(span.kind for span in spans) == coloured
