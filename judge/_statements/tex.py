"""This writes the signs of a rendered formula as TeX again."""

import re
import unicodedata

SIGNS = {
    "≤": "le",
    "⩽": "le",
    "≦": "le",
    "≥": "ge",
    "⩾": "ge",
    "≧": "ge",
    "≠": "ne",
    "·": "cdot",
    "⋅": "cdot",
    "×": "times",
    "…": "ldots",
    "⋯": "cdots",
    "⋮": "vdots",
    "∈": "in",
    "∑": "sum",
    "∏": "prod",
    "⌊": "lfloor",
    "⌋": "rfloor",
    "⌈": "lceil",
    "⌉": "rceil",
    "→": "to",
    "⇒": "Rightarrow",
    "⊕": "oplus",
    "∞": "infty",
}
_PLAIN = {
    "\N{MINUS SIGN}": "-",
    "\N{EN DASH}": "-",
    "\N{DIVIDES}": "|",
    "\N{ASTERISK OPERATOR}": "*",
    "\N{PRIME}": "'",
    "\N{ZERO WIDTH SPACE}": "",
    "\N{FUNCTION APPLICATION}": "",
    "\N{INVISIBLE TIMES}": "",
}
_TABLE = str.maketrans(_PLAIN | {sign: rf" \{command} " for sign, command in SIGNS.items()})
_GREEK = re.compile("[\N{GREEK SMALL LETTER ALPHA}-\N{GREEK SMALL LETTER OMEGA}]")


def as_tex(formula: str) -> str:
    text = unicodedata.normalize("NFKC", formula.translate(_TABLE))
    text = _GREEK.sub(lambda m: rf"\{unicodedata.name(m[0]).split()[-1].lower()} ", text)
    return " ".join(text.split())


def script(mark: str, text: str) -> str:
    """Write a subscript or an exponent, after its mark `_` or `^`."""
    text = text.strip()
    return mark + (text if len(text) == 1 else f"{{{text}}}") if text else ""
