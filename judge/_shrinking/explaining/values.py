"""This module finds the values of an input, and what else each might be.

A value is a number, a keyword, or one character of any other word. The alternatives are guesses,
which the problem's rules have yet to accept.
"""

import re
import string
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from propjudge._formats.data import Data
from propjudge._formats.places import places
from propjudge._formats.schema import Field, Kind, Number, Schema
from propjudge._shrinking.explaining.claims import Value

NUMERAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")

_FAR = 100
"""A brute force may never end on a value at its limit, so a small value moves only this far."""
_MOST_ALTERNATIVES = 12
_ALPHABETS = (string.ascii_lowercase, string.ascii_uppercase, string.digits)


def values_by_format(text: str, schema: Schema, data: Data) -> Iterator[Value]:
    for place in places(schema, data.counts, text):
        if not place.field.is_fixed:
            yield from _values_of(text, place.start, place.end, place.field)


def values_by_sight(text: str) -> Iterator[Value]:
    for token in re.finditer(r"\S+", text):
        yield from _values_of(text, *token.span(), None)


def _values_of(text: str, start: int, end: int, own: Field | None) -> Iterator[Value]:
    token = text[start:end]
    if own and own.members:
        yield Value(start, end, _other_than(token, _spread(list(map(str, own.members)), token)))
    elif NUMERAL.fullmatch(token) and not (own and own.kind is Kind.WORD):
        yield Value(start, end, _other_than(token, _numbers(token, text, own)))
    else:
        for place, character in enumerate(token, start):
            yield Value(place, place + 1, _other_than(character, _characters(character, text, own)))


def _other_than(value: str, others: Iterable[str]) -> tuple[str, ...]:
    return tuple(other for other in dict.fromkeys(others) if other != value)[:_MOST_ALTERNATIVES]


def _numbers(token: str, text: str, own: Field | None) -> Iterator[str]:
    value: Number = Decimal(token) if "." in token else int(token)
    reach = max(_FAR, 2 * abs(int(value)))
    low = -reach if own is None or own.low is None else own.low
    high = reach if own is None or own.high is None else own.high
    ends = min(high, max(low, 0) + reach), max(low, min(high, 0) - reach)
    # A value's meaning often changes where it meets another one.
    seen = sorted({int(word) for word in text.split() if word.isascii() and word.isdecimal()})
    others = [value + 1, value - 1, *ends, 0, value + 2, value + 10, value - 2, *seen[::-1], 1]
    decimals = len(token.partition(".")[2])
    for other in (*others, value + 3, value - 3):
        if low <= other <= high or own is None:
            yield f"{Decimal(other):.{decimals}f}"


def _characters(character: str, text: str, own: Field | None) -> list[str]:
    words = (word for word in text.split() if own or not NUMERAL.fullmatch(word))
    seen = sorted(set("".join(words)) - {character})
    alphabet = own.alphabet if own else ""
    if alphabet:
        seen = [other for other in seen if other in alphabet]
    else:
        alphabet = next((each for each in _ALPHABETS if character in each), character)
    first, *rest = _spread(alphabet, character)
    return [first, *seen[:2], *rest[:2], *seen[2:], *rest[2:]]


def _spread(choices: Sequence[str], value: str) -> list[str]:
    """Put the next choice first, and then both ends."""
    place = choices.index(value) if value in choices else 0
    return [choices[(place + 1) % len(choices)], choices[-1], *choices]
