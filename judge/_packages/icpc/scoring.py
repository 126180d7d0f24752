"""This module reads how an ICPC package's groups of tests make up a score."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import TypeVar, get_args

from propjudge._model.errors import InputError
from propjudge._model.scoring import (
    AGGREGATE,
    Aggregation,
    CreditRule,
    ScoredGroup,
    ScoredTest,
    VerdictRule,
)
from propjudge._model.script import Objective, Script
from propjudge._packages.icpc.data import DataTest
from propjudge._packages.icpc.settings import Settings, as_number, read_settings

Word = TypeVar("Word", bound=str)
_LEGACY_KEYS = {"on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"}


def read_scoring(
    root: Path, settings: Settings, tests: Sequence[DataTest], *, legacy: bool
) -> ScoredGroup | None:
    """Give the tree of groups, or None if a submission simply has to pass every test."""
    if not tests:
        return None
    data = _Folder("", tuple(tests))
    if not legacy and not _has_legacy_keys(data):
        return _current_root(data) if _is_scored(settings) else None
    tree = replace(
        _LegacyReader(root, settings, _legacy_credit(root, settings, legacy)).group(data, {}),
        has_scores=_is_scored(settings),
        scores_if_rejected=False,
        lower_is_better=objective_of(settings) == "min",
    )
    return tree if tree.has_scores or any(map(_changes_the_verdict, tree.groups())) else None


def objective_of(settings: Settings) -> Objective:
    """Say what the scores that the package's output validator writes are good for."""
    if not _is_scored(settings):
        return "none"
    # The key `grading` is the older name of `scoring`.
    section = settings.section("scoring" if "scoring" in settings.values else "grading")
    objectives: tuple[Objective, ...] = "max", "min"
    return _choice(section, "objective", objectives)


def _is_scored(settings: Settings) -> bool:
    return "scoring" in settings.words("type")


def _has_legacy_keys(data: _Folder) -> bool:
    """Packages that follow a draft of the current format are often scored in the legacy way."""
    files = (data.path / name for name in ("testdata.yaml", "secret/testdata.yaml"))
    return any(_LEGACY_KEYS & read_settings(file).values.keys() for file in files)


def _legacy_credit(root: Path, settings: Settings, legacy: bool) -> CreditRule:
    if not _is_scored(settings):
        return "ignored"
    if legacy:
        return "required" if "score" in settings.words("validation") else "ignored"
    return "optional" if any(root.glob("output_validator*")) else "ignored"


def _changes_the_verdict(group: ScoredGroup) -> bool:
    """Say whether the verdict may be another than that of the first test that fails."""
    takes_the_first = group.stops_at_failure or group.verdict_rule == "first_error"
    is_lenient = group.accepts_if_any_accepted or group.verdict_rule == "always_accept"
    return is_lenient or not takes_the_first or not group.counts or group.grader is not None


@dataclass(frozen=True)
class _Folder:
    """A folder is named by its path within `data/`, and has the tests at any depth below it."""

    name: str
    tests: tuple[DataTest, ...]

    @property
    def path(self) -> Path:
        first = self.tests[0]
        return first.input.parents[self._within(first).count("/")]

    def members(self) -> Iterator[_Folder | DataTest]:
        def subfolder(test: DataTest) -> str:
            first, slash, _ = self._within(test).partition("/")
            return first if slash else ""

        for name, tests in groupby(self.tests, subfolder):
            if name:
                yield _Folder(f"{self.name}/{name}".lstrip("/"), tuple(tests))
            else:
                yield from tests

    def _within(self, test: DataTest) -> str:
        return test.name.removeprefix(f"{self.name}/")


@dataclass(frozen=True)
class _LegacyReader:
    root: Path
    problem: Settings
    credit: CreditRule

    def group(self, folder: _Folder, inherited: dict[str, Settings]) -> ScoredGroup:
        """Read a group. `inherited` has, for each key, the nearest file above that sets it."""
        own = read_settings(folder.path / "testdata.yaml")
        files = inherited | dict.fromkeys(own.values, own)

        def file_with(key: str) -> Settings:
            return files.get(key, own)

        points = _score(file_with("accept_score"), "accept_score", 1.0)
        if_rejected = _score(file_with("reject_score"), "reject_score", 0.0)
        members = [
            self.group(member, files)
            if isinstance(member, _Folder)
            else ScoredTest(member.name, points, if_rejected, self.credit)
            for member in folder.members()
        ]
        group = ScoredGroup(
            name=folder.name,
            members=tuple(members),
            stops_at_failure=_choice(file_with("on_reject"), "on_reject", ("break", "continue"))
            == "break",
            score_range=_range(file_with("range")),
        )
        flags = file_with("grader_flags").words("grader_flags")
        if _choice(file_with("grading"), "grading", ("default", "custom")) == "custom":
            group = replace(group, grader=Script(self._grader(file_with("grading")), flags))
        else:
            group = _with_default_grader(group, flags)
        # A range that is only inherited is the whole problem's, and no maximum of one part.
        is_its_range = "range" in own.values or folder.name == "secret"
        most = self._max_score(group, is_its_range)
        if group.aggregation == "min" and not group.grader and self.credit != "ignored":
            held = (
                replace(m, enough=most) if isinstance(m, ScoredTest) else m for m in group.members
            )
            group = replace(group, members=tuple(held))
        return replace(group, max_score=most)

    def _grader(self, asking: Settings) -> Path:
        programs = sorted((self.root / "graders").glob("[!._-]*"))
        if len(programs) != 1:
            raise InputError(
                f"{asking.path} says `grading: custom`, so {self.root / 'graders'} must hold one "
                f"program, but it holds {len(programs)}"
            )
        return programs[0]

    def _max_score(self, group: ScoredGroup, is_its_range: bool) -> float | None:
        """Give what passing every test earns, or the end of the range if that cannot be known."""
        if objective_of(self.problem) != "max":
            return None
        highest = group.score_range[1]
        if not group.name and highest < math.inf:
            return highest  # The format defines a full score by it.
        maxima = [
            member.max_score
            if isinstance(member, ScoredGroup)
            else (member.points if member.credit == "ignored" else None)
            for member in group.members
            if isinstance(member, ScoredTest) or member.counts
        ]
        known = [most for most in maxima if most is not None]
        if known and known == maxima and not group.grader:
            return min(AGGREGATE[group.aggregation](known), highest)
        return highest if is_its_range and highest < math.inf else None


def _with_default_grader(group: ScoredGroup, flags: Sequence[str]) -> ScoredGroup:
    def last(choices: Sequence[Word], default: Word) -> Word:
        return [default, *(word for flag in flags for word in choices if word == flag)][-1]

    aggregations: Sequence[Aggregation] = get_args(Aggregation)
    rules: Sequence[VerdictRule] = get_args(VerdictRule)
    members = [
        replace(member, counts=False)
        if isinstance(member, ScoredGroup) and member.name == "sample" and "ignore_sample" in flags
        else member
        for member in group.members
    ]
    return replace(
        group,
        members=tuple(members),
        aggregation=last(aggregations, "sum"),
        verdict_rule=last(rules, "worst_error"),
        accepts_if_any_accepted="accept_if_any_accepted" in flags,
    )


def _score(settings: Settings, key: str, default: float) -> float:
    if key not in settings.values:
        return default
    text = settings.text(key)
    size = as_number(text.removeprefix("-"))
    if size is None:
        settings.fail(key, "a number")
    return -size if text.startswith("-") else size


def _range(settings: Settings) -> tuple[float, float]:
    try:
        low, high = map(float, settings.words("range") or ("-inf", "inf"))
    except ValueError:
        settings.fail("range", "two numbers, such as `0 100`")
    return (low, high) if low <= high else settings.fail("range", "two numbers, the lower first")


def _choice(settings: Settings, key: str, choices: Sequence[Word]) -> Word:
    """Give the word that the key is set to. The first choice is the default."""
    text = settings.text(key, choices[0])
    chosen = next((word for word in choices if word == text), None)
    return chosen or settings.fail(key, " or ".join(f"`{word}`" for word in choices))


def _current_root(data: _Folder) -> ScoredGroup:
    groups: list[ScoredGroup] = []
    for folder in data.members():
        assert isinstance(folder, _Folder)
        if folder.name == "sample":
            samples = tuple(ScoredTest(test.name, 0, credit="ignored") for test in folder.tests)
            groups.append(ScoredGroup(name="sample", members=samples, counts=False))
        else:
            groups.append(_current_group(folder, earlier=[group.name for group in groups]))
    return ScoredGroup(name="", members=tuple(groups), max_score=groups[-1].max_score)


def _current_group(folder: _Folder, earlier: Sequence[str]) -> ScoredGroup:
    """Read `secret` or one of its groups. It may require the groups that are named as earlier."""
    settings, is_secret = _current_settings(folder), folder.name == "secret"
    modes = ("sum", "pass-fail", "min") if is_secret else ("pass-fail", "sum", "min")
    mode = _choice(settings, "score_aggregation", modes)
    stated = settings.text("max_score", "100" if is_secret else "unbounded")
    most = as_number(stated)
    if most is None and stated != "unbounded":
        settings.fail("max_score", "a number or `unbounded`")
    if most is None and mode == "pass-fail":
        raise InputError(f"{settings.path}: a pass-fail group needs a `max_score`")
    requires = settings.words("require_pass")
    for name in requires:
        if name not in earlier and name != "sample":
            raise InputError(
                f"{settings.path}: `require_pass` names {name!a}, which is not an earlier group "
                f"(those are: {', '.join(earlier) or 'none'})"
            )
    groups = _current_subgroups(folder, earlier) if is_secret and mode != "pass-fail" else []
    return ScoredGroup(
        name=folder.name,
        members=tuple(groups or _current_tests(folder, mode, most)),
        max_score=most,
        aggregation="sum" if mode == "sum" else "min",
        stops_at_failure=mode != "sum" and not groups,
        requires=tuple(name for name in requires if name in earlier),
        score_range=(0, math.inf if most is None else most),
    )


def _current_subgroups(secret: _Folder, earlier: Sequence[str]) -> list[ScoredGroup]:
    members = list(secret.members())
    folders = [
        member
        for member in members
        if isinstance(member, _Folder) and _current_settings(member).path.exists()
    ]
    if folders and (stray := next((each for each in members if each not in folders), None)):
        raise InputError(
            f"{secret.path} has groups, but {stray.name} is in none; a group is a folder with a "
            "test_group.yaml"
        )
    return [
        _current_group(folder, [*earlier, *(before.name for before in folders[:place])])
        for place, folder in enumerate(folders)
    ]


def _current_tests(folder: _Folder, mode: str, most: float | None) -> list[ScoredTest]:
    if most is None:
        return [ScoredTest(test.name, credit="required") for test in folder.tests]
    points = most / len(folder.tests) if mode == "sum" else most
    credit: CreditRule = "forbidden" if mode == "pass-fail" else "capped"
    return [ScoredTest(test.name, points, credit=credit) for test in folder.tests]


def _current_settings(folder: _Folder) -> Settings:
    """Read a group's file. Drafts of the format had other names for it and for its keys."""
    path, draft = folder.path / "test_group.yaml", folder.path / "testdata.yaml"
    settings = read_settings(draft if draft.exists() and not path.exists() else path)
    names = {"score": "max_score", "aggregation": "score_aggregation"}
    older = {
        names.get(key, key): value for key, value in settings.section("scoring").values.items()
    }
    return Settings(settings.path, {**older, **settings.values})
