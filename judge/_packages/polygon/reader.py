"""This module reads a Polygon package, standard or full, as a problem with stored tests."""

from __future__ import annotations

import math
import os
import re
from dataclasses import replace
from pathlib import Path

from propjudge._execution.named_files import NamedFiles
from propjudge._model.case import CaseGroup
from propjudge._model.errors import InputError
from propjudge._model.script import Convention, Script
from propjudge._model.text import one_line
from propjudge._packages.package import Need, Package
from propjudge._packages.polygon.descriptor import DESCRIPTOR, Node, read_descriptor
from propjudge._packages.polygon.generation import (
    TestMaker,
    has_windows_lines,
    seeded_commands,
)
from propjudge._packages.polygon.solutions import lay_out
from propjudge._packages.polygon.statement import read_statement
from propjudge._packages.polygon.testset import ListedTest, listed_tests, scoring_of
from propjudge._packages.polygon.validation import place_arguments, self_tests, validators_for
from propjudge._parts.problem import Problem
from propjudge._parts.programs import Builder
from propjudge._storage.files import MIB, read_text, reason
from propjudge._storage.tests import StoredTest

# Polygon puts the source of a standard checker in the package. These serve where it is missing.
_STANDARD_CHECKERS = {
    "std::wcmp.cpp": "tokens",
    "std::ncmp.cpp": "tokens",
    "std::hcmp.cpp": "tokens",
    "std::yesno.cpp": "nocase",
    "std::nyesno.cpp": "nocase",
    "std::rcmp4.cpp": "float:1e-4",
    "std::rcmp6.cpp": "float:1e-6",
    "std::rcmp9.cpp": "float:1e-9",
}
_ASKS_FOR_ITS_GROUP = re.compile(r"\bchecker\s*\.\s*(group|testset)\s*\(")
_FILE_NAME = re.compile(r"\w[\w.-]*")


def is_package(path: Path) -> bool:
    return os.path.isfile(path / DESCRIPTOR)


def load_package(path: Path) -> Package:
    try:
        return _load(read_descriptor(path))
    except OSError as error:
        raise InputError(f"cannot read {error.filename or path}: {reason(error)}") from None


def _load(descriptor: Node) -> Package:
    notes: list[str] = []
    testset = _main_testset(descriptor, notes)
    tests = listed_tests(testset)
    statement = read_statement(descriptor)
    main = _program(descriptor, "assets/solutions/solution[@tag='main']")
    solutions = lay_out(descriptor.all("assets/solutions/solution"), tests, notes)
    interactor = _program(descriptor, "assets/interactor", "testlib")
    named = NamedFiles(_file_name(descriptor, "input"), _file_name(descriptor, "output"))
    (judging, *_) = descriptor.all("judging")
    problem: Problem[str] = Problem(
        name=re.sub(r"[^\w-]", "", descriptor["short-name"]) or descriptor.root.resolve().name,
        title=statement.title,
        statement=statement.text,
        images=statement.images,
        author=statement.author,
        time_limit=_limit(testset, "time-limit") / 1000,
        memory_limit=math.ceil(_limit(testset, "memory-limit") / MIB),
        validator=validators_for(descriptor, testset["name"], ""),
        checker=_checker(descriptor),
        interactor=interactor,
        passes=max(1, int(judging.number("run-count") or 1)),
        reference=solutions.main,
        solutions=solutions.folder,
    )
    in_percent = judging["treat-points-from-checker-as-percent"] == "true"
    package = Package(
        problem=problem,
        format="polygon",
        tests=(),
        scoring=scoring_of(testset, tests, "percent" if in_percent else "capped"),
        self_tests=self_tests(descriptor, notes),
        include_folders=tuple(filter(Path.is_dir, [descriptor.headers])),
        input_file=None if interactor else named.input,
        output_file=None if interactor else named.output,
        obstacles=_obstacles(descriptor, problem),
        notes=tuple(notes),
    )

    def with_tests(complete: list[ListedTest]) -> Package:
        return _with_tests(package, complete, descriptor, testset["name"])

    def with_tests_made(builder: Builder) -> Package:
        generators = _executables(descriptor)
        maker = TestMaker(builder, generators, main, named, interactor, problem.passes)
        return with_tests(list(map(maker.complete, tests)))

    ready = list(filter(_is_ready, tests))
    if len(ready) == len(tests):
        return with_tests(tests)
    return replace(with_tests(ready), with_tests_made=with_tests_made)


def _main_testset(descriptor: Node, notes: list[str]) -> Node:
    testsets = sorted(descriptor.all("judging/testset"), key=lambda each: each["name"] != "tests")
    if not testsets:
        raise descriptor.error("it has no <testset> in <judging>, so it is not from Polygon")
    notes += [f"ignored the test set `{one_line(other['name'])}`" for other in testsets[1:]]
    return testsets[0]


def _limit(testset: Node, name: str) -> float:
    if not (value := testset.number(name)):
        raise testset.error(f"the test set needs a <{name}> above zero")
    return value


def _file_name(descriptor: Node, stream: str) -> str | None:
    name = descriptor.all("judging")[0][f"{stream}-file"]
    if name in ("", "stdin", "stdout"):
        return None
    if not _FILE_NAME.fullmatch(name):
        raise descriptor.error(f"`{stream}-file` must be a plain file name, and not {name[:50]!a}")
    return name


def _program(descriptor: Node, query: str, convention: Convention | None = None) -> Script | None:
    node = descriptor.first(query)
    return node.program(convention=convention) if node else None


def _executables(descriptor: Node) -> dict[str, Script]:
    programs = [node.program() for node in descriptor.all("files/executables/executable[source]")]
    return {program.path.stem: program for program in programs}


def _checker(descriptor: Node) -> Script | str:
    checker = descriptor.first("assets/checker")
    if checker is None:
        return "tokens"
    has_source = checker.first("source") and checker.program().path.is_file()
    if not has_source and checker["name"] in _STANDARD_CHECKERS:
        return _STANDARD_CHECKERS[checker["name"]]
    return checker.program(convention="testlib")


def _is_ready(test: ListedTest) -> bool:
    return all(file.is_file() and not has_windows_lines(file) for file in (test.input, test.answer))


def _with_tests(
    package: Package, tests: list[ListedTest], descriptor: Node, testset: str
) -> Package:
    checker = _checker_that_asks_for_its_group(package.problem)

    def stored(test: ListedTest) -> StoredTest:
        arguments = tuple(place_arguments(testset, test.group))
        group = CaseGroup(
            test.folder,
            checker=checker and replace(checker, arguments=arguments),
            validators=validators_for(descriptor, testset, test.group) if test.group else None,
        )
        return StoredTest(test.name, test.input, test.answer, group, verbatim=True)

    samples = [(read_text(t.input), read_text(t.answer)) for t in tests if t.is_sample]
    generators = seeded_commands([test for test in tests if test.command], _executables(descriptor))
    return replace(
        package,
        problem=replace(package.problem, samples=samples, generators=generators),
        tests=tuple(map(stored, sorted(tests, key=lambda test: not test.is_sample))),
    )


def _checker_that_asks_for_its_group(problem: Problem[str]) -> Script | None:
    """No other is told, since an older testlib would take the words for a report file's name."""
    checker = problem.checker
    if not (isinstance(checker, Script) and checker.path.is_file()):
        return None
    return checker if _ASKS_FOR_ITS_GROUP.search(read_text(checker.path)) else None


def _obstacles(descriptor: Node, problem: Problem[str]) -> dict[Need, str]:
    """Judging without any of these would give other verdicts than the package means."""
    interactive_runs = len(descriptor.all("assets/interactor/runs/run")) or 1
    unsupported = {
        "graders, which are built with each submission,": descriptor.first(
            "files/resources/file/assets/asset[@name='solution']"
        ),
        "scorer programs": descriptor.first("assets/scorer"),
        "problems that run twice, but without the interactor in both runs,": (
            problem.passes > interactive_runs
        ),
    }
    found = next((feature for feature, is_used in unsupported.items() if is_used), None)
    return {"judging": str(descriptor.error(f"{found} are not supported"))} if found else {}
