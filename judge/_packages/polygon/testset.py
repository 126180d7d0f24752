"""A test set lists a Polygon problem's tests, with their groups and their points."""

from __future__ import annotations

import graphlib
import re
from dataclasses import dataclass
from pathlib import Path

from propjudge._model.scoring import ScoredGroup, ScoredTest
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


def scoring_of(testset: Node, tests: list[ListedTest]) -> ScoredGroup | None:
    """A problem is scored if it gives any points. Groups alone only guide the validator."""
    declared = {group["name"]: group for group in testset.all("groups/group")}
    stated = [test.points for test in tests] + [each.number("points") for each in declared.values()]
    if not any(stated):
        return None
    members: dict[str, list[ListedTest]] = {}
    for test in tests:
        members.setdefault(test.group, []).append(test)
    loose = [ScoredTest(test.name, test.points or 0) for test in members.pop("", [])]
    groups = {name: _group(name, own, declared.get(name), members) for name, own in members.items()}
    total = sum(test.points for test in loose) + sum(g.max_score or 0 for g in groups.values())
    ordered = _after_their_dependencies(groups, testset)
    return ScoredGroup(name="", members=(*loose, *ordered), max_score=round(total, 6))


def _group(
    name: str, tests: list[ListedTest], declared: Node | None, filled: dict[str, list[ListedTest]]
) -> ScoredGroup:
    total = round(sum(test.points or 0 for test in tests), 6)
    policy = declared["points-policy"] if declared else ""
    if declared and policy not in ("complete-group", "each-test", ""):
        raise declared.error(f"`points-policy` cannot be {policy[:50]!a}")
    dependencies = [each["group"] for each in declared.all(".//dependency")] if declared else []
    is_whole = policy == "complete-group"
    if declared and is_whole:
        total = declared.number("points") or total
    return ScoredGroup(
        name=name,
        members=tuple(ScoredTest(t.name, total if is_whole else t.points or 0) for t in tests),
        max_score=total,
        aggregation="min" if is_whole else "sum",
        stops_at_failure=is_whole,
        requires=tuple(other for other in dependencies if other in filled and other != name),
    )


def _after_their_dependencies(groups: dict[str, ScoredGroup], testset: Node) -> list[ScoredGroup]:
    """Keep the order of the tests, unless a group depends on a later one."""
    graph = {name: group.requires for name, group in groups.items()}
    places = {name: place for place, name in enumerate(groups)}
    if all(places[other] < places[name] for name in graph for other in graph[name]):
        return list(groups.values())
    try:
        return [groups[name] for name in graphlib.TopologicalSorter(graph).static_order()]
    except graphlib.CycleError as error:
        circle = one_line(", ".join(error.args[1][1:]))
        raise testset.error(f"the groups {circle} depend on each other") from None
