"""Results for other programs: a CSV grade sheet, and JUnit XML for CI."""

import csv
import io
import math
import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from propjudge._model.result import Result, Submission, Verdict
from propjudge.reports import mistakes, scores
from propjudge.reports.transcripts import TITLE, transcript_text
from propjudge.reports.wording import (
    brief,
    checks,
    headline,
    on_one_line,
    points,
    property_texts,
    shortened,
    status,
    summary,
    tests_passed,
    visible,
)

_COLUMNS = (
    "submission",
    "verdict",
    "tests_passed",
    "tests_total",
    "cases",
    "cpu_seconds",
    "memory_mib",
    "language",
    "group",
    "unstable",
    "message",
    "input_file",
    "score",
    "max_score",
)
# A semicolon counts as the start of a cell, since in many locales Excel splits rows there.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])""")
_TEXT_LENGTH = 2000


def grade_sheet(result: Result) -> str:
    """One row for each submission. Write it as UTF-8, with no translation of line ends."""
    groups = mistakes.group_numbers(result)
    sheet = io.StringIO()
    sheet.write("\ufeff")  # Without a byte-order mark, Excel assumes a legacy encoding.
    writer = csv.writer(sheet)
    scored = scores.group_names(result.submissions)
    titles = (f"{kind}:{name}" for name in scored for kind in ("verdict", "score"))
    writer.writerow([*_COLUMNS, *map(_cell, titles)])
    for submission in result.submissions:
        failure = submission.failure
        row = (
            submission.path,
            submission.verdict or status(submission).lower(),
            tests_passed(submission) if submission.tests else "",
            len(submission.tests) or "",
            submission.cases,
            f"{submission.usage.cpu:.3f}",
            f"{submission.usage.memory:.1f}",
            submission.language,
            groups.get(submission.path, ""),
            "yes" if failure and failure.unstable else "",
            summary(submission),
            (failure and failure.input_file) or "",
        )
        writer.writerow([*map(_cell, row), *_score_cells(submission, scored)])
    return sheet.getvalue()


def _cell(value: object) -> str:
    return _FORMULA.sub(r"\1'", on_one_line(str(value)))


def _score_cells(submission: Submission, names: Sequence[str]) -> Iterator[str]:
    """These cells are our own numbers and words, so a minus sign needs no guard."""
    yield from ("" if n is None else points(n) for n in (submission.score, submission.max_score))
    groups = {group.name: group for group in submission.groups}
    for group in map(groups.get, names):
        yield (group.verdict or "not judged") if group else ""
        yield points(group.score) if group and group.counts else ""


def junit(result: Result) -> str:
    """One test case for each submission, and one for the run if it did not end well."""
    problem = brief(result.problem)
    cases = [_test_case(submission, problem) for submission in result.submissions]
    if result.error is not None or not result.complete:
        # Otherwise a broken run whose finished submissions all passed would show green.
        message = result.error or "The run was cut short."
        cases.append(Element("testcase", classname=problem, name="(the run)", time="0.000"))
        SubElement(cases[-1], "error", message=brief(message)).text = _text(message)

    def count(tag: str) -> str:
        return str(sum(case.find(tag) is not None for case in cases))

    totals = {
        "tests": str(len(cases)),
        "failures": count("failure"),
        "errors": count("error"),
        "time": _time(sum(submission.seconds for submission in result.submissions)),
    }
    root = Element("testsuites", totals, name="propjudge")
    SubElement(root, "testsuite", totals, skipped=count("skipped"), name=problem).extend(cases)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _test_case(submission: Submission, problem: str) -> Element:
    name, time = on_one_line(submission.path), _time(submission.seconds)
    case = Element("testcase", classname=problem, name=name, time=time)
    message = ": ".join(filter(None, (status(submission), summary(submission))))
    if submission.verdict is None and submission.error:
        SubElement(case, "error", message=message).text = _text(submission.error)
    elif submission.verdict is None:
        SubElement(case, "skipped", message=message)
    elif submission.verdict != Verdict.AC:
        failure = SubElement(case, "failure", type=submission.verdict.value, message=message)
        failure.text = _details(submission)
    if submission.groups or submission.checks:
        lines = headline(submission), *scores.group_table(submission), *checks(submission)
        SubElement(case, "system-out").text = "".join(f"{line}\n" for line in lines)
    return case


def _details(submission: Submission) -> str:
    parts = [("Compiler", submission.compiler_message)]
    if failure := submission.failure:
        outputs = [("Expected", failure.expected), ("Output", failure.output)]
        if failure.broken_property:
            outputs = property_texts(failure.broken_property)
        parts = [
            ("Message", failure.message),
            ("Input", failure.input),
            *([(TITLE, transcript_text(failure.transcript))] if failure.transcript else outputs),
            ("Standard error", failure.stderr),
            ("Replay", failure.replay or ""),
        ]
    return "\n".join(f"{title}:\n{_text(text).rstrip()}\n" for title, text in parts if text)


def _text(text: str) -> str:
    return visible(shortened(text, _TEXT_LENGTH))


def _time(seconds: float) -> str:
    return f"{seconds if math.isfinite(seconds) else 0:.3f}"
