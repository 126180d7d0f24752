"""This module reads `generators.yaml` as a list of tests, each with the rule that makes it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from propjudge._model.errors import InputError
from propjudge._model.text import one_line
from propjudge._packages.icpc import layout, metadata
from propjudge._packages.icpc.constants import read_constants
from propjudge._packages.icpc.generators.rules import (
    TEXT_SUFFIXES,
    Inherited,
    Rule,
    as_yaml,
    counts_of,
    with_constants,
)
from propjudge._packages.icpc.settings import Settings, read_settings

RULES = "generators/generators.yaml"
MAX_ENTRIES = 50_000
_MAX_DEPTH = 20
# Tests are numbered through these folders in this order, and then through any others.
_FOLDERS = ("sample", "secret", "invalid_output", "invalid_answer", "invalid_input", "valid_output")
_TEST_KEYS = {"generate", "copy", "count", "match", *(suffix[1:] for suffix in TEXT_SUFFIXES)}


@dataclass
class Plan:
    """Names are paths below `data/`, and those of tests have no suffix."""

    generators: Settings
    """This lists the files of each generator that has a name."""
    has_dialogue: bool
    tests: dict[str, Rule] = field(default_factory=dict)
    included: dict[str, str] = field(default_factory=dict)
    """Each of these tests is the same as one of `tests`."""
    group_files: dict[str, str] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return [*self.tests, *self.included]

    @property
    def files(self) -> Iterator[str]:
        """Name the files that judging depends on, as far as is known before anything runs."""
        yield from self.group_files
        for name in self.names:
            rule = self.tests[self.included.get(name, name)]
            suffixes = {".in", ".ans", ".out", ".yaml"} & rule.texts.keys()
            if not rule.is_only_shown:
                suffixes |= {".in", ".ans"} if self.needs_answer(name) else {".in"}
            yield from (name + suffix for suffix in suffixes)

    def needs_answer(self, name: str) -> bool:
        original = self.included.get(name, name)
        return not (self.has_dialogue or original.startswith("invalid_input/"))


def read_plan(root: Path) -> Plan:
    rules, problem = read_settings(root / RULES), read_settings(root / "problem.yaml")
    # Numbers are as wide as the last one, which only a first reading tells.
    first = _Reader(rules, problem, width=0)
    return _Reader(rules, problem, width=len(str(first.numbered))).plan


class _Reader:
    def __init__(self, rules: Settings, problem: Settings, width: int) -> None:
        self.plan = Plan(rules.section("generators"), metadata.has_dialogue(problem))
        self.numbered = 0
        self._path, self._width, self._constants = rules.path, width, read_constants(problem)
        self._taken: set[str] = set()
        self._by_key: dict[str, list[list[str]]] = defaultdict(list)
        self._group("", rules.values, Inherited())

    def _group(self, folder: str, entry: Mapping[str, Any], above: Inherited) -> list[str]:
        """Read a group, whose `folder` ends in a slash. Give the originals of all its tests."""
        if folder.count("/") > _MAX_DEPTH:
            self._fail(folder, f"groups may nest at most {_MAX_DEPTH} deep")
        try:
            inherited = above.overridden_by(entry)
        except InputError as error:
            self._fail(folder, str(error))
        for file in "test_group.yaml", "testdata.yaml":
            if settings := entry.get(file):
                text = with_constants(as_yaml(settings), self._constants)
                self.plan.group_files[folder + file] = text
        tests = self._include(folder, entry.get("include") or [])
        children, is_numbered = self._children(folder, entry), isinstance(entry.get("data"), list)
        groups, groups_width = 0, len(str(sum(_is_group(child) for _, child in children)))
        for key, child in children:
            if _is_group(child):
                groups += 1
                name = _joined(f"{groups:0{groups_width}}" * is_numbered, key)
                found = self._group(self._claim(folder, name) + "/", child, inherited)
            else:
                found = self._tests(folder, key, child, inherited, is_numbered=is_numbered)
            self._by_key[key].append(found)
            tests += found
        return list(dict.fromkeys(tests))

    def _children(self, folder: str, entry: Mapping[str, Any]) -> list[tuple[str, Any]]:
        data = entry.get("data") or {}
        if not folder and isinstance(data, dict):
            keys = [key for key in dict.fromkeys([*_FOLDERS, *data]) if key in data]
            return [(str(key), data[key] or {}) for key in keys]
        parts = data if isinstance(data, list) and folder else [data]
        if not all(isinstance(part, dict) for part in parts):
            self._fail(
                folder, "`data` must hold `name: rule` lines" + ", or list them" * bool(folder)
            )
        children: list[tuple[str, Any]] = []
        for part in parts:
            if isinstance(data, list) and len(part) != 1:
                self._fail(
                    folder, "each item of `data` must have one name; indent its keys further"
                )
            named = ((str(key or ""), child) for key, child in part.items())
            children += sorted(named, key=lambda pair: pair[0])
        return children

    def _tests(
        self, folder: str, key: str, entry: object, above: Inherited, *, is_numbered: bool
    ) -> list[str]:
        try:
            counts = counts_of(entry)
            rules = [Rule.read(entry, count, above, self._constants) for count in counts.values()]
        except InputError as error:
            self._fail(folder + key, str(error))
        names = []
        for ending, rule in zip(counts, rules, strict=True):
            self.numbered += is_numbered
            number = f"{self.numbered:0{self._width}}" * is_numbered
            names.append(self._claim(folder, _joined(number, key.removesuffix(".in"), ending)))
            if _is_judged(folder):
                self.plan.tests[names[-1]] = rule
        return names

    def _include(self, folder: str, keys: object) -> list[str]:
        if not isinstance(keys, list) or not all(isinstance(key, str) for key in keys):
            self._fail(folder, "`include` must be a list of names")
        originals: list[str] = []
        for key in keys:
            if len(self._by_key[key]) != 1:
                many = "several tests or groups" if self._by_key[key] else "no test or group"
                self._fail(folder, f"`include` has {key[:60]!a}, which names {many} before it")
            originals += self._by_key[key][0]
        for original in dict.fromkeys(originals):
            name = self._claim(folder, original.rpartition("/")[2])
            if _is_judged(folder):
                self.plan.included[name] = original
        return originals

    def _claim(self, folder: str, name: str) -> str:
        if layout.is_ignored(name) or name == "test_group" or len(name) > 200:
            self._fail(
                folder + name, "the format allows no such name; use letters, digits, - and _"
            )
        # In the first reading numbers are too narrow, and so may seem to clash.
        if self._width and folder + name in self._taken:
            self._fail(folder + name, "two tests or groups have this name")
        self._taken.add(folder + name)
        if len(self._taken) > MAX_ENTRIES:
            self._fail(folder + name, f"the limit is {MAX_ENTRIES:,} tests and groups")
        return folder + name

    def _fail(self, name: str, problem: str) -> NoReturn:
        place = one_line(name[:200].rstrip("/")) or "the top level"
        raise InputError(f"{self._path}: {place}: {problem}") from None


def _is_group(entry: object) -> bool:
    return isinstance(entry, dict) and not _TEST_KEYS & entry.keys()


def _is_judged(folder: str) -> bool:
    return folder.partition("/")[0] in _FOLDERS


def _joined(*parts: str) -> str:
    return "-".join(filter(None, parts))
