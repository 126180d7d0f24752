"""A result as text for a terminal. Nothing that a submission prints can act as a control code."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from propjudge._model.result import Excerpt, Failure, Result, Submission, Suite, Verdict
from propjudge._model.slowest import CostliestInput
from propjudge._model.text import counted
from propjudge._model.trust import Validity
from propjudge.reports import costs, explaining, mistakes, scores, wording
from propjudge.reports.transcripts import TITLE, transcript_text
from propjudge.reports.wording import brief, duration, measures, on_one_line, visible

_LINES = 30
_COLUMNS = 160
_CODES = {"good": "1;32", "bad": "1;31", "warning": "33", "heading": "1", "faint": "2"}
_DETAILED_GROUPS = 5
_UNSTABLE = "unstable: this input did not fail in the same way every time"


@dataclass(frozen=True)
class Paint:
    colour: bool

    def __call__(self, style: str, text: str) -> str:
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if self.colour else text


def describe(result: Result, *, colour: bool) -> str:
    paint = Paint(colour)
    if result.suite:
        lines = list(_suite(result.suite, paint))
    elif len(result.submissions) == 1:
        lines = list(_submission(result.submissions[0], paint))
    else:
        lines = list(_class(result, paint))
    lines.append("")
    lines += [paint("warning", f"warning: {brief(warning, 600)}") for warning in result.warnings]
    if "landlock" not in result.protections:
        lines.append(paint("warning", "warning: programs ran without the sandbox"))
    if result.error and all(result.error != s.error for s in result.submissions):
        lines.append(paint("bad", "judge error: ") + visible(result.error))
    elif not result.complete:
        lines.append(paint("warning", "The run was interrupted; this is what it had found."))
    if result.seed is not None:
        lines.append(f"Seed    {result.seed}")
    if result.report:
        lines.append(f"Report  {on_one_line(result.report)}")
    return "\n".join(lines).rstrip()


def block(title: str, text: str, paint: Paint, excerpt: Excerpt | None = None) -> Iterator[str]:
    """A titled text, cut to a screenful around its mark."""
    excerpt = excerpt or Excerpt()
    yield ""
    yield paint("heading", title)
    if not text:
        yield paint("faint", "  (nothing)")
        return
    lines = text.removesuffix("\n").split("\n")
    place = excerpt.mark[0] if excerpt.mark else 0
    row, column = text.count("\n", 0, place), place - text.rfind("\n", 0, place) - 1
    first = max(0, min(row - 3, len(lines) - _LINES))
    if skipped := first + excerpt.line - 1:
        yield paint("faint", f"  … {counted(skipped, 'line')} before")
    for number, line in enumerate(lines[first : first + _LINES], first):
        start = max(0, column - _COLUMNS // 2) if number == row and len(line) > _COLUMNS else 0
        ends = "…" * (start > 0), "…" * (start + _COLUMNS < len(line))
        yield f"  {ends[0]}{visible(line[start : start + _COLUMNS])}{ends[1]}"
    if first + _LINES < len(lines) or excerpt.after:
        yield paint("faint", "  … and more")


def _badge(submission: Submission, paint: Paint) -> str:
    style = "good" if submission.verdict == Verdict.AC else "bad"
    is_weak = wording.rests_on_little(submission) or wording.answers_unchecked(submission)
    if submission.verdict == Verdict.PA or is_weak:
        style = "warning"
    return paint(style, f"{submission.verdict or '?':3}")


def _submission(submission: Submission, paint: Paint) -> Iterator[str]:
    name = on_one_line(submission.path)
    yield f"{_badge(submission, paint)} {name}: {wording.headline(submission)}"
    if submission.error:
        yield from (f"    {line}" for line in visible(submission.error).splitlines())
    if submission.verdict == Verdict.CE:
        yield from block("Compiler", submission.compiler_message, paint)
    if submission.tests:
        yield from (f"      {line}" for line in scores.group_table(submission))
        passed = f"{wording.tests_passed(submission)} of {counted(len(submission.tests), 'test')}"
        skipped = sum(test.verdict is None for test in submission.tests)
        yield f"    {passed} passed" + f", {skipped:,} skipped" * bool(skipped)
    if submission.costliest:
        yield from _slowest(submission, submission.costliest, paint)
    elif submission.failure:
        yield from _failure(submission, submission.failure, paint)
    elif submission.cases:
        yield from _tried(submission)
    yield from (f"    note: {brief(note, 600)}" for note in submission.notes)


def _slowest(submission: Submission, found: CostliestInput, paint: Paint) -> Iterator[str]:
    """An input that breaks a limit is too long to read, so only its design and file are shown."""
    failure = submission.failure
    is_the_failure = bool(failure and submission.verdict in (Verdict.TLE, Verdict.MLE))
    if failure and is_the_failure:
        yield f"    {brief(failure.message, 600)}"
        if failure.unstable:
            yield paint("warning", f"    {_UNSTABLE}")
    elif failure:
        yield from (*_failure(submission, failure, paint), "", paint("heading", "Costliest input"))
    yield from (f"    {label:9} {text}" for label, text in costs.rows(submission, found))
    style = "warning" if found.validity is Validity.UNCERTAIN else "faint"
    yield paint(style, f"    validity  {found.validity} ({wording.validity(found)})")
    yield from (paint(style, f"      - {brief(doubt, 400)}") for doubt in found.unread)
    if failure and failure.replay and is_the_failure:
        yield f"    replay    {on_one_line(failure.replay)}"


def _tried(submission: Submission) -> Iterator[str]:
    usage = submission.usage
    if submission.families:
        cases = f"{counted(submission.cases, 'case')} ({submission.distinct:,} distinct)"
        yield f"    tried     {cases} in {duration(submission.seconds)}"
        yield f"    sizes     {measures(submission.sizes)}"
        families = " · ".join(f"{name} {count:,}" for name, count in submission.families.items())
        yield f"    families  {brief(families, 600)}"
    yield f"    at most   {duration(usage.cpu)} of CPU time, {wording.mebibytes(usage.memory)}"
    for number, line in enumerate(wording.checks(submission)):
        yield f"    {'' if number else 'checked':9} {line}"


def _failure(submission: Submission, failure: Failure, paint: Paint) -> Iterator[str]:
    yield f"    {brief(failure.message, 600)}"
    yield from (f"    {line}" for line in explaining.crash_lines(failure))
    if failure.unstable:
        yield paint("warning", f"    {_UNSTABLE}")
    if submission.tests:
        yield f"    first on test {brief(failure.origin)}"
    else:
        effort = f"{counted(submission.cases, 'case')} in {duration(submission.seconds)}"
        yield f"    found after {effort} ({brief(failure.origin)})"
    if shrinking := failure.shrinking:
        before, after = measures(shrinking.original_sizes), measures(failure.sizes)
        how = "; ".join(shrinking.methods) or "no method applies"
        cut = "" if shrinking.finished else "; stopped early, so a smaller one may exist"
        change = f"{before} → {after}" if before != after else f"still {after}"
        yield f"    shrunk: {change} ({how}){cut}"
    style = "warning" if failure.validity is Validity.UNCERTAIN else "faint"
    if not submission.tests:
        yield paint(style, f"    validity: {failure.validity} ({wording.validity(failure)})")
    yield from (paint(style, f"      - {doubt}") for doubt in explaining.doubts(failure))
    yield from block("Input", failure.input, paint)
    if failure.broken_property:
        for title, text in wording.property_texts(failure.broken_property):
            yield from block(title, text, paint)
    elif failure.transcript:
        yield from block(TITLE, transcript_text(failure.transcript, _LINES), paint)
    else:
        if failure.has_expected:
            yield from block("Expected", failure.expected, paint, failure.expected_excerpt)
        yield from block("Output", failure.output, paint, failure.output_excerpt)
    if failure.stderr:
        yield from block("Standard error", wording.shortened(failure.stderr, 3000), paint)
    if nearby := explaining.explained(failure):
        yield from ("", paint("heading", "Nearby inputs"), *(f"  {s}" for s in nearby.in_words()))
        for title, text in nearby.listings():
            yield from block(title, text, paint)
    if checked := failure.checked:
        yield from block(
            "The smallest failing input that is sure to be valid", checked.input, paint
        )
    if checked and not failure.transcript:
        if failure.has_expected:
            yield from block("Expected on that", checked.expected, paint)
        yield from block("Output on that", checked.output, paint)
    if failure.replay:
        yield from ("", paint("heading", "Replay"), f"  {on_one_line(failure.replay)}")


def _class(result: Result, paint: Paint) -> Iterator[str]:
    for example, *others in mistakes.ways_to_fail(result)[:_DETAILED_GROUPS]:
        yield from _submission(example, paint)
        if others:
            yield from ("", paint("heading", f"The same mistake in {len(others)} more"))
            yield f"  {brief(', '.join(other.path for other in others), 600)}"
        yield ""
    if scores.group_names(result.submissions):
        heading, *rows = scores.class_table(result.submissions)
        yield paint("heading", f"    {heading}")
    else:
        rows = [
            f"{on_one_line(each.path)}: {wording.summary(each) or wording.passed(each)}"
            for each in result.submissions
        ]
    for submission, row in zip(result.submissions, rows, strict=True):
        yield f"{_badge(submission, paint)} {row}"
    counts = Counter(s.verdict or wording.status(s).lower() for s in result.submissions)
    tally = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
    yield from ("", f"{counted(len(result.submissions), 'submission')}: {tally}")


def _suite(suite: Suite, paint: Paint) -> Iterator[str]:
    yield paint("heading", f"{counted(len(suite.tests), 'test')}, from a pool of {suite.pool:,}")
    width = max(len(test.name) for test in suite.tests)
    numbers = {subtask.name: str(number) for number, subtask in enumerate(suite.subtasks, 1)}
    homes = [f"[{' '.join(numbers[s] for s in t.subtasks)}]  " * bool(numbers) for t in suite.tests]
    for test, home in zip(suite.tests, homes, strict=True):
        why = brief("; ".join(test.why), 110)
        yield f"  {on_one_line(test.name):{width}}  {home:{max(map(len, homes))}}{why}"
    survivors = [s for s in suite.solutions if set(s.verdicts.values()) <= {Verdict.AC}]
    yield ""
    for number, subtask in enumerate(suite.subtasks, 1):
        tests = counted(sum(subtask.name in test.subtasks for test in suite.tests), "test")
        heading = f"[{number}] {subtask.name}, {subtask.points:g} points, {tests}"
        yield f"{on_one_line(heading)}: {brief(subtask.description, 110)}"
        yield from (f"  passed by {brief(name)}" for name in subtask.passed_by)
        for limit in subtask.limits:
            if limit.reached[1] < limit.limit[1]:
                short = f"only {limit.reached[1]:,}, of {limit.limit[1]:,}"
                yield paint("warning", f"  {brief(limit.measure)} reaches {short}")
    if large := sum(test.large for test in suite.tests):
        yield f"At or near the largest size: {large} of {counted(len(suite.tests), 'test')}"
    if suite.solutions:
        broken = len(suite.solutions) - len(survivors)
        yield f"Broken: {broken} of {counted(len(suite.solutions), 'solution')}"
        yield from (paint("warning", f"  {brief(s.name)}: {brief(s.note)}") for s in survivors)
    if suite.mutants:
        told = suite.mutants - len(suite.surviving_mutants)
        rest = "; the report has the diffs of the rest" if suite.surviving_mutants else ""
        yield f"Told apart: {told} of {counted(suite.mutants, 'mutant')}{rest}"
    for limit in suite.limits:
        if limit.reached != limit.limit:
            reached, allowed = wording.span(limit.reached), wording.span(limit.limit)
            yield paint("warning", f"{brief(limit.measure)} reaches {reached}, of {allowed}")
