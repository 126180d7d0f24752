"""This module works out a score from a tree of groups. It asks only for the tests that matter."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from propjudge._model.errors import JudgeError
from propjudge._model.result import GroupOutcome, Verdict
from propjudge._model.scoring import AGGREGATE, Credit, ScoredGroup, ScoredTest
from propjudge._model.script import Script

_WORST_FIRST = (Verdict.RTE, Verdict.MLE, Verdict.TLE, Verdict.OLE, Verdict.WA)
_DECIMALS = 6
"""Scores are rounded to this many at the end, so that three thirds of 100 are a full score."""


class Judgement(NamedTuple):
    """This is what came of running a test, before it is known what the test is worth."""

    verdict: Verdict
    message: str = ""
    credit: Credit | None = None
    comment: str = ""


@dataclass(frozen=True)
class Mark:
    """A test or a group hands this to the group that holds it."""

    verdict: Verdict
    """It is PA only for a test that was given partial credit, or a group with such a test."""
    score: float
    message: str = ""

    @property
    def is_rejected(self) -> bool:
        return self.verdict not in (Verdict.AC, Verdict.PA)


@dataclass(frozen=True)
class Score:
    verdict: Verdict
    points: float | None
    groups: tuple[GroupOutcome, ...]


Grader = Callable[[Script, Sequence[Mark]], Mark]
"""This runs a package's own program that combines marks."""


def mark_of(test: ScoredTest, judgement: Judgement) -> Mark:
    """Say what a test earns. A credit outranks the verdict, which has no scale to go by."""
    verdict, message, credit, comment = judgement
    if credit is None:
        if verdict != Verdict.AC:
            return Mark(verdict, test.points_if_rejected, message)
        if test.credit == "required":
            raise JudgeError(f"the output validator accepts {test.name}, but wrote no score.txt")
        return Mark(verdict, test.points)
    if test.credit == "ignored":
        return Mark(Verdict.AC, test.points)
    if test.credit == "forbidden":
        raise JudgeError(f"the output validator scores {test.name}, whose group is pass-fail")
    if test.is_unbounded:
        if credit.points is None:
            raise JudgeError(f"{test.name} has no maximum score, so it needs score.txt")
        if test.enough is None or _reaches(credit.points, test.enough):
            return Mark(Verdict.AC, credit.points)
        return _partial(credit.points, test.enough, comment)
    if not test.points:
        return Mark(Verdict.AC if verdict == Verdict.AC else Verdict.PA, 0, message)
    points = _capped_points(test, credit)
    if _reaches(points, test.points):
        return Mark(Verdict.AC, test.points)
    return _partial(points, test.points, comment)


def _partial(points: float, most: float, comment: str) -> Mark:
    earned = f"it earns {points:.6g} of the test's {most:.6g} points"
    return Mark(Verdict.PA, points, earned + f" ({comment})" * bool(comment))


def _capped_points(test: ScoredTest, credit: Credit) -> float:
    if credit.points is None:
        return test.points * (credit.share or 0)
    most = 100 if test.credit == "percent" else test.points
    if credit.points < 0 or not _reaches(most, credit.points):
        raise JudgeError(
            f"the checker gives {credit.points:g} points on {test.name}, where they must be from "
            f"0 to {most:g}"
        )
    return test.points * credit.points / most


def _reaches(score: float, goal: float) -> bool:
    """Graders print six decimals, so scores that differ by less are the same."""
    return score >= goal or math.isclose(score, goal, abs_tol=10**-_DECIMALS)


class Scorer:
    """A scorer serves one submission. It calls `judge` with the name of each test that it needs."""

    def __init__(
        self,
        root: ScoredGroup,
        judge: Callable[[str], Judgement],
        grader: Grader,
        max_timeouts: int,
    ) -> None:
        self._root = root
        self._judge = judge
        self._grader = grader
        self._max_timeouts = max_timeouts
        self._groups = {group.name: group for group in root.groups()}
        self._marks: dict[str, Mark] = {}
        self._unjudged: dict[str, str] = {}
        self._failed: set[str] = set()
        """These groups directly hold a test that was not accepted in full."""

    def score(self) -> Score:
        root = self._root
        mark = self._mark_of_group(root)
        if not root.has_scores:
            return Score(mark.verdict, None, ())
        groups = tuple(self._outcome_of(group) for group in root.groups() if group is not root)
        if mark.is_rejected and not root.scores_if_rejected:
            return Score(mark.verdict, None if root.lower_is_better else 0.0, groups)
        if self._is_best(mark):
            verdict = mark.verdict  # A test that is worth nothing can still reject it.
        else:
            verdict = mark.verdict if mark.is_rejected and mark.score <= 0 else Verdict.PA
        return Score(verdict, round(mark.score, _DECIMALS), groups)

    def _is_best(self, mark: Mark) -> bool:
        root, lowest = self._root, self._root.score_range[0]
        if root.lower_is_better and lowest > -math.inf:
            return _reaches(lowest, mark.score)
        if root.max_score is not None:
            return _reaches(mark.score, root.max_score)
        return mark.verdict == Verdict.AC and not self._has_failed_within(root)

    def _has_failed_within(self, group: ScoredGroup) -> bool:
        return group.name in self._failed or any(
            member.counts and self._has_failed_within(member)
            for member in group.members
            if isinstance(member, ScoredGroup)
        )

    def _mark_of_group(self, group: ScoredGroup) -> Mark:
        if group.name not in self._marks:
            self._marks[group.name] = self._unmet_requirement(group) or self._graded(group)
        return self._marks[group.name]

    def _unmet_requirement(self, group: ScoredGroup) -> Mark | None:
        for name in group.requires:
            mark = self._mark_of_group(self._groups[name])
            if mark.verdict != Verdict.AC:
                self._unjudged |= {each.name: f"it requires {name}" for each in group.groups()}
                return Mark(mark.verdict if mark.is_rejected else Verdict.WA, 0, mark.message)
        return None

    def _graded(self, group: ScoredGroup) -> Mark:
        judged: list[Mark] = []
        counted: list[Mark] = []
        timeouts = 0
        for member in group.members:
            if isinstance(member, ScoredGroup):
                mark = self._mark_of_group(member)
            else:
                mark = mark_of(member, self._judge(member.name))
                mark = replace(mark, message=mark.message and f"{member.name}: {mark.message}")
                timeouts += mark.verdict == Verdict.TLE
                if mark.verdict != Verdict.AC:
                    self._failed.add(group.name)
            judged.append(mark)
            if isinstance(member, ScoredTest) or member.counts:
                counted.append(mark)
            if mark.is_rejected and group.stops_at_failure:
                break
            if timeouts == self._max_timeouts and _is_settled_by_a_failure(group):
                break
        # If the samples stop the root, nothing else is there to go by.
        marks = counted or judged
        if not marks:
            return Mark(Verdict.AC, 0)
        mark = self._grader(group.grader, marks) if group.grader else _combined(group, marks)
        _require_in_range(group, mark)
        cause = next((each for each in marks if each.verdict == mark.verdict), mark)
        return Mark(mark.verdict, mark.score, cause.message)

    def _outcome_of(self, group: ScoredGroup) -> GroupOutcome:
        mark, most = self._marks.get(group.name), group.max_score
        if mark is None or group.name in self._unjudged:
            why = self._unjudged.get(group.name, "an earlier group was rejected")
            return GroupOutcome(
                name=group.name, verdict=None, max_score=most, counts=group.counts, message=why
            )
        is_short = most is not None and not _reaches(mark.score, most)
        return GroupOutcome(
            name=group.name,
            verdict=Verdict.PA if mark.verdict == Verdict.AC and is_short else mark.verdict,
            score=round(mark.score, _DECIMALS),
            max_score=most,
            counts=group.counts,
            message=mark.message,
        )


def _is_settled_by_a_failure(group: ScoredGroup) -> bool:
    """Say whether one failure fixes the group's verdict and score, whatever comes after it."""
    if group.grader or group.accepts_if_any_accepted or group.verdict_rule != "first_error":
        return False
    tests = list(group.tests())
    if any(test.points_if_rejected or test.is_unbounded for test in tests):
        return False
    if group.aggregation == "min":
        return all(test.points >= 0 for test in tests)
    return not any(test.points for test in tests)


def _combined(group: ScoredGroup, marks: Sequence[Mark]) -> Mark:
    score = AGGREGATE[group.aggregation]([mark.score for mark in marks])
    errors = [mark.verdict for mark in marks if mark.is_rejected]
    forgives = group.accepts_if_any_accepted and len(errors) < len(marks)
    if errors and not forgives and group.verdict_rule != "always_accept":
        is_first = group.verdict_rule == "first_error"
        return Mark(errors[0] if is_first else min(errors, key=_WORST_FIRST.index), score)
    is_partial = any(mark.verdict == Verdict.PA for mark in marks)
    return Mark(Verdict.PA if is_partial else Verdict.AC, score)


def _require_in_range(group: ScoredGroup, mark: Mark) -> None:
    low, high = group.score_range
    if not (mark.is_rejected or (_reaches(mark.score, low) and _reaches(high, mark.score))):
        raise JudgeError(
            f"it scores {mark.score:g} on {group.name or 'the whole problem'}, but the package "
            f"allows only {low:g} to {high:g} there"
        )
