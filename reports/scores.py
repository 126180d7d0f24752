"""This module lays out the results of a scored problem's groups as tables of plain text."""

from collections.abc import Iterator, Sequence

from propjudge._model.result import GroupOutcome, Submission, Verdict
from propjudge.reports.wording import brief, on_one_line, points, summary


def innermost(submission: Submission) -> list[GroupOutcome]:
    """List the groups that hold no others. Those that do only repeat what these add up to."""
    holders = {group.name.rpartition("/")[0] for group in submission.groups}
    return [group for group in submission.groups if group.name not in holders]


def group_names(submissions: Sequence[Submission]) -> list[str]:
    """Name the innermost groups of a class. A submission that was not judged has none."""
    return list(dict.fromkeys(group.name for each in submissions for group in innermost(each)))


def group_table(submission: Submission) -> Iterator[str]:
    """Give a line for each of a submission's groups."""
    rows = [
        [_title(group.name), group.verdict or "-", _earned(group), brief(group.message, 120)]
        for group in innermost(submission)
    ]
    return _aligned(rows)


def class_table(submissions: Sequence[Submission]) -> Iterator[str]:
    """Give a heading, and then a line for each submission, with a column for each group."""
    names = group_names(submissions)
    rows = [["", "score", *map(_title, names), ""]]
    for submission in submissions:
        cells = {group.name: _cell(group) for group in submission.groups}
        score = "-" if submission.score is None else points(submission.score, submission.max_score)
        is_unexplained = submission.verdict in (None, Verdict.CE)
        remark = summary(submission) if is_unexplained else ""
        rows.append(
            [on_one_line(submission.path), score, *(cells.get(n, "") for n in names), remark]
        )
    return _aligned(rows)


def _title(name: str) -> str:
    return brief(name.removeprefix("secret/"), 40)


def _earned(group: GroupOutcome) -> str:
    return points(group.score, group.max_score) if group.counts else "not counted"


def _cell(group: GroupOutcome) -> str:
    """Give the points if there are any, and otherwise the verdict that says why not."""
    return points(group.score) if group.score and group.counts else group.verdict or "-"


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
