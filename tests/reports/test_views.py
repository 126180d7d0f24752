"""The view of each kind of result, in real Chromium. A console error or a request fails a test."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from propjudge._model.checks import BrokenProperty, Checked, PropertyRun
from propjudge._model.result import (
    Failure,
    GroupOutcome,
    Limits,
    Result,
    Submission,
    TestOutcome,
    Usage,
    Verdict,
)
from propjudge._model.slowest import CostliestInput, Growth
from propjudge._model.transcript import Turn
from propjudge._model.verification import Check, Row, Table, TableGroup, Verification
from propjudge.reports.page import render, render_verification
from support import ROOT, propjudge, result_of, started, suite, write

slow = pytest.mark.slow
PHONE = {"viewport": {"width": 390, "height": 700}}
MARKUP = "</samp></table><script>window.hacked=1</script><img src=x onerror=hacked=1>\"'\u202e"
DOUBLE = "print(2 * int(input()))"
CAPPED = "print(2 * min(int(input()), 10))"


def report_of(*arguments, status):
    return Path(result_of(*arguments, "--jobs", 1, status=status)["report"])


def alone(verdict=Verdict.WA, **fields):
    submission = Submission(path="my.py", verdict=verdict, **fields)
    return Result(problem="custom", submissions=(submission,))


def failing(verdict=Verdict.WA, **fields):
    usual = {"input": "1\n", "expected": "", "output": "", "message": "it is wrong"}
    return alone(verdict, failure=Failure(**usual | fields))


def turns(count, text="{}\n"):
    speakers = ("judge", "submission")
    return [Turn(speaker=speakers[n % 2], text=text.format(n + 1)) for n in range(count)]


def page_of(verification):
    return write(Path("verify.html"), render_verification(verification))


def rows(table):
    lines = table.locator("tbody tr").all_inner_texts()
    return [" ".join(line.split()) for line in lines]


def scored_package():
    """Doubling a number earns 30 points if it is small, and 35 for each large one."""
    write(Path("p/problem.yaml"), "problem_format_version: 2025-09\ntype: scoring\nname: Double")
    write(Path("p/data/secret/small/test_group.yaml"), "max_score: 30")
    write(Path("p/data/secret/large/test_group.yaml"), "max_score: 70\nscore_aggregation: sum")
    for name, numbers in ("sample", [1]), ("secret/small", [2, 3]), ("secret/large", [10, 50]):
        suite(Path("p/data", name), *((f"{n}\n", f"{2 * n}\n") for n in numbers))
    return "-p", "./p", "--time-limit", 5


@slow
def test_a_transcript_is_a_conversation_with_the_rejected_turn_marked(visit):
    write(Path("my.py"), "input(); print('? 2'); input(); print('! 4 ')")
    interactor = ROOT / "examples/first_bad/interactor.py"
    tests = suite(Path("tests"), ("4 3\n", ""))
    page = visit(report_of("test", "my.py", "--interactor", interactor, "--tests", tests, status=1))
    expect(page.locator(".turns samp")).to_have_text(["4", "? 2", "good", "! 4·"])
    expect(page.locator(".turns small")).to_have_text(["Judge", "Submission"] * 2)
    expect(page.locator(".turns li").last).to_contain_text("✗ Rejected")
    expect(page.locator(".rejected")).to_contain_text("the first bad commit is 3, not 4")
    expect(page.locator(".ending, .diff")).to_have_count(0)


@slow
def test_each_pass_is_named(visit):
    problem = ROOT / "examples/postcard"
    write(Path("tests/1.in"), "write 10\n")
    flags = "-p", problem / "problem.py", "--tests", "tests"
    page = visit(report_of("test", problem / "wrong_answer/digits.py", *flags, status=1))
    expect(page.locator(".turns .break")).to_have_text(["Pass 1", "Pass 2"])
    expect(page.locator(".rejected samp")).to_have_text("01")


def test_a_long_conversation_shows_where_it_stopped_and_opens_by_keyboard(visit):
    said = turns(41)
    said[20] = replace(said[20], skipped=1000)
    page = visit(failing(Verdict.TLE, transcript=tuple(said)), java_script_enabled=False)
    expect(page.locator(".turns samp:visible")).to_have_count(12)
    expect(page.locator(".rejected")).to_have_count(0)
    expect(page.locator(".ending")).to_contain_text("It stopped here, after the judge’s turn")
    page.get_by_text("Turns 4 to 1,032").press("Enter")
    expect(page.locator(".turns samp:visible")).to_have_count(41)
    expect(page.locator(".turns .break")).to_have_text("1,000 turns left out")


def test_what_follows_a_rejected_turn_is_shown_as_unread(visit):
    said = turns(4)
    said[1] = replace(said[1], rejected=True, text="".join(f"{n}\n" for n in range(100)))
    page = visit(failing(transcript=tuple(said)))
    expect(page.locator(".rejected samp")).to_contain_text("7 … 77 lines left out 85")
    expect(page.locator(".turns small").last).to_have_text("Submission, never read")


@slow
def test_scores_are_shown_by_subtask_for_a_class_and_for_each_member(visit):
    for name, source in {"ada": CAPPED, "bob": DOUBLE, "eve": "print("}.items():
        write(Path(f"class/{name}.py"), source)
    page = visit(report_of("test", "class", *scored_package(), status=1))
    expect(page.locator("#scores")).to_contain_text("mean score of 3 submissions is 55 of 100")
    assert rows(page.locator(".spread"))[1:] == ["large 35 of 70 1 1 1", "small 20 of 30 2 0 1"]
    grid = page.locator("#scores .grid")
    grid.get_by_role("button", name="large").press("Enter")
    assert rows(grid) == [
        "class/eve.py 0 CE CE CE",
        "class/ada.py 65 AC WA 35 30",
        "class/bob.py 100 AC 70 30",
    ]
    assert rows(page.locator("#s-class-ada-py .subtasks")) == [
        "sample ✓ AC not counted",
        "large ✗ WA 35 of 70 secret/large/2: line 1, token 1: expected '100', got '20'",
        "small ✓ AC 30 of 30",
    ]


def test_verify_writes_a_page_with_its_faults_its_table_and_its_checks(visit):
    write(Path("p/submissions/accepted/double.py"), DOUBLE)
    write(Path("p/submissions/accepted/capped.py"), CAPPED)
    found = result_of("verify", *scored_package(), "--jobs", 1, "--out", "runs", status=1)
    report = Path(found["report"])
    assert report.parent.parent == Path("runs")
    assert json.loads(report.with_name("verify.json").read_text()) == found
    page = visit(report, java_script_enabled=False)
    expect(page.locator("h1")).to_contain_text("1 fault")
    expect(page.locator(".fault")).to_contain_text("expected AC, got WA on secret/large/2")
    capped, double = rows(page.get_by_role("group", name="Solutions by tests"))
    assert capped.startswith("accepted/capped.py ✗ fault 65") and "WA 35 points" in capped
    assert double.startswith("accepted/double.py 100") and "WA" not in double
    page.get_by_text("large: 2 tests").press("Enter")
    expect(page.locator(".by-test td.WA:visible")).to_have_count(1)
    expect(page.locator(".checks li")).to_have_count(len(found["checks"]))


@slow
def test_verify_names_its_page_and_report_renders_it_again():
    write(Path("p/submissions/accepted/double.py"), DOUBLE)
    label, report = propjudge("verify", *scored_package(), status=0).stdout.split()[-2:]
    assert (label, Path(report).parts[0]) == ("Report", "propjudge-out")
    propjudge("report", Path(report).parent, "--out", "again.html", status=0)
    assert Path("again.html").read_text() == Path(report).read_text()
    assert "--csv" in propjudge("report", Path(report).parent, "--csv", "a.csv", status=2).stderr


@slow
def test_what_verify_printed_before_it_had_a_page_renders_too(visit):
    checks = [{"name": "samples", "status": "ok", "detail": "", "input": None}]
    found = {"format": 1, "problem": "old", "passed": True, "checks": checks}
    propjudge("report", write(Path("old.json"), json.dumps(found)), status=0)
    page = visit(Path("report.html"))
    expect(page.locator("h1")).to_contain_text("No fault found")
    expect(page.get_by_text("Limits").or_(page.get_by_text("sandbox"))).to_have_count(0)
    write(Path("new/verify.json"), json.dumps(found | {"format": 2}))
    assert "newer propjudge" in propjudge("report", "new", status=2).stderr


@slow
def test_verify_does_without_a_page_only_if_none_was_asked_for():
    write(Path("propjudge-out"), "This is a file.")
    assert "there is no report" in propjudge("verify", *scored_package(), status=0).stderr
    done = propjudge("verify", *scored_package(), "--out", "propjudge-out/a", status=2)
    assert "choose another --out" in done.stderr and not done.stdout


@slow
def test_an_interrupted_verify_leaves_a_page_that_claims_no_pass(visit):
    write(Path("p/submissions/accepted/double.py"), DOUBLE)
    write(Path("p/submissions/time_limit_exceeded/idle.py"), "import time; time.sleep(600)")
    with started("verify", *scored_package()) as running:
        next(line for line in running.stdout if "accepted/double.py" in line)
        running.terminate()
        report = Path(running.stdout.read().split()[-1])
    assert running.returncode == 130
    assert json.loads(report.with_name("verify.json").read_text())["passed"] is False
    page = visit(report)
    expect(page.locator("h1")).to_have_text("–No fault found so far")
    expect(page.get_by_role("group", name="Solutions by tests")).to_contain_text("double.py")


def large_verification(solutions, tests, groups, text="t"):
    """Each solution fails one of the last tests, and the first one is slow on the first."""
    names = [f"secret/{text}{n * groups // tests}/{text}{n}" for n in range(tests)]

    def outcome(solution, test):
        verdict = Verdict.WA if test == tests - 1 - solution else Verdict.AC
        usage = Usage(cpu=0.9 if solution == test == 0 else 0.01)
        return TestOutcome(name=names[test], verdict=verdict, usage=usage, message=text)

    folders = {}
    for name in names:
        folders.setdefault(name.rpartition("/")[0], []).append(name)
    table = Table(
        time_limit=1,
        solutions=tuple(f"{text}{n}" for n in range(solutions)),
        tests=tuple(names),
        groups=tuple(TableGroup(name, tuple(own)) for name, own in folders.items()),
        rows=tuple(
            Row(
                solution=f"{text}{n}",
                verdict=Verdict.WA,
                tests=tuple(outcome(n, test) for test in range(tests)),
            )
            for n in range(solutions)
        ),
    )
    checks = tuple(Check(name, "fault", text, text, text) for name in table.solutions)
    return Verification(problem=text, passed=False, checks=checks, table=table, warnings=(text,))


@slow
def test_a_wide_table_scrolls_by_keyboard_and_keeps_its_names_in_sight(visit):
    page = visit(page_of(large_verification(2, 40, 1)), **PHONE)
    table = page.get_by_role("group", name="Solutions by tests")
    expect(table.locator(".near")).to_have_text("0.90")
    table.focus()
    expect(table.locator("td.WA").first).not_to_be_in_viewport()
    table.press("ArrowRight")
    page.wait_for_function("() => document.activeElement.scrollLeft > 0")
    table.locator("td.WA").first.scroll_into_view_if_needed()
    expect(table.get_by_role("link", name="t0")).to_be_in_viewport()


@slow
@pytest.mark.parametrize("groups", [1, 20])
def test_a_table_of_thousands_of_tests_stays_small_and_keeps_the_failures(groups):
    page = render_verification(large_verification(40, 3000, groups))
    assert len(page.encode()) < 2_000_000
    assert "Left out to keep the page small" in page
    assert page.count('<td class="WA">WA</td>') == 40


def numbers():
    return "--input-format", write(Path("numbers.format"), "n in 1..5000\na[n] in 1..10^9\n")


def test_a_broken_property_shows_its_runs_side_by_side(visit):
    write(Path("my.py"), "input(); print(input().split()[0])")
    write(Path("given.in"), "3\n7 8 9\n")
    flags = *numbers(), "--property", "reverse:a", "--shrink-budget", 0
    page = visit(report_of("shrink", "my.py", "given.in", *flags, status=1))
    expect(page.locator(".property .lead")).to_contain_text("reverse:a")
    first, second = page.locator(".runs > .card").all()
    expect(first.locator(".changed")).to_have_text(["7", "9", "7"])
    expect(second.locator(".changed")).to_have_text(["9", "7", "9"])
    expect(first.locator('[data-name="a₃"]')).to_have_text("9")
    levels = [card.locator(".changed").first.bounding_box()["y"] for card in (first, second)]
    assert abs(levels[0] - levels[1]) < 2
    left, right = (card.locator(".part").last.bounding_box() for card in (first, second))
    assert left["y"] == right["y"] and left["x"] < right["x"]
    expect(page.get_by_text("Expected", exact=True)).to_have_count(0)
    with page.expect_download() as download:
        second.get_by_role("link", name="Download").press("Enter")
    assert download.value.path().read_text() == "3\n9 8 7\n"


def test_runs_on_one_input_say_that_it_is_the_same(visit):
    runs = tuple(PropertyRun(label="Input", input="5\n", output=f"1 {n}\n") for n in (2, 3))
    page = visit(failing(broken_property=BrokenProperty(name="determinism", runs=runs)))
    expect(page.locator(".runs .changed")).to_have_text(["2", "3"])
    expect(page.get_by_text("It is the same as in the first run.")).to_have_count(1)


def test_growth_is_drawn_to_the_largest_size_with_the_limit(visit):
    points = tuple((n, 0.01 + n * n / 1e9) for n in (100, 1000, 10_000))
    fit = {"exponent": 2, "overhead": 0.01, "largest_size": 10**6, "cost_at_largest": 1000}
    growth = Growth(measure="n", points=points, **fit)
    found = CostliestInput(resource="time", cost=0.11, input="7", input_file="a.in", growth=growth)
    page = visit(alone(Verdict.AC, costliest=found, cases=9), java_script_enabled=False)
    for phrase in "110 ms of 2 s", "n^2.0", "about 1,000 s at n = 1,000,000", "a.in":
        expect(page.locator(".costliest")).to_contain_text(phrase)
    curve, ring, limit, dots = (
        page.locator(f".growth {part}").bounding_box()
        for part in (".curve", ".goal", "path.limit", ".points")
    )
    assert ring["y"] < curve["y"] < ring["y"] + ring["height"] < limit["y"] < dots["y"]
    assert dots["y"] < curve["y"] + curve["height"] < dots["y"] + dots["height"] + 5
    page.get_by_text("The measurements").press("Enter")
    assert rows(page.locator(".growth table"))[-1] == "10,000 110 ms"


@slow
def test_slowest_shows_memory_against_size_and_names_the_saved_input(visit):
    write(Path("my.py"), "n = int(input()); kept = b'x' * (n * 10**4)")
    flags = *numbers(), "--memory", "--cases", 12, "--seed", 1, "--jobs", 1
    found = result_of("slowest", "my.py", *flags, status=0)
    page = visit(Path(found["report"]))
    expect(page.locator("h1")).not_to_contain_text("Accepted")
    expect(page.get_by_role("img", name="Memory against n")).to_contain_text("limit 256 MiB")
    saved = found["submissions"][0]["costliest"]["input_file"]
    expect(page.locator(".costliest")).to_contain_text(saved)


@slow
def test_a_pass_with_no_reference_lists_its_checks_and_claims_no_more(visit):
    write(Path("my.py"), "print(0)")
    found = result_of("stress", "my.py", *numbers(), "--cases", 5, "--jobs", 1, status=0)
    page = visit(Path(found["report"]))
    checks = found["submissions"][0]["checks"]
    assert checks
    assert rows(page.locator(".held")) == [
        f"{check['name']} {check['description']} {check['inputs']}" for check in checks
    ]
    expect(page.locator("main")).to_contain_text("Its answers may still be wrong.")
    expect(page.locator("main")).not_to_contain_text("Accepted")


def test_a_property_that_applied_to_no_input_is_not_said_to_hold(visit):
    check = Checked(name="transpose", description="it held", inputs=0, skipped="no grid fits")
    page = visit(alone(Verdict.AC, checks=(check,), cases=9))
    assert rows(page.locator(".held")) == ["transpose Not checked: no grid fits 0"]


@slow
def test_a_failure_with_no_reference_has_no_expected_column(visit):
    write(Path("my.py"), "print('so far', flush=True); 1 / 0")
    page = visit(report_of("stress", "my.py", *numbers(), "--shrink-budget", 0, status=1))
    expect(page.get_by_role("group", name="Output")).to_contain_text("so far")
    expect(page.get_by_text("Expected", exact=True)).to_have_count(0)


def every_view(text):
    """Give a submission for each view, in which every string is `text`."""
    runs = (
        PropertyRun(label=text, input=text, output=text, input_file=text),
        PropertyRun(label=text, input=f"1 {text}", output=f"2 {text}", output_cut=5),
    )
    said = [Turn(speaker=who, text=text) for who in ("judge", "submission") * 100]
    said[-1] = replace(said[-1], rejected=True)
    points = ((10, 0.01), (100, 0.1))
    growth = Growth(measure=text, points=points, exponent=1, largest_size=10**6, cost_at_largest=9)
    costliest = CostliestInput(
        resource="time", cost=0.1, input=text, input_file=text, origin=text, growth=growth
    )
    groups = tuple(
        GroupOutcome(name=f"{n}{text}", verdict=Verdict.WA, score=1, max_score=2, message=text)
        for n in range(60)
    )
    checks = (Checked(name=text, description=text, inputs=1),)
    results = [
        failing(transcript=tuple(said), message=text),
        failing(broken_property=BrokenProperty(name=text, runs=runs), has_expected=False),
        failing(Verdict.RTE, has_expected=False, output=text),
        alone(Verdict.AC, checks=checks, cases=1),
        alone(Verdict.AC, costliest=costliest, cases=1),
        alone(Verdict.PA, groups=groups, score=60, max_score=120),
    ]
    return [result.submissions[0] for result in results]


def as_class(submissions):
    members = (replace(each, path=f"class/{n}.py") for n, each in enumerate(submissions))
    return Result(problem="custom", submissions=tuple(members), limits=Limits(time=1))


@pytest.mark.parametrize(
    "text", [MARKUP, pytest.param("W" * 400, marks=slow)], ids=["tags", "long"]
)
def test_users_text_stays_text_and_no_view_is_wider_than_a_phone(visit, text):
    for shown in as_class(every_view(text)), page_of(large_verification(2, 30, 2, text)):
        page = visit(shown, color_scheme="dark", **PHONE)
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert page.evaluate("window.hacked") is None
        assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
        assert "\u202e" not in page.content()


@slow
def test_300_submissions_with_every_view_stay_under_10_mb():
    page = render(as_class(every_view('"<\x01 ' * 20 + "\n" * 3 + "& " * 200) * 50))
    assert len(page.encode()) < 10_000_000
    assert page.count(' rejected"') == page.count('class="property"') == 50
