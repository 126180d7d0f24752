"""Most formats know only a list of groups. This module turns a tree of scored groups into one."""

from collections.abc import Iterable, Mapping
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
    max_score: float | None = None
    """The problem states this limit to what the checker may award."""

    @property
    def points(self) -> float:
        points = [test.points for test in self.tests]
        return min(points) if self.aggregation == "min" else round(sum(points), 9)

    @property
    def is_bounded(self) -> bool:
        """Otherwise the checker's points count as they are, and `points` means nothing."""
        return not any(test.is_unbounded for test in self.tests)


def flat_groups(root: ScoredGroup) -> list[FlatGroup]:
    """Give groups that score as the tree does, or raise InputError if there are none such.

    Groups that do not count, such as the samples, are left out, though others may require them.
    """
    if root.lower_is_better:
        _refuse(root, "counts lower scores as better")
    groups = _flattened(root)
    if root.scores_if_rejected or _scores_nothing_if_rejected(root):
        return groups
    if is_lenient(root) or _takes_credit(root):
        _refuse(root, "takes back all the points when certain tests fail")
    tests = [test for group in groups for test in group.tests]
    return [FlatGroup("tests", _each_worth(tests, sum(group.points for group in groups)), "min")]


def is_lenient(root: ScoredGroup) -> bool:
    """Say whether the group may be accepted though one of its tests is not."""
    return any(
        group.accepts_if_any_accepted or group.verdict_rule == "always_accept" or group.grader
        for group in root.groups()
    )


def _flattened(root: ScoredGroup) -> list[FlatGroup]:
    members = _counting(root)
    tests = [member for member in members if isinstance(member, ScoredTest)]
    groups = [member for member in members if isinstance(member, ScoredGroup)]
    if root.grader:
        _refuse(root, "has a grader of its own")
    if any(test.points_if_rejected for test in tests):
        _refuse(root, "gives points for a rejected test")
    if root.aggregation == "min" and (tests or len(groups) > 1):
        return [_as_one_subtask(root, tests, groups)]
    if len(members) > 1 and root.aggregation == "max":
        _refuse(root, "counts only its best result")
    if root.aggregation == "avg" and (_takes_credit(root) or root.stops_at_failure) and members[1:]:
        _refuse(root, "takes an average of this kind")
    if root.stops_at_failure and members[1:] and any(map(_is_worth_anything, tests)):
        if root.aggregation == "sum" and not (groups or _takes_credit(root)):
            return _one_after_another(root, tests)
        _refuse(root, "adds up points only until a test fails")

    flat = [FlatGroup(root.name or "tests", tuple(tests), "sum")] if tests else []
    pieces: dict[str, list[str]] = {}
    for group in groups:
        if root.stops_at_failure and group is not groups[-1] and is_lenient(group):
            _refuse(root, f"stops when {group.name} is rejected, which one failed test may not do")
        earlier = [each.name for each in flat] if root.stops_at_failure else []
        inner = [_requiring(each, earlier, pieces) for each in _flattened(group)]
        flat += inner
        pieces[group.name] = [each.name for each in inner]
    if root.aggregation == "avg":
        flat = [_scaled(group, 1 / len(members)) for group in flat]
    return [_requiring(group, root.requires, {}) for group in flat]


def _counting(group: ScoredGroup) -> list[ScoredGroup | ScoredTest]:
    return [m for m in group.members if isinstance(m, ScoredTest) or (m.counts and any(m.tests()))]


def _as_one_subtask(
    root: ScoredGroup, tests: list[ScoredTest], groups: list[ScoredGroup]
) -> FlatGroup:
    requires = list(root.requires)
    for group in groups:
        first, *others = _flattened(group)
        if others or (first.aggregation == "sum" and len(first.tests) > 1):
            _refuse(root, "takes the least of several sums")
        tests = [*tests, *first.tests]
        requires += [name for name in first.requires if all(name != g.name for g in groups)]
    members = _each_worth(tests, min(test.points for test in tests))
    return FlatGroup(root.name or "tests", members, "min", _once(requires), root.max_score)


def _one_after_another(root: ScoredGroup, tests: list[ScoredTest]) -> list[FlatGroup]:
    """Each test counts only if those before it have passed."""
    names = [f"{root.name}-{number}" for number in range(1, len(tests) + 1)]
    needs = [root.requires, *((name,) for name in names)]
    return [FlatGroup(n, (t,), "min", r) for n, t, r in zip(names, tests, needs, strict=False)]


def _scores_nothing_if_rejected(member: ScoredGroup | ScoredTest) -> bool:
    if isinstance(member, ScoredTest) or member.verdict_rule == "always_accept":
        return True
    members = _counting(member)
    if not all(map(_scores_nothing_if_rejected, members)):
        return False
    if member.accepts_if_any_accepted or member.aggregation == "min" or len(members) < 2:
        return True
    earning = members[:-1] if member.stops_at_failure else members
    return not any(map(_is_worth_anything, earning))


def _is_worth_anything(member: ScoredGroup | ScoredTest) -> bool:
    if isinstance(member, ScoredTest):
        return bool(member.points) or member.is_unbounded
    return member.max_score != 0 and any(map(_is_worth_anything, member.tests()))


def _takes_credit(group: ScoredGroup) -> bool:
    return any(test.takes_credit for test in group.tests())


def _each_worth(tests: list[ScoredTest], points: float) -> tuple[ScoredTest, ...]:
    return tuple({test.name: replace(test, points=points) for test in tests}.values())


def _requiring(group: FlatGroup, more: Iterable[str], pieces: Mapping[str, list[str]]) -> FlatGroup:
    """`pieces` names the flat groups into which each earlier group was cut."""
    own = [piece for name in group.requires for piece in pieces.get(name, [name])]
    return replace(group, requires=_once([*own, *more]))


def _once(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _scaled(group: FlatGroup, factor: float) -> FlatGroup:
    return replace(group, tests=tuple(replace(t, points=t.points * factor) for t in group.tests))


def _refuse(group: ScoredGroup, what: str) -> NoReturn:
    subject = f"the group {group.name}" if group.name else "the problem"
    raise InputError(
        f"{subject} {what}, which this format cannot express; use --format icpc-legacy"
    )
