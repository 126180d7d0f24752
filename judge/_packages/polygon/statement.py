"""A Polygon statement is a folder of TeX files, one for each section."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from propjudge._model.result import Limits
from propjudge._model.transcript import said_by
from propjudge._packages.common_files import title_of
from propjudge._packages.definitions import ExportTest
from propjudge._packages.markup.from_tex import from_polygon
from propjudge._packages.markup.symbols import escape
from propjudge._packages.package_files import Files, PackageFile, under
from propjudge._packages.polygon.descriptor import Node
from propjudge._packages.statement import as_tex, polygon_sections
from propjudge._parts.problem import Problem
from propjudge._storage.files import MIB, read_text

SECTIONS = {
    "legend": "",
    "input": r"\InputFile",
    "output": r"\OutputFile",
    "interaction": r"\Interaction",
    "scoring": r"\Scoring",
    "notes": r"\Note",
}
"""Each has the heading of olymp.sty, the style in which Polygon sets a whole statement."""
_MAX_MIB = 16


class Statement(NamedTuple):
    title: str
    text: str
    images: Path | None
    author: str


def read_statement(descriptor: Node) -> Statement:
    """Read the statement in English, or else in the first language that has one."""
    titles = {name["language"]: name["value"] for name in descriptor.all("names/name")}
    language = "english" if "english" in titles else next(iter(titles), "english")
    properties = _properties(descriptor.path(f"statements/{language}/problem-properties.json"))
    folder = f"statement-sections/{language}"
    files = {name: descriptor.path(f"{folder}/{name}.tex") for name in SECTIONS}
    sections = {
        name: read_text(file, _MAX_MIB) if file.is_file() else properties.get(name, "")
        for name, file in files.items()
    }
    places = descriptor.path(folder), descriptor.path(f"statements/{language}")
    return Statement(
        title=titles.get(language, ""),
        text=from_polygon(sections) if any(sections.values()) else "",
        images=next(filter(Path.is_dir, places), None),
        author=properties.get("authorName", ""),
    )


def _properties(path: Path) -> dict[str, str]:
    """This file repeats the sections and names the author. Nothing that judges depends on it."""
    with contextlib.suppress(ValueError, RecursionError):
        found = json.loads(read_text(path, _MAX_MIB)) if path.is_file() else {}
        if isinstance(found, dict):
            return {key: value for key, value in found.items() if isinstance(value, str)}
    return {}


def statement_files(
    problem: Problem[Any],
    samples: Sequence[ExportTest],
    limits: Limits,
    streams: tuple[str, str],
    notes: list[str],
) -> Files:
    """Write the statement in each of Polygon's forms: in sections, as one TeX file and as JSON."""
    tex, title = as_tex(problem, notes), escape(title_of(problem))
    sections, beside, examples = polygon_sections(tex.text), dict(tex.images), []
    for number, sample in enumerate(samples, 1):
        (input, output), name = _as_shown(sample), f"example.{number:02}"
        beside |= {name: PackageFile(input), f"{name}.a": PackageFile(output)}
        examples.append(
            {"input": input, "output": output, "inputFile": name, "outputFile": f"{name}.a"}
        )
    properties = {
        "name": title,
        "language": "english",
        "authorName": problem.author,
        "timeLimit": round(limits.time * 1000),
        "memoryLimit": limits.memory * MIB,
        "inputFile": streams[0] or "stdin",
        "outputFile": streams[1] or "stdout",
        "sampleTests": examples,
        **{name: sections.get(name) for name in SECTIONS},
    }
    head = [title, escape(streams[0] or "standard input"), escape(streams[1] or "standard output")]
    head += [f"{limits.time:g} s", f"{limits.memory} megabytes"]
    whole = _whole(head, sections, [example["inputFile"] for example in examples])
    parts = {f"{name}.tex": PackageFile(text) for name, text in sections.items()}
    both = {"problem.tex": whole, "problem-properties.json": json.dumps(properties)}
    return {
        **under("statement-sections/english", {"name.tex": PackageFile(title), **parts, **beside}),
        **under("statements/english", {name: PackageFile(both[name]) for name in both} | beside),
    }


def _as_shown(sample: ExportTest) -> tuple[str, str]:
    """Of an interaction, Polygon shows what the judge says and then what the submission says."""
    if not sample.transcript:
        return sample.input, sample.answer
    return said_by("judge", sample.transcript), said_by("submission", sample.transcript)


def _whole(head: list[str], sections: dict[str, str], examples: list[str]) -> str:
    blocks = {name: f"{SECTIONS[name]}\n{text}".strip() for name, text in sections.items()}
    shown = "".join(f"\\exmpfile{{{name}}}{{{name}.a}}%\n" for name in examples)
    pieces = [
        r"\begin{problem}" + "".join(f"{{{word}}}" for word in head),
        *(block for name, block in blocks.items() if name != "notes"),
        f"\\Examples\n\n\\begin{{example}}\n{shown}\\end{{example}}" if examples else "",
        blocks.get("notes", ""),
        r"\end{problem}",
    ]
    return "\n\n".join(filter(None, pieces)) + "\n"
