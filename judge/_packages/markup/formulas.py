"""This module lets a formula through if LaTeX, with amsmath and amssymb, knows all that is in it.

One unknown command would keep the whole statement from compiling, and one such as `\\input` would
read the files of whoever compiles it.
"""

import functools
import re
from pathlib import Path

from propjudge._packages.markup.symbols import in_ascii

_TOKEN = re.compile(r"\\(?:begin|end)\s*\{[^{}]*\}|\\[A-Za-z]+|\\?.", re.DOTALL)
# Web pages set formulas with KaTeX or MathJax, which know these too.
_SYNONYMS = {
    r"\lt": "<",
    r"\gt": ">",
    r"\lcm": r"\operatorname{lcm}",
    r"\bm": r"\boldsymbol",
    r"\bold": r"\mathbf",
    r"\mathscr": r"\mathcal",
    r"\coloneqq": ":=",
    r"\empty": r"\emptyset",
    r"\infin": r"\infty",
    r"\rarr": r"\rightarrow",
    r"\larr": r"\leftarrow",
    r"\lparen": "(",
    r"\rparen": ")",
    "#": r"\#",
    "%": r"\%",
} | {f"\\{name}": f"\\mathbb{{{name}}}" for name in "NZQRC"}
_INNER = {"align": "aligned", "eqnarray": "aligned", "split": "aligned"}
_INNER |= {"gather": "gathered", "equation": "gathered", "multline": "gathered"}
_ENVIRONMENT = re.compile(r"aligned|gathered|cases|array|subarray|([pbBvV]|small)?matrix")
_TEXT = re.compile(r"\\(?:text(?!color|style)[a-z]*|[mh]box)\s*\{[^{}$]*\}")
# BAPCtools' document class refuses these old commands.
_FONT_SWITCH = re.compile(r"\\(rm|sf|tt|bf|it|cal)(?![A-Za-z])\s*(\{[^{}]*\}|[^{}&\\$]*)")
_DOUBLE_SCRIPT = re.compile(r"([_^])\s*(?:\w|\{[^{}]*\})\s*\1|[_^]\s*(?:[_^}]|$)")


class UnfitFormula(Exception):
    """Its message continues a sentence about the formula."""


def fit_for_latex(formula: str) -> str:
    """Give the formula, without dollar signs, in LaTeX's own words."""
    formula = _TEXT.sub(_with_literal_text, in_ascii(formula))
    formula = _FONT_SWITCH.sub(r"\\math\1{\2}", formula)
    tokens = [_in_latex(token) for token in _TOKEN.findall(formula)]
    opened: list[str] = []
    for token in tokens:
        if token == "{" or token == r"\left" or token.startswith(r"\begin"):
            opened.append({"{": "}", r"\left": r"\right"}.get(token, token.replace("begin", "end")))
        elif opened and token == opened[-1]:
            opened.pop()
        elif token in ("}", r"\right") or token.startswith(r"\end"):
            raise UnfitFormula(f"has a stray {token}")
    if opened:
        raise UnfitFormula(f"lacks a {opened[-1]}")
    if _DOUBLE_SCRIPT.search("".join("x" if token[0] == "\\" else token for token in tokens)):
        raise UnfitFormula("has a _ or ^ that needs braces")
    if not any(token.startswith(r"\begin") for token in tokens):
        tokens = [r"\&" if token == "&" else token for token in tokens]
    return re.sub(r"\n\s*", "\n", "".join(tokens))


def _with_literal_text(text: re.Match[str]) -> str:
    return re.sub(r"(?<!\\)([_&])", r"\\\1", text[0]).replace("^", r"\textasciicircum{}")


def _in_latex(token: str) -> str:
    if token in _SYNONYMS:
        return _SYNONYMS[token]
    if environment := re.fullmatch(r"\\(begin|end)\s*\{(.*?)\*?\}", token):
        name = _INNER.get(environment[2], environment[2])
        if _ENVIRONMENT.fullmatch(name):
            return f"\\{environment[1]}{{{name}}}"
    elif token[0] != "\\" or token[1:] in _commands():
        return token
    raise UnfitFormula(f"uses {token}, which LaTeX and amsmath lack or a judge would refuse")


@functools.cache
def _commands() -> frozenset[str]:
    names = Path(__file__).with_name("math_commands.txt").read_text(encoding="ascii").split()
    return frozenset([*names, *"\\{}|,;:!> \n#$%&_"])
