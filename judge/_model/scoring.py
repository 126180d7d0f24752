"""A scored problem arranges its tests in a tree of groups, whichever format declared them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from propjudge._model.script import Script

Aggregation = Literal["sum", "min", "max", "avg"]
VerdictRule = Literal["worst_error", "first_error", "always_accept"]
CreditRule = Literal["capped", "percent", "required", "optional", "ignored", "forbidden"]
"""This says what a checker's points mean on a test.

They are `capped` if they replace the test's points and may not exceed them, and `percent` if they
are hundredths of those. Those that are `required` or `optional` replace them without any limit.
"""

AGGREGATE: dict[Aggregation, Callable[[Sequence[float]], float]] = {
    "sum": math.fsum,
    "min": min,
    "max": max,
    "avg": lambda scores: math.fsum(scores) / len(scores),
}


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
    credit: CreditRule = "capped"
    enough: float | None = None
    """Where credit has no limit, less than this still keeps the group from its best score."""

    @property
    def is_unbounded(self) -> bool:
        """If so, the checker's points count as they are, and `points` sets no limit to them."""
        return self.credit in ("required", "optional")

    @property
    def takes_credit(self) -> bool:
        return self.credit not in ("ignored", "forbidden")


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
    score_range: tuple[float, float] = (-math.inf, math.inf)
    """It is a judge error if the group is accepted with a score outside this range."""

    # Only the root sets these.
    has_scores: bool = True
    """A pass-fail problem has groups too, if they decide its verdict in a way of their own."""
    scores_if_rejected: bool = True
    lower_is_better: bool = False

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
