"""This module carries a statement that was written in TeX from one package to another."""

import re

from propjudge._model.errors import InputError
from propjudge._model.text import one_line
from propjudge._packages.markup.images import ImagesForTex, file_within
from propjudge._packages.markup.tex_syntax import ARGUMENT, LITERAL
from propjudge._storage.files import read_text

_MAX_INPUTS = 100
_SECTIONS = "Input|Output|Interaction|Explanation"
_INERT = rf"{LITERAL}|%.*"
_INPUT = re.compile(rf"{_INERT}|\\input\s*\{{(?P<name>[^{{}}]*)\}}")
_IMAGE = re.compile(
    rf"{_INERT}|(?P<command>\\includegraphics\*?\s*(?:\[[^\]]*\])?|\\illustration\s*\{{[^{{}}]*\}})"
    r"\s*\{(?P<name>[^{}]*)\}"
)


def portable(tex: str, images: ImagesForTex, notes: list[str]) -> str:
    """Give the TeX with the files that it reads written in, and its images shipped."""
    inputs = 0

    def with_input(match: re.Match[str]) -> str:
        nonlocal inputs
        if not (name := match["name"]):
            return match[0]
        try:
            if (inputs := inputs + 1) > _MAX_INPUTS:
                raise InputError(f"comes after the limit of {_MAX_INPUTS} such files")
            path = file_within(images.folder, name if "." in name else f"{name}.tex")
            return _INPUT.sub(with_input, read_text(path, 1))
        except InputError as error:
            notes.append(f"the statement's part {one_line(name)} is left out, as it {error}")
            return ""

    def with_image(match: re.Match[str]) -> str:
        if not match["command"]:
            return match[0]
        if name := images.ship(match["name"].strip()):
            return f"{match['command']}{{{name}}}"
        return "{[}Image{]} "

    tex = _IMAGE.sub(with_image, _INPUT.sub(with_input, tex))
    # The document classes differ in these, and each shows the samples at the end by itself.
    tex = re.sub(r"\\(?:nextsample|remainingsamples)\b(?:\{\})?|\\includesample\{.*?\}", "", tex)
    tex = re.sub(rf"\\begin\{{({_SECTIONS})\}}", r"\\section*{\1}", tex)
    return re.sub(rf"\\end\{{({_SECTIONS})\}}", "", tex)


def without_illustrations(tex: str) -> str:
    """Only the ICPC document classes define this command."""
    return re.sub(
        rf"\\illustration\s*{ARGUMENT}\s*{ARGUMENT}\s*{ARGUMENT}",
        "\\\\begin{center}\n\\\\includegraphics[width=\\1\\\\textwidth]{\\2}\n\n"
        "\\\\small{\\3}\n\\\\end{center}\n",
        tex,
    )
