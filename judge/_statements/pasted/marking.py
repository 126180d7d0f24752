"""This puts back the dollars around formulas, and the backticks around literal text."""

import re
import unicodedata
from dataclasses import replace

from propjudge._statements.outline import PREFORMATTED
from propjudge._statements.pasted.flattened import Reader
from propjudge._statements.statement import Statement

_SECTIONS = ("story", "constraints", "input", "output")
_REWRITES = (
    ("[⁰¹²³⁴-⁹⁻]+", r"^{\g<0>}"),
    ("[₀-₉ᵢⱼₖₘₙ]+", r"_{\g<0>}"),
    (r"<=|[⩽≦]", "≤"),
    (r">=|[⩾≧]", "≥"),
    (r"!=", "≠"),
    ("\N{MINUS SIGN}", "-"),
    ("\N{DIVIDES}", "|"),
    ("·", "⋅"),
    ("\N{FUNCTION APPLICATION}", ""),
    ("\N{PRIME}", "'"),
    (r"\b([A-Za-z]i), (j\b|\d\b(?! ?[≤<]))", r"\1,\2"),
)
_OPERAND = r"(?:\\frac|[\w']|\.(?=\d)|\^?\{[^{}]{0,40}\}|[|^…⋯⋮⌊⌋⌈⌉∑])++"
_SIGN = r"(?: ?[≤≥<>=≠⋅×+*/∈⇒] ?-? ?| - |-(?![a-z]{2}))"
# A comma within a list of symbols, or the gap within a long number, does not end a formula.
_COMMA = (
    r",(?! )|, (?=…|⋯)|(?<=…), "
    r"|, (?=\|?[A-Za-z]\w?\b\|?(?:, \|?[A-Za-z]\w?\b\|?){0,6}(?: ?[≤≥<>]|, …))|(?<=\d) (?=000\b)"
)
_INNERMOST = rf"\((?:-?{_OPERAND}(?:{_SIGN}|, ?)?){{1,12}}+\)"
_BRACKETED = rf"\((?:-?(?:{_OPERAND}|{_INNERMOST})(?:{_SIGN}|, ?)?){{1,12}}+\)"
_TUPLE = rf"\((?:{_OPERAND}(?:-1)?, ?){{1,8}}+{_OPERAND}(?:-1)?\)"
_TERM = rf"(?:{_OPERAND}|{_BRACKETED})++"
# This finds each word as well as each formula, since only its context tells one from the other.
_CANDIDATE = re.compile(
    rf"`[^`]*+`|\$[^$]*+\$|(?P<quote>[\"'«“])(?P<quoted>[^\s\"'«»“”`$]{{1,20}})[\"'»”]"
    rf"|(?P<formula>(?:(?<![\w)])- ?(?=\d))?(?:{_OPERAND}|{_TUPLE}|{_BRACKETED}(?= ?[≤<≠=⋅×/]))"
    rf"(?:{_TERM}|(?:{_SIGN}|{_COMMA}){_TERM})*+)"
)
_SHORT_WORD = re.compile(
    r"(?i)a[mnst]?|b[ey]|[dgnst]o|[hmw]e|i[fnst]|(?-i:I)|my|o[fnr]|u[ps]|th|st|nd"
)
# What follows `a` shows whether it is a symbol or the article.
_AFTER_A_SYMBOL = re.compile(
    r"[,.;:)]|$| (?:[(—–]|(?:and|is|are|of|consist\w+|integers|indices|lines|has|to|in|or)\b"
    r"|[b-z]\b(?![-\w]| ?[×⋅]))"
)
_LISTS_LITERALS = re.compile(
    r"consist|compos|character|letter|either|one of|occurrence|contains only"
    r"| is(?= \S+ or | [A-Z]\b)"
)
_BEFORE_A_DIGIT = re.compile(r"(?:consist|character|digit)[^.]{0,40}$")
_LITERAL = re.compile(
    r"`[^`]*+`|\$[^$]*+\$|(?<=[ ])"
    r"(?P<literal>[^\w\s$`—–(,;\"-]|_|[A-Z]+|\d|[b-z]|a(?=,| and| or| to)|[-(](?=,| and| or|\.$))"
    r"(?=[,.]?(?: |$))"
)


def with_markup(statement: Statement) -> Statement:
    """Mark a statement's formulas, unless they are marked already, and its literal text."""
    is_marked = "$" in statement.input + statement.constraints
    sections = {name: getattr(statement, name) for name in _SECTIONS}
    if not is_marked:
        sections = {name: _plain(text) for name, text in sections.items()}
    described = sections["input"] + "\n" + sections["constraints"]
    reader = Reader("\n".join(sections.values()))
    bounded = " ".join(
        re.findall(
            r"^> .*|(?<=[≤<]) ?\|?\w+(?:, ?\w+)*|\b\w+(?=\|? ?[≤<])|(?<=string )[A-Z]\b",
            described,
            re.MULTILINE,
        )
    )
    symbols = set(re.findall(r"[A-Za-z]+", bounded))
    doubts: list[str] = []
    for name, text in sections.items():
        reader.doubts.clear()
        lines = text.split("\n")
        if not is_marked:
            lines = [_with_formulas(line, reader, symbols) for line in lines]
        if name in ("input", "constraints"):
            lines = [_with_literals(line) for line in lines]
            doubts += reader.doubts
        sections[name] = "\n".join(lines)
    return replace(statement, **sections, doubts=tuple(dict.fromkeys(doubts)))


def _plain(text: str) -> str:
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return unicodedata.normalize("NFKC", text).replace("...", "…").replace("\N{MINUS SIGN}", "-")


def _with_formulas(line: str, reader: Reader, symbols: set[str]) -> str:
    if line.startswith(PREFORMATTED):
        words = line.removeprefix(PREFORMATTED).split()
        return PREFORMATTED + " ".join(f"${reader.tex(word, in_layout=True)}$" for word in words)
    cue = _LISTS_LITERALS.search(line)

    def marked(match: re.Match[str]) -> str:
        if match["quoted"]:
            return f'"`{match["quoted"]}`"'
        may_be_literal = cue is not None and cue.start() < match.start()
        if match["formula"] and _is_formula(match, symbols, may_be_literal):
            return f"${reader.tex(match[0])}$"
        return match[0]

    return _CANDIDATE.sub(marked, line)


def _is_formula(match: re.Match[str], symbols: set[str], may_be_literal: bool) -> bool:
    text, line = match[0], match.string
    if _SHORT_WORD.fullmatch(text):
        return text in ("a", "A") and bool(_AFTER_A_SYMBOL.match(line, match.end()))
    if text in symbols:
        return True
    if text in ("0", "1"):
        return not _BEFORE_A_DIGIT.search(line, max(0, match.start() - 60), match.start())
    if len(text) == 1 and (text.isalpha() or text == "_"):
        return not may_be_literal or line.startswith("-th", match.end())
    return not (text.isalpha() and text.isupper()) and _is_mathematical(text)


def _is_mathematical(text: str) -> bool:
    if re.search(r"[≤≥<>=≠⋅×+^_|…⋯⋮∈∑{]", text):
        return True
    words = re.findall(r"[^\W\d]+", text)
    return not re.search(r"'[a-z]{2}|\w\w'[a-z]", text) and all(
        len(word) <= 2 or re.fullmatch(r".ij|min|max", word) for word in words
    )


def _with_literals(line: str) -> str:
    """Mark the characters in "$S$ consists of # and ."."""
    cue = _LISTS_LITERALS.search(line)
    if not cue or line.startswith(PREFORMATTED):
        return line

    def marked(match: re.Match[str]) -> str:
        is_literal = match["literal"] and match.start() > cue.start()
        counts = re.match(
            r" (?:[a-z-]+ )?(?:integers?|lines?|numbers?|characters|letters|strings)",
            line[match.end() : match.end() + 40],
        )
        return f"`{match[0]}`" if is_literal and not counts else match[0]

    return _LITERAL.sub(marked, line)
