"""What matters in an input, the line of a crash, and the trust in an input, in real Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from propjudge._model.explanation import Change, CrashLine, Explanation, FreeValue, PassingInput
from propjudge._model.names import NamedValue
from propjudge._model.result import CheckedFailure, Failure, Result, Submission, Verdict
from propjudge._model.trust import Validity
from propjudge.reports.page import render
from propjudge.reports.terminal import describe

PHONE = {"width": 390, "height": 800}
MARKUP = "</pre><img src=x onerror=hacked=1>\x1b\u202e" + "W" * 300
SOURCE = "".join(f"x{n} = {n}\n" for n in range(1, 200)) + 'print("""a\nb""", 1 / 0)\nexit()\n'
CRASH = CrashLine(number=201, text='b""", 1 / 0)')
PASSING = PassingInput(input="2 0 2\n", output="4\n", changes=(Change(old=(2, 4), new=(2, 3)),))
EXPLANATION = Explanation(
    passing=PASSING, free=(FreeValue(start=5, end=6, tried=("3", "1", "100")),), runs=9
)
NAMES = tuple(
    NamedValue(name="A", subscripts=(number,), start=start, end=end)
    for number, (start, end) in enumerate([(0, 1), (2, 4), (5, 6)], 1)
)


def failing(source=SOURCE, **fields):
    failure = Failure(**{"input": "2 -1 2\n", "expected": "3\n", "output": "2\n"} | fields)
    judged = Submission(
        path="sol.py", verdict=Verdict.RTE, failure=failure, language="python", source=source
    )
    return Result(problem="sum", submissions=(judged,))


def test_the_difference_and_the_free_values_are_marked_without_colour_or_javascript(visit):
    page = visit(failing(explanation=EXPLANATION, names=NAMES), java_script_enabled=False)
    changed, free = page.locator(".input .cause"), page.locator(".input .free")
    expect(changed).to_have_text("-1")
    expect(changed).to_have_css("outline-style", "solid")
    expect(free).to_have_text("2")
    expect(free).to_have_css("border-bottom-style", "dotted")
    expect(page.get_by_label("The nearest input that passes").locator(".cure")).to_have_text("0")
    expect(page.locator(".findings")).to_contain_text("It passes if A₂ is 0 instead of -1.")
    expect(page.locator(".findings li")).to_be_hidden()
    page.get_by_text("The values tried").press("Enter")
    expect(page.locator(".findings li:visible")).to_have_text("A₃: 2 → 3, 1, 100")


def test_a_pass_with_no_answer_and_a_guessed_format_says_so(visit):
    passing = replace(PASSING, has_expected=False)
    unsure = replace(EXPLANATION, passing=passing, validity=Validity.UNCERTAIN, finished=False)
    nearby = visit(failing(explanation=unsure, has_expected=False)).locator(".nearby")
    expect(nearby.get_by_role("heading").first).to_have_text("Nearest input that passes the checks")
    for words in ("value 2 of line 1", "No answer was compared", "may forbid", "Not every value"):
        expect(nearby).to_contain_text(words)


def test_the_line_of_a_crash_is_at_the_top_and_leads_to_the_source(visit):
    page = visit(failing(crash_line=CRASH), viewport=PHONE, java_script_enabled=False)
    near, far = page.locator("mark.crashed").all()
    expect(near).to_be_in_viewport()
    expect(page.locator(".crash .numbers")).to_have_text("199 200 201 202")
    expect(far).not_to_be_in_viewport()
    page.get_by_role("link", name="In the source").press("Enter")
    expect(far).to_be_in_viewport()
    for mark, number in zip((near, far), page.locator(".pointer").all(), strict=True):
        assert (mark.text_content(), number.text_content()) == (CRASH.text, "201")
        line, beside = mark.bounding_box(), number.bounding_box()
        assert line["y"] < beside["y"] + beside["height"] / 2 < line["y"] + line["height"]


@pytest.mark.parametrize("kept", [500, SOURCE.index("1 / 0")], ids=["before it", "within it"])
def test_a_line_beyond_a_source_that_is_cut_is_shown_alone(visit, kept):
    page = visit(failing(SOURCE[:kept], crash_line=CRASH))
    expect(page.locator("mark.crashed")).to_have_text([CRASH.text])
    expect(page.locator(".crash .numbers")).to_have_text("201")
    expect(page.get_by_text("lies beyond what is shown")).to_be_visible()
    expect(page.get_by_role("link", name="In the source")).to_have_count(0)


def test_each_degree_of_trust_is_stated_and_an_unread_constraint_is_quoted(visit):
    for validity in Validity:
        trust = visit(failing(validity=validity)).get_by_role("complementary")
        expect(trust).to_contain_text(f"{validity.capitalize()} input.")
        expect(trust).to_be_in_viewport()
    unread = (r"No $A_i \le 3$ is repeated.", "`105` was read as 10^5.")
    checked = CheckedFailure(input="5 5 5\n", expected="1\n", output="2\n")
    result = failing(
        validity=Validity.UNCERTAIN, unread=unread, quotations=unread[:1], checked=checked
    )
    page = visit(result)
    expect(page.locator(".trust blockquote")).to_have_text("No A_i ≤ 3 is repeated.")
    expect(page.locator(".trust li")).to_have_text("105 was read as 10^5.")
    page.get_by_role("link", name="an input that is sure to be valid").click()
    expect(page.locator(":target")).to_contain_text("sure to be valid")
    assert f'not understood: "{unread[0]}"' in describe(result, colour=False)


def hostile_result():
    whole = (0, len(MARKUP))
    explanation = Explanation(
        passing=PassingInput(input=MARKUP, output=MARKUP, changes=(Change(old=whole, new=whole),)),
        free=(FreeValue(start=0, end=9, tried=(MARKUP,) * 4),) * 40,
    )
    return failing(
        MARKUP,
        input=MARKUP,
        explanation=explanation,
        crash_line=CrashLine(number=1, text=MARKUP, by_debug_build=True, cause=MARKUP),
        validity=Validity.UNCERTAIN,
        unread=(MARKUP, f"`{MARKUP}`") * 20,
        quotations=(MARKUP,),
    )


def test_users_text_stays_text_and_within_a_phone(visit):
    page = visit(hostile_result(), viewport=PHONE, color_scheme="dark")
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert page.locator("img, [onerror]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert not {"\x1b", "\u202e"} & set(describe(hostile_result(), colour=False))


@pytest.mark.slow
def test_a_class_of_such_failures_keeps_to_the_size_limit():
    result = hostile_result()
    copies = (replace(result.submissions[0], path=f"{n}.py") for n in range(300))
    assert len(render(replace(result, submissions=tuple(copies))).encode()) < 10_000_000
