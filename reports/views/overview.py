"""What the top of a class's page shows: who is where, the verdicts, and the shared mistakes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from propjudge._model.result import Result, Submission, Verdict
from propjudge._model.symptoms import of_compile_error
from propjudge.reports.mistakes import group_numbers, shared
from propjudge.reports.names import labels
from propjudge.reports.wording import answers_unchecked, status

_NAME_LENGTH = 70


@dataclass(frozen=True)
class Entry:
    submission: Submission
    anchor: str
    group: int | None
    name: str
    """This is the path, cut so that it still tells whose it is."""

    @property
    def code(self) -> str:
        """The verdict as a CSS class, and as a value to filter by."""
        return self.submission.verdict or ("error" if self.submission.error else "none")

    @property
    def is_uncompared(self) -> bool:
        """Say whether it passed without any of its answers being checked."""
        submission = self.submission
        return self.code == "AC" and (answers_unchecked(submission) or bool(submission.costliest))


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

    @property
    def compile_error(self) -> str:
        return of_compile_error(self.members[0].submission)


def entries(result: Result) -> list[Entry]:
    groups = group_numbers(result)
    names = labels([submission.path for submission in result.submissions], _NAME_LENGTH)
    seen: Counter[str] = Counter()
    found = []
    for submission, name in zip(result.submissions, names, strict=True):
        # From the path, so that a link still works after the class is judged again.
        slug = "-".join(re.findall(r"[A-Za-z0-9]+", submission.path[-60:]))
        seen[slug] += 1
        anchor = f"s-{slug}" + (f"_{seen[slug]}" if seen[slug] > 1 else "")
        found.append(Entry(submission, anchor, groups.get(submission.path), name))
    return found


def verdict_counts(everyone: Sequence[Entry]) -> list[VerdictCount]:
    found, before = [], 0
    for code in (*Verdict, "error", "none"):
        if members := [entry for entry in everyone if entry.code == code]:
            is_uncompared = all(member.is_uncompared for member in members)
            name = "No fault found" if is_uncompared else status(members[0].submission)
            found.append(VerdictCount(code, name, len(members), before))
            before += len(members)
    return found


def mistakes(result: Result, everyone: Sequence[Entry]) -> list[Mistake]:
    by_path = {entry.submission.path: entry for entry in everyone}
    return [
        Mistake(number, tuple(by_path[member.path] for member in members))
        for number, members in enumerate(shared(result), 1)
    ]
