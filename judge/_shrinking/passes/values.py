"""These passes simplify the values of an input that a format has parsed, related ones together."""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from propjudge._formats.data import Data
from propjudge._formats.schema import Field, Kind
from propjudge._shrinking.lowering import Tries, halves, lower, lower_in_step, try_each
from propjudge._shrinking.passes.parsed import ParsedState
from propjudge._shrinking.scheduler import Steps

Columns = Mapping[Field, list[Any]]


def _try_columns(parsed: ParsedState, columns: Columns) -> bool:
    if all(values == parsed.data.columns[own] for own, values in columns.items()):
        return False
    return parsed.try_data(parsed.editor.with_columns(parsed.data, columns))


def _integers(parsed: ParsedState) -> list[Field]:
    return [own for own in parsed.editor.values if own.kind is Kind.INTEGER]


def _mapped(data: Data, fields: list[Field], change: Callable[[Any], Any]) -> Columns:
    return {own: list(map(change, data.columns[own])) for own in fields}


def simplify_columns(parsed: ParsedState) -> Steps:
    """Change whole columns, keeping the order of their values where that may matter."""
    attempt, integers = partial(_try_columns, parsed), _integers(parsed)
    for own in parsed.editor.values:
        yield attempt({own: _simplest(parsed, own)})
    for fields in [integers, *([own] for own in integers if len(integers) > 1)]:
        yield from try_each(attempt, _ranked(parsed.data, fields))
        for divisor in (1 << 16, 16, 2):
            while attempt(_mapped(parsed.data, fields, partial(_divided, divisor=divisor))):
                yield True
            yield False
    for own in parsed.editor.values:
        if own.decimals:
            yield from try_each(attempt, _rounded(parsed.data, own, own.decimals.places))
        yield attempt({own: sorted(parsed.data.columns[own])})


def _divided(value: int, divisor: int) -> int:
    return value // divisor if value >= 0 else -(-value // divisor)


def _ranked(data: Data, fields: list[Field]) -> Iterator[Columns]:
    values = sorted({value for own in fields for value in data.columns[own]} - {0})
    negative = sum(value < 0 for value in values)
    ranks = {value: rank - negative + (value > 0) for rank, value in enumerate(values)} | {0: 0}
    yield _mapped(data, fields, ranks.__getitem__)
    # This keeps each value's parity, and which values are neighbours.
    near, last = {0: 0}, 0
    for value in values[negative:]:
        gap = value - last
        near[value], last = near[last] + (gap if gap < 3 else 2 + gap % 2), value
    yield _mapped(data, fields, lambda value: near.get(value, value))


def _rounded(data: Data, own: Field, places: int) -> Iterator[Columns]:
    for kept in range(places):
        yield _mapped(data, [own], partial(_decimal, own, places=kept))


def _decimal(own: Field, value: int | Decimal, places: int = 0) -> Decimal:
    """Round the value, and write it with as many zeros as the field needs."""
    assert own.decimals
    rounded = Decimal(f"{value:.{places}f}") + 0  # Adding zero turns -0 into 0.
    return Decimal(f"{rounded:.{own.decimals.places if own.decimals.exactly else places}f}")


def _simplest(parsed: ParsedState, own: Field) -> list[Any]:
    values = parsed.data.columns[own]
    if own.members:
        return [min(own.members, key=lambda member: (len(str(member)), member))] * len(values)
    if own.length:
        character = min(own.alphabet or "".join(values), default="")
        return [character * len(word) for word in values]
    simplest = parsed.editor.simplest(own, parsed.data)
    return [_decimal(own, value) for value in simplest] if own.decimals else simplest


def simplify_runs(parsed: ParsedState) -> Steps:
    """Set shorter and shorter runs of each column, or of its characters, to the simplest value."""
    for own in parsed.editor.values:
        is_text = bool(own.length and not own.members)
        flat = (lambda words: list("".join(words))) if is_text else list
        for run in halves((len(flat(parsed.data.columns[own])) + 1) // 2):
            values, simplest = flat(parsed.data.columns[own]), flat(_simplest(parsed, own))
            for start in range(0, len(values), run):
                part = slice(start, start + run)
                if values[part] == simplest[part]:
                    continue
                edited = [*values[:start], *simplest[part], *values[part.stop :]]
                column = _cut_like(edited, parsed.data.columns[own]) if is_text else edited
                if worked := _try_columns(parsed, {own: column}):
                    values, simplest = flat(parsed.data.columns[own]), flat(_simplest(parsed, own))
                yield worked


def _cut_like(characters: list[str], words: list[str]) -> list[str]:
    rest = iter(characters)
    return ["".join(next(rest) for _ in word) for word in words]


def lower_values(parsed: ParsedState) -> Steps:
    """Lower equal values together, then pairs by the same amount, and then each alone."""
    integers = _integers(parsed)
    yield from _rename_letters(parsed)
    found = [value for own in integers for value in parsed.data.columns[own]]
    for value in sorted(set(found) - {0}, key=abs):
        start = parsed.data

        def replaced(new: int, old: int = value, start: Data = start) -> bool:
            columns = _mapped(start, integers, lambda each: new if each == old else each)
            return parsed.try_data(parsed.editor.with_columns(start, columns))

        yield from lower(
            value, 0 if value < 0 else min(value, _least(start, integers, value)), replaced
        )
    yield from _lower_pairs(parsed, integers)
    for own in integers:
        row = 0
        while row < len(parsed.data.columns[own]):
            yield from _lower_one(parsed, own, row)
            row += 1


def _least(data: Data, fields: list[Field], value: int) -> int:
    return max([0, *(int(own.low or 0) for own in fields if value in data.columns[own])])


def _lower_one(parsed: ParsedState, own: Field, row: int) -> Tries:
    start, values = parsed.data, parsed.data.columns[own]

    def works(value: int) -> bool:
        column = [*values[:row], value, *values[row + 1 :]]
        return parsed.try_data(parsed.editor.with_columns(start, {own: column}))

    if values[row] < 0 and (yield from try_each(works, [-values[row]])):
        return True
    return (yield from lower(values[row], parsed.editor.simplest(own, start)[row], works))


def _lower_pairs(parsed: ParsedState, fields: list[Field]) -> Tries:
    start = parsed.data
    values = [value for own in fields for value in start.columns[own]]

    def works(distances: list[int]) -> bool:
        signed = (d if value >= 0 else -d for d, value in zip(distances, values, strict=True))
        columns = {own: [next(signed) for _ in start.columns[own]] for own in fields}
        return parsed.try_data(parsed.editor.with_columns(start, columns))

    return (yield from lower_in_step(list(map(abs, values)), works))


def _rename_letters(parsed: ParsedState) -> Steps:
    """Replace each character, in all words at once, by an earlier one."""
    words = [own for own in parsed.editor.values if own.alphabet]
    used = sorted({c for own in words for word in parsed.data.columns[own] for c in word})
    for old in used:
        allowed = set.intersection(*(set(own.alphabet) for own in words if old in own.alphabet))
        earlier = [new for new in sorted(allowed)[: len(used)] if new < old]
        renamed = (_mapped(parsed.data, words, partial(_replaced, old, new)) for new in earlier)
        yield from try_each(partial(_try_columns, parsed), renamed)


def _replaced(old: str, new: str, word: str) -> str:
    return word.replace(old, new)
