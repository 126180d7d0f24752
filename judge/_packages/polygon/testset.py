"""A test set lists a Polygon problem's tests, with their groups and their points."""

from __future__ import annotations

import graphlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from propjudge._model.scoring import CreditRule, ScoredGroup, ScoredTest
from propjudge._model.text import one_line
from propjudge._packages.polygon.descriptor import Node


@dataclass(frozen=True, kw_only=True)
class ListedTest:
    """The descriptor lists a test, whether or not the package holds its files."""

    number: int
    input: Path
    answer: Path
    is_sample: bool
    group: str
    points: float | None
    command: str
    """This generates the input. A test that was written by hand has none."""
    written_file: str
    """If the command writes several tests, this one is in the file of this name."""

    @property
    def folder(self) -> str:
        return "sample" if self.is_sample else folder_of(self.group)

    @property
    def name(self) -> str:
        return f"{self.folder}/{self.number:02}"


def folder_of(group: str) -> str:
    """Name the place of a group's tests, as an ICPC package would."""
    return "secret/" + re.sub(r"[^\w-]", "_", group) if group else "secret"


def listed_tests(testset: Node) -> list[ListedTest]:
    return [
        ListedTest(
            number=number,
            input=testset.numbered("input", number),
            answer=testset.numbered("answer", number),
            is_sample=test["sample"] == "true",
            group=test["group"],
            points=test.number("points"),
            command=test["cmd"],
            written_file=test["from-file"],
        )
        for number, test in enumerate(testset.all("tests/test"), 1)
    ]


def scoring_of(testset: Node, tests: list[ListedTest], credit: CreditRule) -> ScoredGroup | None:
    """A problem is scored if it gives any points. Groups alone only guide the validator."""
    declared = {group["name"]: group for group in testset.all("groups/group")}
    stated = [test.points for test in tests] + [each.number("points") for each in declared.values()]
    if not any(stated):
        return None
    members: dict[str, list[ScoredTest]] = {}
    for test in tests:
        scored = ScoredTest(test.name, test.points or 0, credit=credit)
        members.setdefault(test.group, []).append(scored)
    loose = members.pop("", [])
    groups = [_group(name, declared.get(name), members) for name in members]
    try:
        graphlib.TopologicalSorter({group.name: group.requires for group in groups}).prepare()
    except graphlib.CycleError as error:
        circle = one_line(", ".join(sorted({*error.args[1]})))
        raise testset.error(f"the groups {circle} depend on each other") from None
    total = _sum(test.points for test in loose) + _sum(group.max_score or 0 for group in groups)
    return ScoredGroup(name="", members=(*loose, *groups), max_score=total)


def _group(name: str, declared: Node | None, members: dict[str, list[ScoredTest]]) -> ScoredGroup:
    tests = members[name]
    points = _sum(test.points for test in tests)
    group = ScoredGroup(name=name, members=tuple(tests), max_score=points)
    if declared is None:
        return group
    needed = (dependency["group"] for dependency in declared.all("dependencies/dependency"))
    group = replace(group, requires=tuple(each for each in needed if each in members))
    policy = declared["points-policy"]
    if policy in ("each-test", ""):
        return group
    if policy != "complete-group":
        raise declared.error(f"`points-policy` cannot be {policy[:50]!a}")
    points = declared.number("points") or points
    whole = tuple(replace(test, points=points) for test in tests)
    return replace(group, members=whole, max_score=points, aggregation="min", stops_at_failure=True)


def _sum(points: Iterable[float]) -> float:
    return round(sum(points), 6)
