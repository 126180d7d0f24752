"""This module sorts cases into the subtasks that a problem declares."""

from collections.abc import Mapping

from propjudge._model.case import Case, Origin
from propjudge._model.scoring import ScoredGroup, ScoredTest
from propjudge._parts.parts import Parts


def declared_scoring(parts: Parts, tests: Mapping[str, Case]) -> ScoredGroup | None:
    """Give each subtask the named tests that meet its constraints. Samples earn nothing."""
    groups = []
    for number, subtask in enumerate(parts.problem.subtasks, 1):
        members = tuple(
            ScoredTest(name, subtask.points)
            for name, case in tests.items()
            if case.origin is not Origin.SAMPLE
            and (not subtask.where or subtask.where(parts.inputs.validate(case.text).parsed))
        )
        groups.append(
            ScoredGroup(
                name=subtask.name or f"subtask{number}",
                members=members,
                max_score=subtask.points,
                aggregation="min",
                stops_at_failure=True,
            )
        )
    total = sum(subtask.points for subtask in parts.problem.subtasks)
    return ScoredGroup(name="", members=tuple(groups), max_score=total) if groups else None
