"""This finds the symbols in a formula, and reads a formula that gives a count."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from propjudge._formats.language.parser import parse_expression
from propjudge._formats.language.syntax import Call, Constant, Expression, FormatError, Name, walk

DOTS = "…"
_MAX_COUNT_CHARACTERS = 60
_REWRITES = (
    (r"\\[lc]?dots[cb]?|\.{2,}|(?:\\cdot ?){3}", DOTS),
    (r"\\(?:math[a-z]{2,3}|text[a-z]{0,2}|operatorname) ?\{([^{}]*+)\}", r"\1"),
    (r"(?<=\d)(?:\\,|\\ | )(?=\d{3})", ""),  # As in "200\,000".
    (r"\\(?:left|right|big|it|rm|tt)\b|\\!", ""),
    (r"\\[ ,;:]|\\q?quad|\\enspace|\\space|~", " "),
    (r"\\(?:cdot|times)(?![a-z])", "*"),
    (r"\\ell(?![a-z])", "l"),
    (r"\\(alpha|beta|gamma|delta|lambda|sigma|theta|phi|omega|mu|tau|rho|pi)(?![a-z])", r"\1"),
    (r"\[([^\[\]]{1,9})\]\[([^\[\]]{1,9})\]", r"_{\1,\2}"),  # As in "a[i][j]".
    (r"(?<=[A-Za-z])\[([^\[\]]{1,9})\]", r"_{\1}"),
    (r"\b([A-Za-z])\((\w)\)", r"\1_{\2}"),  # As in "f(0), …, f(n)".
    (r"_([ij])_([ij])", r"_{\1,\2}"),
)
_SCRIPT = r"(?:\{(?:[^{}]|\{[^{}]*+\})*+\}|[^\s{}\\])"
SYMBOL = re.compile(
    rf"(?<![\\A-Za-z])(?P<letters>[A-Za-z]++\d?)(?P<prime>'?)(?:_ ?(?P<subscript>{_SCRIPT}))?"
    r"(?P<mark>'|\^[-+]|\^\{[-+]\})?"
)
_INDEX = re.compile(r"[ij]{1,2}(?:[-+]\d)?")


@dataclass(frozen=True)
class Symbol:
    letters: str
    subscripts: tuple[str, ...] = ()

    @property
    def indexed(self) -> bool:
        return any(_INDEX.fullmatch(subscript) for subscript in self.subscripts)

    @property
    def key(self) -> str:
        """This is the symbol without its running indices: `x_{i,1}` gives `x_1`."""
        return "_".join([self.letters, *(s for s in self.subscripts if not _INDEX.fullmatch(s))])


def tidy(formula: str) -> str:
    """Drop what only changes the look of a formula."""
    for pattern, replacement in _REWRITES:
        formula = re.sub(pattern, replacement, formula)
    return formula.strip()


def symbol_of(match: re.Match[str]) -> Symbol:
    subscript = re.sub(r"[{}\s]", "", match["subscript"] or "")
    subscript = re.sub(
        r"^([ij])(?=\d|[a-z](?:_[ij])?$)|^(\d)(?=[ij]$)", r"\g<0>,", subscript
    )  # "a_{i1}"
    mark = match["prime"] + re.sub("[{}]", "", match["mark"] or "")
    return Symbol(match["letters"] + mark, tuple(filter(None, subscript.split(","))))


def symbols_in(formula: str) -> list[Symbol]:
    return [symbol_of(match) for match in SYMBOL.finditer(formula)]


def read_count(formula: str, names: Mapping[str, str]) -> Expression | None:
    """Read a formula such as `2n-1`, if `names` has the format's name for each of its symbols."""

    def named(match: re.Match[str]) -> str:
        symbol = symbol_of(match)
        for key in (f"{symbol.key}_i" if symbol.indexed else "", symbol.key):
            if key in names:
                return f"({names[key]})"
        if symbol.subscripts:
            return f"({names.get(symbol.letters, '?')})"
        known = {"i": "i", **names}
        return "".join(
            f"({known.get(letter, letter if letter.isdigit() else '?')})" for letter in symbol.key
        )

    if len(formula) > _MAX_COUNT_CHARACTERS:
        return None
    text = re.sub(r"\\d?frac ?\{([^{}]*)\} ?\{([^{}]*)\}", r"((\1)/(\2))", formula)
    text = SYMBOL.sub(named, text).replace("{", "(").replace("}", ")")
    text = re.sub(r"\|\(?(\w+)\)?\|", r"len(\1)", text)
    try:
        count = parse_expression(re.sub(r"(?<=[\d)]) *(?=\()", "*", text))
    except FormatError:
        return None
    return count if all(isinstance(part, (Name, Constant, Call)) for part in walk(count)) else None
