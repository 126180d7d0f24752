"""This module lays a Polygon package's solutions out as those of any other problem."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

from propjudge._execution import sources
from propjudge._execution.languages import by_extension, load_languages
from propjudge._model.text import encode, one_line
from propjudge._packages.polygon.descriptor import Node
from propjudge._packages.polygon.generation import kept
from propjudge._packages.polygon.tags import ANY, MAY_BE_SLOW, TAGS
from propjudge._packages.polygon.testset import ListedTest, folder_of
from propjudge._storage.files import read_bytes


class Solutions(NamedTuple):
    folder: Path
    main: Path | None
    """This is the copy of the main solution, if it can be run."""


def lay_out(solutions: list[Node], tests: list[ListedTest], notes: list[str]) -> Solutions:
    """Copy the solutions into the cache, in folders by verdict with a `submissions.yaml`."""
    files: dict[str, bytes] = {}
    expected: dict[str, object] = {}
    main = None
    for solution in solutions:
        path, tag = solution.program().path, solution["tag"]
        if why := _objection(solution):
            notes += [f"left out {one_line(str(path))}: {why}"] * (tag != "do-not-run")
            continue
        by_group = _by_group(solution, tests)
        folder = "by_group" if by_group else TAGS[tag].folder
        place, own = f"{folder}/{path.name}", _with_companions(solution)
        is_taken = any(f"{name}/".startswith(f"{place}/") for name in files)
        if is_taken or len(own) > 1:
            place += f"-{len(files)}" * is_taken
            files |= {f"{place}/{name}": content for name, content in own.items()}
        else:
            files[place] = own[path.name]
        if tag == "main":
            main = place
        if by_group:
            expected[place] = by_group
        elif tag == MAY_BE_SLOW:
            expected[folder] = {"permitted": TAGS[tag].permitted}
    if expected:
        files["submissions.yaml"] = encode(json.dumps(expected, indent=2))  # JSON is YAML too.
    root = kept(lambda: files, *(part for file in files.items() for part in file))
    return Solutions(root, root / main if main else None)


def _with_companions(solution: Node) -> dict[str, bytes]:
    """No submission may take files from the package, so a solution's own go along with it."""
    path, headers = solution.program().path, solution.headers
    code = sources.collect(load_languages(), path, None, [headers], None)
    companions = {
        str(file.relative_to(headers)): read_bytes(file)
        for file in code.companions
        if file.is_relative_to(headers) and file.resolve().is_relative_to(headers.resolve())
    }
    main = "__main__.py" if companions and code.language.name == "python" else path.name
    return {main: read_bytes(path), **companions}


def _objection(solution: Node) -> str | None:
    program = solution.program()
    if solution["tag"] not in TAGS:
        return f"its tag {solution['tag'][:50]!a} is unknown"
    if program.interpreter:
        return "it is written in Python 2"
    if not by_extension(load_languages(), program.path):
        return "its language is unknown"
    return None if program.path.is_file() else "the package does not hold it"


def _by_group(solution: Node, tests: list[ListedTest]) -> dict[str, object]:
    """An extra tag takes the place of the solution's own in one group."""
    extra = {
        folder_of(tag["group"]): TAGS[tag["tag"]]
        for tag in solution.all("extra-tags/extra-tag[@group]")
        if tag["tag"] in TAGS
    }
    if not extra:
        return {}
    own = TAGS[solution["tag"]]
    rules: dict[str, object] = {"required": own.required if "AC" not in own.required else ANY}
    for folder in dict.fromkeys(test.folder for test in tests if test.group):
        meaning = extra.get(folder, own._replace(required=ANY))
        rules[folder] = {"permitted": meaning.permitted, "required": meaning.required}
    return rules
