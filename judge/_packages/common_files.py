"""This module makes what every format holds: the test data and the statement."""

import re
from collections.abc import Sequence
from typing import Any

from propjudge._model.result import Limits
from propjudge._packages.definitions import ExportTest
from propjudge._packages.interactions import interaction_text
from propjudge._packages.package_files import Files, PackageFile, plain_name
from propjudge._packages.statement import as_markdown, as_tex, with_problem_name
from propjudge._parts.problem import Problem

_RESERVED = {"test_group", "testdata"}


def test_files(path: str, test: ExportTest, *, shown: bool) -> Files:
    """Make a test's files, from their path without an extension. A sample is `shown`."""
    files = {f"{path}.in": PackageFile(test.input), f"{path}.ans": PackageFile(test.answer)}
    if shown and test.transcript:
        files[f"{path}.interaction"] = PackageFile(interaction_text(test.transcript))
    return files


def ordered_names(names: Sequence[str], within: str) -> list[str]:
    """Name the members of a group so that a judge, which sorts them, keeps their order."""
    short = (re.sub("^(sample|secret)/", "", name.removeprefix(f"{within}/")) for name in names)
    plain = list(map(plain_name, short))
    # Sorting whole file names and sorting stems can disagree: `a-b.in` comes before `a.in`.
    orders = plain, [f"{name}.in".lower() for name in plain]
    if all(order == sorted(set(order)) for order in orders) and not _RESERVED & {*plain}:
        return plain
    width = len(str(len(plain)))
    return [f"{number:0{width}}-{name}" for number, name in enumerate(plain, 1)]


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
        shown = {"input": test.input, "output": test.answer}
        if problem.interactor or problem.passes > 1:
            shown = {"interaction": interaction_text(test.transcript)} if test.transcript else {}
        for name, text in shown.items():
            sections += [f"## Sample {name} {number}", "```\n" + text.rstrip("\n") + "\n```"]
    return "\n\n".join(sections) + "\n"
