"""The built-in checkers: `tokens`, `lines`, `exact` and `float:EPS`, each also with `nocase`.

Exported checkers carry this file, so it stays within Python 3.9 and the standard library.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator
from decimal import Decimal, DecimalException, localcontext
from itertools import zip_longest
from typing import NamedTuple

_TOKEN = re.compile(r"[^ \t\n\r\f\v]+")
_TOKEN_OR_BREAK = re.compile(r"[^ \t\n\r\f\v]+|\n")
_TOKEN_OR_SPACE = re.compile(r"[^ \t\n\r\f\v]+|[ \t\n\r\f\v]")
_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_SPLIT_AT_ONCE = 1 << 22  # Longer texts are compared piece by piece, to spare memory.
_SPACE = " \t\n\r\f\v"


class Rules(NamedTuple):
    """How two outputs are compared. The ICPC default checker's flags fit here too."""

    spaces: str = "free"
    """One of `free`, `lines` (line breaks count) and `exact`."""
    ignore_case: bool = False
    absolute: float | None = None
    relative: float | None = None

    def __call__(self, input: str, output: str, answer: str) -> str | None:
        difference = first_difference(output, answer, self)
        return difference.message if difference else None


class Difference(NamedTuple):
    message: str
    in_output: tuple[int, int]
    in_answer: tuple[int, int]


def rules_named(name: str) -> Rules | None:
    """The rules of a built-in checker, or None if `name` is not one."""
    if name == "nocase" or name.endswith(",nocase"):
        rules = rules_named(name.rpartition(",")[0] or "tokens")
        return rules._replace(ignore_case=True) if rules else None
    kind, _, value = name.partition(":")
    if kind == "float" and _NUMBER.fullmatch(value) and 0 <= float(value) < math.inf:
        return Rules(absolute=float(value), relative=float(value))
    return {"tokens": Rules(), "lines": Rules("lines"), "exact": Rules("exact")}.get(name)


def first_difference(output: str, answer: str, rules: Rules) -> Difference | None:
    if output == answer:
        return None
    if rules.spaces == "free" and len(output) + len(answer) < _SPLIT_AT_ONCE:
        found_tokens, wanted_tokens = (_as_bytes(text).split() for text in (output, answer))
        if found_tokens == wanted_tokens:
            return None
    same = _comparison(rules)
    for found, wanted in zip_longest(_pieces(output, rules), _pieces(answer, rules)):
        if found and wanted and (found[0] == wanted[0] or same(found[0], wanted[0])):
            continue
        place = _place(output, found.start()) if found else _place(answer, wanted.start())
        message = f"{place}: expected {_name(wanted, found)}, got {_name(found, wanted)}"
        return Difference(message, _span(found, output, rules), _span(wanted, answer, rules))
    return None


def _pieces(text: str, rules: Rules) -> Iterator[re.Match[str]]:
    if rules.spaces == "exact":
        return _TOKEN_OR_SPACE.finditer(text)
    if rules.spaces == "lines":
        return _TOKEN_OR_BREAK.finditer(text, 0, len(text.rstrip(_SPACE)))
    return _TOKEN.finditer(text)


def _comparison(rules: Rules) -> Callable[[str, str], bool]:
    tolerant = rules.absolute is not None or rules.relative is not None

    def same(found: str, wanted: str) -> bool:
        if tolerant and _NUMBER.fullmatch(wanted):
            return bool(_NUMBER.fullmatch(found)) and _close(found, wanted, rules)
        return rules.ignore_case and _as_bytes(found).lower() == _as_bytes(wanted).lower()

    return same


def _close(found: str, wanted: str, rules: Rules) -> bool:
    # Decimal, because in binary an error of exactly the tolerance can land on either side.
    try:
        with localcontext() as context:
            context.prec = 60
            absolute, relative = (Decimal(repr(e or 0)) for e in (rules.absolute, rules.relative))
            error = abs(Decimal(found) - Decimal(wanted))
            return error <= max(absolute, relative * abs(Decimal(wanted)))
    except DecimalException:
        return False


def _as_bytes(text: str) -> bytes:
    """Bytes know only ASCII's spaces and letters, as other judges' checkers do."""
    return text.encode("utf-8", "surrogateescape")


def _place(text: str, start: int) -> str:
    line = text.count("\n", 0, start) + 1
    earlier = _TOKEN.finditer(text, text.rfind("\n", 0, start) + 1, start)
    return f"line {line}, token {sum(1 for _ in earlier) + 1}"


def _span(piece: re.Match[str] | None, text: str, rules: Rules) -> tuple[int, int]:
    end = len(text if rules.spaces == "exact" else text.rstrip(_SPACE))
    return piece.span() if piece else (end, end)


def _name(piece: re.Match[str] | None, other: re.Match[str] | None) -> str:
    if piece is None:
        return "the end of the output"
    names = {" ": "a space", "\t": "a tab", "\n": "a line break", "\r": "a carriage return"}
    token = piece[0]
    if len(token) > 60:  # Keep the part in which it differs from the other.
        pairs = enumerate(zip_longest(token, other[0] if other else ""))
        start = max(0, next((i for i, (ours, theirs) in pairs if ours != theirs), 0) - 30)
        token = "..." * (start > 0) + token[start : start + 54] + "..." * (start + 54 < len(token))
    shown = _as_bytes(token).decode("utf-8", "backslashreplace")
    return names.get(token) or f"'{shown}'"
