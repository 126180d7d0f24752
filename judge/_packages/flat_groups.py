"""Most formats know only a list of groups. This module turns a tree of scored groups into one."""

from dataclasses import dataclass, replace
from typing import Literal, NoReturn

from propjudge._model.errors import InputError
from propjudge._model.scoring import ScoredGroup, ScoredTest


@dataclass(frozen=True)
class FlatGroup:
    """A submission's score is the sum of what it earns in each of these."""

    name: str
    tests: tuple[ScoredTest, ...]
    aggregation: Literal["min", "sum"]
    """If it is the minimum, every test is worth the group's points."""
    requires: tuple[str, ...] = ()

    @property
    def points(self) -> float:
        points = [test.points for test in self.tests]
        return min(points) if self.aggregation == "min" else sum(points)


def flat_groups(root: ScoredGroup) -> list[FlatGroup]:
    """Give groups that score as the tree does, or raise InputError if there are none such.

    Groups that do not count, such as the samples, are left out, though others may require them.
    """
    if root.grader:
        _refuse(root, "has a grader of its own")
    members = _counting(root)
    tests = [member for member in members if isinstance(member, ScoredTest)]
    groups = [member for member in members if isinstance(member, ScoredGroup)]
    if any(test.points_if_rejected for test in tests):
        _refuse(root, "gives points for a rejected test")
    name = root.name or "tests"
    if root.aggregation == "min" and (tests or len(groups) > 1):
        return [_as_one_subtask(name, root, tests, groups)]
    if len(members) > 1 and root.aggregation == "max":
        _refuse(root, "counts only its best result")
    if len(members) > 1 and root.stops_at_failure and tests:
        _refuse(root, "adds up points only until a test fails")

    flat = [FlatGroup(name, tuple(tests), "sum")] if tests else []
    parts: dict[str, list[str]] = {}
    for group in groups:
        inner = flat_groups(group)
        if root.stops_at_failure and group is not groups[-1] and _is_lenient(group):
            _refuse(root, f"stops when {group.name} fails, which not every failed test makes it do")
        earlier = [each.name for each in flat] if root.stops_at_failure else []
        earlier += [part for needed in group.requires for part in parts.get(needed, ())]
        flat += [_requiring(each, earlier, without=parts) for each in inner]
        parts[group.name] = [each.name for each in inner]
    if root.aggregation == "avg":
        flat = [_scaled(group, 1 / len(members)) for group in flat]
    return [_requiring(group, list(root.requires), without={}) for group in flat]


def _counting(group: ScoredGroup) -> list[ScoredGroup | ScoredTest]:
    return [m for m in group.members if isinstance(m, ScoredTest) or (m.counts and any(m.tests()))]


def _as_one_subtask(
    name: str, root: ScoredGroup, tests: list[ScoredTest], groups: list[ScoredGroup]
) -> FlatGroup:
    requires = list(root.requires)
    for group in groups:
        first, *others = flat_groups(group)
        if others or (first.aggregation == "sum" and len(first.tests) > 1):
            _refuse(root, "takes the least of several sums")
        tests = [*tests, *first.tests]
        requires += first.requires
    points = min(test.points for test in tests)
    members = tuple(ScoredTest(name, points) for name in dict.fromkeys(t.name for t in tests))
    return FlatGroup(name, members, "min", tuple(dict.fromkeys(requires)))


def _is_lenient(group: ScoredGroup) -> bool:
    return any(
        each.accepts_if_any_accepted or each.verdict_rule == "always_accept"
        for each in group.groups()
    )


def _requiring(group: FlatGroup, names: list[str], without: dict[str, list[str]]) -> FlatGroup:
    own = [name for name in group.requires if name not in without]
    return replace(group, requires=tuple(dict.fromkeys([*own, *names])))


def _scaled(group: FlatGroup, factor: float) -> FlatGroup:
    return replace(group, tests=tuple(replace(t, points=t.points * factor) for t in group.tests))


def _refuse(group: ScoredGroup, what: str) -> NoReturn:
    subject = f"the group {group.name}" if group.name else "the problem"
    raise InputError(
        f"{subject} {what}, which this format cannot express; use --format icpc-legacy"
    )
