"""This module makes what every format holds: the test data and the statement."""

from collections.abc import Sequence
from typing import Any

from propjudge._model.result import Limits
from propjudge._packages.definitions import ExportTest
from propjudge._packages.package_files import Files, PackageFile, plain_name
from propjudge._packages.statement import as_markdown, as_tex, with_problem_name
from propjudge._parts.problem import Problem


def data_files(tests: Sequence[ExportTest]) -> Files:
    files: Files = {}
    for path, test in data_paths(tests).items():
        files |= {f"{path}.in": PackageFile(test.input), f"{path}.ans": PackageFile(test.answer)}
    return files


def data_paths(tests: Sequence[ExportTest]) -> dict[str, ExportTest]:
    """Give each test a path without an extension. Judges run them in the order of their names."""
    paths: dict[str, ExportTest] = {}
    for group in "sample", "secret":
        members = [test for test in tests if test.sample == (group == "sample")]
        names = [plain_name(test.name.removeprefix(f"{group}/")) for test in members]
        # Sorting whole file names and sorting stems can disagree: `a-b.in` comes before `a.in`.
        orders = names, [f"{name}.in".lower() for name in names]
        if any(order != sorted(set(order)) for order in orders) or "test_group" in names:
            width = len(str(len(names)))
            names = [f"{number:0{width}}-{name}" for number, name in enumerate(names, 1)]
        paths |= {f"data/{group}/{name}": test for name, test in zip(names, members, strict=True)}
    return paths


def title_of(problem: Problem[Any]) -> str:
    return " ".join((problem.title or problem.name).split())


def tex_files(problem: Problem[Any], notes: list[str]) -> Files:
    """Make the statement's folder of an ICPC package."""
    statement = as_tex(problem, notes)
    text = with_problem_name(title_of(problem), statement.text)
    return {"problem.en.tex": PackageFile(text), **statement.images}


def markdown_page(problem: Problem[Any], tests: Sequence[ExportTest], limits: Limits) -> str:
    """Write the whole problem as Markdown, for a judge that adds nothing to a statement."""
    sections = [
        f"# {title_of(problem)}",
        f"Time limit: {limits.time:g} s. Memory limit: {limits.memory} MiB.",
        as_markdown(problem, []).text.strip(),
    ]
    for number, test in enumerate((test for test in tests if test.sample), 1):
        for name, text in ("input", test.input), ("output", test.answer):
            sections += [f"## Sample {name} {number}", "```\n" + text.rstrip("\n") + "\n```"]
    return "\n\n".join(sections) + "\n"
