"""This module gives a problem's statement in the form that each package format wants."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from propjudge._model.text import one_line, unix_lines
from propjudge._packages.markup.from_tex import ConvertedTex
from propjudge._packages.markup.images import Images, ImagesForTex
from propjudge._packages.markup.markdown import image_addresses
from propjudge._packages.markup.package_tex import portable, without_illustrations
from propjudge._packages.markup.symbols import beyond_the_fonts, escape
from propjudge._packages.markup.to_tex import markdown_to_tex
from propjudge._packages.package_files import Files
from propjudge._parts.problem import Problem

# A line in bold serves many authors as a heading.
_HEADING = re.compile(
    r"\\begin\{verbatim\}(?s:.*?)\\end\{verbatim\}"
    r"|\\(?:sub)*section\*?\{(?P<heading>(?:[^{}]|\{[^{}]*\})*)\}"
    r"|^\\textbf\{(?P<bold>[^{}]*)\}:?$",
    re.MULTILINE,
)
_SAMPLE_MARK = re.compile(r"\{\{(?:nextsample|remainingsamples)\}\}")
_SECTIONS = {
    "legend": r"(problem )?(statement|description)|legend|story",
    "input": r"inputs?( format| specification| data)?|indata",
    "output": r"outputs?( format| specification| data)?|utdata",
    "interaction": r"interaction( protocol)?|interaktion|interaktivitet",
    "scoring": r"scoring|subtasks|points|grading|poängsättning",
    "notes": r"notes?|(sample )?explanations?",
}


@dataclass(frozen=True)
class Statement:
    text: str
    """It has neither the title nor the samples."""
    images: Files
    """These go in the folder of the file that holds the text."""


def as_markdown(problem: Problem[Any], notes: list[str]) -> Statement:
    """Give the statement as Markdown, and add to `notes` what it loses."""
    text, images = _text_of(problem, notes), Images(problem.images, notes)
    for address in dict.fromkeys(image_addresses(text)):
        if (name := images.ship(address)) and not name.endswith(Path(unquote(address)).name):
            text = text.replace(f"]({address})", f"]({quote(name)})")
    return Statement(text, images.files)


def as_tex(problem: Problem[Any], notes: list[str]) -> Statement:
    """Give the statement as TeX, and add to `notes` what it loses."""
    text, images = _text_of(problem, notes), ImagesForTex(problem.images, notes)
    if isinstance(text, ConvertedTex):
        # Only BAPCtools defines this command.
        seconds = f"{problem.time_limit:g}"
        tex = re.sub(r"\\timelimit\b", seconds, portable(text.source, images, notes))
    else:
        tex = markdown_to_tex(unicodedata.normalize("NFC", text), images, notes)
        if unusual := beyond_the_fonts(tex):
            notes.append(
                f"the statement has characters that TeX's usual fonts may lack, such as "
                f"{one_line(unusual[:10])}; look at its PDF"
            )
    return Statement(tex.strip() + "\n", images.files)


def with_problem_name(title: str, tex: str) -> str:
    """Make the text of an ICPC package's `problem.en.tex`."""
    # problemtools takes the name from this comment, if the title needs any command.
    plain = f"%% plainproblemname: {title}\n" * (escape(title) != title)
    return f"\\problemname{{{escape(title)}}}\n{plain}\n{tex}"


def polygon_sections(tex: str) -> dict[str, str]:
    """Cut the TeX into those of Polygon's sections that it has, starting with `legend`.

    Any other heading stays in the section before it, as a line in bold.
    """
    tex = without_illustrations(tex)
    sections, current, done = dict.fromkeys(_SECTIONS, ""), "legend", 0
    for match in _HEADING.finditer(tex):
        if not (heading := match["heading"] or match["bold"]):
            continue
        sections[current] += tex[done : match.start()]
        done, words = match.end(), heading.lower().strip(" :")
        if named := [name for name, pattern in _SECTIONS.items() if re.fullmatch(pattern, words)]:
            current = named[0]
        else:
            sections[current] += f"\n\n\\textbf{{{heading}}}\n\n"
    sections[current] += tex[done:]
    tidy = {name: re.sub(r"\n{4,}", "\n\n", text).strip() for name, text in sections.items()}
    return {name: text + "\n" for name, text in tidy.items() if text}


def _text_of(problem: Problem[Any], notes: list[str]) -> str:
    if isinstance(problem.statement, ConvertedTex) and problem.statement.strip():
        return problem.statement
    if text := unix_lines(problem.statement).removeprefix("\ufeff").strip("\n").rstrip():
        return _SAMPLE_MARK.sub("", text) + "\n"
    notes.append("the problem has no statement; the package holds a placeholder for you to fill")
    return "The statement has yet to be written.\n"
