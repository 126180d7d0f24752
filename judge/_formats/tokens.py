"""This module turns the tokens of an input into values, and values back into tokens."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import Any

from propjudge._formats.operators import MAX_BITS
from propjudge._formats.schema import Field, Kind

_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.([0-9]+))?")
_NOT_PLAIN = re.compile(r"[^0-9 -]| 0[0-9]|-0")
_USUAL_DIGITS = 4000
_MOST_DIGITS = MAX_BITS // 3


class BadToken(Exception):
    pass


def value_of(own: Field, token: str) -> Any:
    if own.kind is Kind.WORD:
        return token
    if len(token) > (_MOST_DIGITS if own.is_huge else _USUAL_DIGITS):
        raise BadToken(f"{own.name} cannot be {len(token):,} characters long")
    if own.decimals is None:
        if not _INTEGER.fullmatch(token):
            raise BadToken(f"{own.name} must be a plain integer, not {brief(token)}")
        return int(token) if len(token) <= _USUAL_DIGITS else int(Decimal(token))
    found, wanted = _DECIMAL.fullmatch(token), own.decimals
    places = len(found[1] or "") if found else -1
    if not (wanted.places if wanted.exactly else 0) <= places <= wanted.places:
        digits = f"{'exactly' if wanted.exactly else 'at most'} {wanted.places} decimals"
        raise BadToken(f"{own.name} must be a number with {digits}, not {brief(token)}")
    return Decimal(token)


def plain_integers(tokens: list[str]) -> list[int] | None:
    """Convert a whole column at once. Give None if any token needs a closer look."""
    if _NOT_PLAIN.search(" " + " ".join(tokens)):
        return None
    try:
        return list(map(int, tokens))
    except ValueError:
        return None


def long_number_text(value: int | Decimal) -> str:
    return f"{Decimal(value):f}"


def brief(value: object) -> str:
    """Show a value in an error."""
    if isinstance(value, int) and value.bit_length() > 100:
        return f"about {Decimal(value):.1e}"
    text = f"{value:f}" if isinstance(value, Decimal) else str(value)
    text = text if len(text) <= 30 else text[:27] + "..."
    return ascii(text) if isinstance(value, str) else text
