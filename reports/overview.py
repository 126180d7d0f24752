"""What the top of a class's page shows: who is where, the verdicts, and the shared mistakes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from propjudge._model.result import Result, Submission, Verdict
from propjudge.reports.wording import status


@dataclass(frozen=True)
class Entry:
    submission: Submission
    anchor: str
    group: int | None

    @property
    def code(self) -> str:
        """The verdict as a CSS class, and as a value to filter by."""
        return self.submission.verdict or ("error" if self.submission.error else "none")


@dataclass(frozen=True)
class VerdictCount:
    code: str
    name: str
    count: int
    before: int
    """This many submissions have a verdict that is listed earlier."""


@dataclass(frozen=True)
class Mistake:
    number: int
    members: tuple[Entry, ...]


def entries(result: Result) -> list[Entry]:
    groups = {path: n for n, group in enumerate(result.groups, 1) for path in group.members}
    seen: Counter[str] = Counter()
    found = []
    for submission in result.submissions:
        # From the path, so that a link still works after the class is judged again.
        slug = "-".join(re.findall(r"[A-Za-z0-9]+", submission.path[-60:]))
        seen[slug] += 1
        anchor = f"s-{slug}" + (f"_{seen[slug]}" if seen[slug] > 1 else "")
        found.append(Entry(submission, anchor, groups.get(submission.path)))
    return found


def verdict_counts(everyone: Sequence[Entry]) -> list[VerdictCount]:
    found, before = [], 0
    for code in (*Verdict, "error", "none"):
        if members := [entry for entry in everyone if entry.code == code]:
            found.append(VerdictCount(code, status(members[0].submission), len(members), before))
            before += len(members)
    return found


def mistakes(result: Result, everyone: Sequence[Entry]) -> list[Mistake]:
    by_path = {entry.submission.path: entry for entry in everyone}
    groups = (
        Mistake(number, tuple(by_path[path] for path in group.members if path in by_path))
        for number, group in enumerate(result.groups, 1)
    )
    return [group for group in groups if group.members]
