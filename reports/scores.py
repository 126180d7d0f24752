"""This module lays out the results of a scored problem's groups as tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from propjudge._model.result import GroupOutcome, Submission, Verdict
from propjudge.reports.wording import brief, on_one_line, points, summary


@dataclass(frozen=True)
class ClassGroup:
    """This is how a class fared on one group of tests."""

    title: str
    max_score: float | None
    counts: bool
    outcomes: tuple[GroupOutcome | None, ...]
    """There is one for each submission, and None for one that has no score."""
    full: int
    """So many submissions are accepted on the group."""
    partial: int
    """So many others earn something."""
    rest: int
    mean: float


def innermost(submission: Submission) -> list[GroupOutcome]:
    """List the groups that hold no others. Those that do only repeat what these add up to."""
    holders = {group.name.rpartition("/")[0] for group in submission.groups}
    return [group for group in submission.groups if group.name not in holders]


def group_names(submissions: Sequence[Submission]) -> list[str]:
    """Name the innermost groups of a class. A submission that was not judged has none."""
    return list(dict.fromkeys(group.name for each in submissions for group in innermost(each)))


def outline(submission: Submission) -> list[tuple[str, GroupOutcome]]:
    """List the groups with their titles. `secret` is left out if it only repeats the score."""
    inner = {group.name for group in innermost(submission)}
    return [
        (_title(group.name), group)
        for group in submission.groups
        if group.name != "secret" or group.name in inner or group.score != submission.score
    ]


def class_groups(submissions: Sequence[Submission]) -> list[ClassGroup]:
    by_name = [{group.name: group for group in each.groups} for each in submissions]
    found = []
    for name in group_names(submissions):
        outcomes = tuple(groups.get(name) for groups in by_name)
        scored = list(filter(None, outcomes))
        full = sum(group.verdict == Verdict.AC for group in scored)
        partial = sum(group.verdict != Verdict.AC and group.score > 0 for group in scored)
        found.append(
            ClassGroup(
                title=_title(name),
                max_score=scored[0].max_score,
                counts=scored[0].counts,
                outcomes=outcomes,
                full=full,
                partial=partial,
                rest=len(scored) - full - partial,
                mean=sum(group.score for group in scored) / len(scored),
            )
        )
    return found


def mean_points(mean: float, most: float | None) -> str:
    """Write a mean with two decimals, unless it would then look like the full score."""
    return points(mean if round(mean, 2) == most else round(mean, 2), most)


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
