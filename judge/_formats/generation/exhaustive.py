"""This module lists the tiniest valid inputs, leaving none out.

Level k holds every input whose sizes, values and characters are each among their k simplest.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any

from propjudge._formats.blueprint import Step
from propjudge._formats.checking import is_valid
from propjudge._formats.data import Data
from propjudge._formats.editing.rows import counts_agree
from propjudge._formats.generation.batches import row_counts
from propjudge._formats.generation.numbers import each_row
from propjudge._formats.measures import Measures
from propjudge._formats.ranges import range_of
from propjudge._formats.schema import Schema, Table

_MOST_CHOICES = 40


class _TooManyChoices(Exception):
    pass


class _Odometer:
    """Its readings run through every sequence of choices, with the last choice turning fastest."""

    def __init__(self, level: int) -> None:
        self.level = level
        self._wheels: list[list[int]] = []
        self._next = 0

    def choose(self, options: Sequence[Any]) -> Any:
        if self._next == _MOST_CHOICES:
            raise _TooManyChoices
        if self._next == len(self._wheels):
            self._wheels.append([0, min(self.level, len(options))])
        self._next += 1
        return options[self._wheels[self._next - 1][0]]

    def advance(self) -> bool:
        while self._wheels and self._wheels[-1][0] + 1 == self._wheels[-1][1]:
            self._wheels.pop()
        if self._wheels:
            self._wheels[-1][0] += 1
        self._next = 0
        return bool(self._wheels)


def tiny_inputs(schema: Schema, measures: Measures, steps: list[Step]) -> Iterator[Data | None]:
    """Give each candidate in turn, with one case at most. None stands for an invalid one."""
    level, candidates, before = 1, 0, -1
    while candidates > before:  # Otherwise the last level held every input that there is.
        odometer, has_more = _Odometer(level), True
        candidates, before = 0, candidates
        while has_more:
            try:
                data = _candidate(schema, measures, steps, odometer)
            except _TooManyChoices:
                return
            yield data if counts_agree(schema, data) and is_valid(schema, data) else None
            candidates += 1
            has_more = odometer.advance()
        level += 1 + level // 3


def _candidate(schema: Schema, measures: Measures, steps: list[Step], odometer: _Odometer) -> Data:
    data = Data()
    for step in steps:
        own = step.target
        _count_rows(own.table, data, odometer)
        rows = range(data.rows(own.table))
        if own.members:
            data.set(own, [odometer.choose(own.members) for _ in rows])
        elif own.length:
            alphabet = own.alphabet or "".join(piece.characters for piece in own.pattern[0])
            lengths = data.columns[own.length]
            data.set(own, ["".join(odometer.choose(alphabet) for _ in range(n)) for n in lengths])
        elif step.is_size or own in own.table.items:
            level = 1 if own is measures.case_count else odometer.level
            bounds = zip(rows, *map(each_row, range_of(step, data)))
            values = [odometer.choose(_simplest(low, high, level)) for _, low, high in bounds]
            zeros = "0" * own.decimals.places if own.decimals and own.decimals.exactly else ""
            data.set(own, [Decimal(f"{v}.{zeros}") for v in values] if own.decimals else values)
    for table in schema.tables:
        _count_rows(table, data, odometer)
    return data


def _count_rows(table: Table, data: Data, odometer: _Odometer) -> None:
    if table.parent and table not in data.counts:
        _count_rows(table.parent, data, odometer)
        open_ended = range(1, 2 if table.is_cases else odometer.level + 1)
        rows = range(0 if table.count else data.rows(table.parent))
        counts = (
            row_counts(table, data) if table.count else [odometer.choose(open_ended) for _ in rows]
        )
        if sum(counts) > _MOST_CHOICES:
            raise _TooManyChoices
        data.counts[table] = counts


def _simplest(low: int, high: int, count: int) -> list[int]:
    """List the values nearest to zero. If there are none, give one that breaks the bounds."""
    start = max(low, min(high, 0))
    near = (
        start + sign * distance
        for distance in range(min(count, high - low + 1))
        for sign in (1, -1)
    )
    return list(islice((v for v in dict.fromkeys(near) if low <= v <= high), count)) or [low]
