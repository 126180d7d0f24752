"""Polygon tells its validators where a test belongs, and tests them and the checker too."""

from collections.abc import Iterator
from pathlib import Path

from propjudge._model.case import CaseGroup
from propjudge._model.script import Script
from propjudge._packages.package import SelfTest, SelfTestKind
from propjudge._packages.polygon.descriptor import Node
from propjudge._packages.polygon.generation import with_unix_lines
from propjudge._storage.tests import StoredTest

_KINDS: dict[str, SelfTestKind] = {
    "valid": "valid_input",
    "invalid": "invalid_input",
    "ok": "valid_output",
    "wrong-answer": "invalid_output",
    "presentation-error": "invalid_output",
}


def place_arguments(testset: str, group: str) -> list[str]:
    return ["--testset", testset] * bool(testset) + ["--group", group] * bool(group)


def validators_for(descriptor: Node, testset: str, group: str) -> tuple[Script, ...]:
    nodes = descriptor.all("assets/validators/validator") or descriptor.all("assets/validator")
    arguments = place_arguments(testset, group)
    return tuple(node.program(*arguments, convention="testlib") for node in nodes)


def self_tests(descriptor: Node, notes: list[str]) -> tuple[SelfTest, ...]:
    found = []
    for name, test, (input,) in _listed(descriptor, "validators/validator", ["input"], notes):
        group = CaseGroup(validators=validators_for(descriptor, test["testset"], test["group"]))
        stored = StoredTest(name, input, None, group, verbatim=True)
        found.append(SelfTest(_KINDS[test["verdict"]], stored))
    kinds = ["input", "output", "answer"]
    for name, test, (input, output, answer) in _listed(descriptor, "checker", kinds, notes):
        stored = StoredTest(name, input, answer, verbatim=True)
        found.append(SelfTest(_KINDS[test["verdict"]], stored, output))
    return tuple(found)


def _listed(
    descriptor: Node, program: str, kinds: list[str], notes: list[str]
) -> Iterator[tuple[str, Node, list[Path]]]:
    """Give the name of each test of a program, its element, and its files of these kinds."""
    ending = "_output" if "output" in kinds else "_input"
    for testset in descriptor.all(f"assets/{program}/testset"):
        for number, test in enumerate(testset.all("tests/test"), 1):
            name = f"{program.rpartition('/')[2]}-tests/{number:02}"
            files = [testset.numbered(kind, number) for kind in kinds]
            if not _KINDS.get(test["verdict"], "").endswith(ending):
                notes.append(f"left out {name}: it expects the verdict {test['verdict'][:50]!a}")
            elif not all(map(Path.is_file, files)):
                notes.append(f"left out {name}: the package lacks one of its files")
            else:
                yield name, test, list(map(with_unix_lines, files))
