"""A Polygon statement is a folder of TeX files, one for each section."""

from __future__ import annotations

import contextlib
import json
from pathlib import Path
from typing import NamedTuple

from propjudge._packages.polygon.descriptor import Node
from propjudge._packages.statement import from_tex
from propjudge._storage.files import read_text

SECTIONS = ("legend", "input", "output", "interaction", "scoring", "notes")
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
    pieces = []
    for section in SECTIONS:
        file = descriptor.path(f"{folder}/{section}.tex")
        text = read_text(file, _MAX_MIB) if file.is_file() else properties.get(section, "")
        if text.strip():
            pieces += [rf"\section*{{{section.title()}}}"] * (section != "legend") + [text.strip()]
    places = descriptor.path(folder), descriptor.path(f"statements/{language}")
    return Statement(
        title=titles.get(language, ""),
        text=from_tex("\n\n".join(pieces))[1] if pieces else "",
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
