"""Polygon puts each test in one group, where subtasks often share their tests."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from propjudge._packages.definitions import ExportTest
from propjudge._packages.flat_groups import FlatGroup
from propjudge._packages.package_files import plain_name, unused_name


@dataclass(frozen=True)
class PlacedTest:
    test: ExportTest
    group: str = ""
    points: float = 0
    is_copy: bool = False

    @property
    def is_sample(self) -> bool:
        return self.test.sample and not self.is_copy


@dataclass(frozen=True)
class PlacedGroup:
    name: str
    old_name: str
    points: float | None
    """If there are none, each test earns its own."""
    dependencies: tuple[str, ...]
    needs: frozenset[str]
    """The group is accepted if all these tests are, some of which lie in its dependencies."""


@dataclass
class Placement:
    tests: list[PlacedTest] = field(default_factory=list)
    groups: list[PlacedGroup] = field(default_factory=list)


def _told_group(test: ExportTest) -> str:
    """A test that came from Polygon may have a group that only its validators need."""
    arguments = [word for each in test.group.validators or () for word in each.arguments]
    return arguments[-1] if arguments[:1] == ["--testset"] else ""


def place(tests: Sequence[ExportTest], groups: Sequence[FlatGroup], *, shares: bool) -> Placement:
    """Give each test a group, and repeat it in any other that needs it.

    With `shares`, a subtask depends on an earlier one that it includes, instead of repeating it.
    """
    if not groups:
        in_order = sorted(tests, key=lambda test: not test.sample)
        return Placement([PlacedTest(test, _told_group(test)) for test in in_order])
    by_name = {test.name: test for test in tests}
    scored = {test.name for group in groups for test in group.tests}
    names: dict[str, str] = {}
    for group in groups:
        plain = plain_name(group.name.removeprefix("secret/"))
        names[group.name] = unused_name(plain, "", names.values())

    placement, placed = Placement(), dict[str, PlacedGroup]()
    # An ICPC package's groups may require `sample`, which earns nothing and is not among them.
    needs_samples = any("sample" in group.requires for group in groups) and "sample" not in names
    samples = [t for t in tests if t.sample and (needs_samples or t.name not in scored)]
    unscored = [test for test in tests if not test.sample and test.name not in scored]
    for label, own in ("sample", samples), ("unscored", unscored):
        if own:
            name = unused_name(label, "", names.values())
            placement.tests += [PlacedTest(test, name) for test in own]
            placed[name] = PlacedGroup(name, label, None, (), frozenset(t.name for t in own))
            placement.groups.append(placed[name])

    seen = {test.name for test in samples}
    for group in groups:
        members, is_whole = {test.name for test in group.tests}, group.aggregation == "min"
        required = [placed[name] for name in group.requires if name in placed]
        needs = members.union(*(other.needs for other in required))
        included = [g for g in placed.values() if shares and is_whole and g.needs <= needs]
        included = [other for other in included if other.needs & members]
        covered = frozenset[str]().union(*(other.needs for other in included))
        left = [test for test in group.tests if test.name not in covered] or [group.tests[-1]]
        for test in left:
            # Polygon adds a whole group's points up from those of its tests.
            points = 0 if is_whole and test is not left[-1] else test.points
            is_copy = test.name in seen
            placement.tests.append(
                PlacedTest(by_name[test.name], names[group.name], points, is_copy)
            )
            seen.add(test.name)
        later = [names[name] for name in group.requires if name in names]
        dependencies = tuple(dict.fromkeys([*(g.name for g in [*required, *included]), *later]))
        total = group.points if is_whole else None
        placed[group.name] = PlacedGroup(
            names[group.name], group.name, total, dependencies, frozenset(needs)
        )
        placement.groups.append(placed[group.name])
    placement.tests.sort(key=lambda test: not test.is_sample)
    return placement
