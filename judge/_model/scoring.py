"""A scored problem arranges its tests in a tree of groups, whichever format declared them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from propjudge._model.script import Script

Aggregation = Literal["sum", "min", "max", "avg"]
VerdictRule = Literal["worst_error", "first_error", "always_accept"]


@dataclass(frozen=True)
class Credit:
    """A checker may give an accepted output some points, or a share of the test's points."""

    points: float | None = None
    share: float | None = None


@dataclass(frozen=True)
class ScoredTest:
    name: str
    """This is the name of a stored test. Several groups may hold the same one."""
    points: float = 1.0
    """An accepted output earns this, unless the checker gives a `Credit`."""
    points_if_rejected: float = 0.0


@dataclass(frozen=True, kw_only=True)
class ScoredGroup:
    """A subtask is a group that takes the minimum, and whose every test is worth its points."""

    name: str
    """The root has no name."""
    members: tuple[ScoredGroup | ScoredTest, ...]
    max_score: float | None = None
    """None means that the problem states no maximum."""
    aggregation: Aggregation = "sum"
    verdict_rule: VerdictRule = "first_error"
    accepts_if_any_accepted: bool = False
    stops_at_failure: bool = False
    """If so, the members after the first that is rejected do not count, and need not run."""
    counts: bool = True
    """A group that does not count, such as the samples, is judged but left out of its parent."""
    requires: tuple[str, ...] = ()
    """The group earns nothing unless these earlier groups are accepted."""
    grader: Script | None = None
    """This program combines the members' results, instead of the rules above."""

    def groups(self) -> Iterator[ScoredGroup]:
        """Give this group and all those within it, each before its members."""
        yield self
        for member in self.members:
            if isinstance(member, ScoredGroup):
                yield from member.groups()

    def tests(self) -> Iterator[ScoredTest]:
        """Give the tests within this group, at any depth, in order."""
        for member in self.members:
            yield from member.tests() if isinstance(member, ScoredGroup) else [member]
