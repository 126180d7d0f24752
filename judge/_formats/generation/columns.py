"""This module makes the column of one field, for a whole batch of inputs at once."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal
from itertools import cycle, islice
from typing import Any

from propjudge._formats.blueprint import Step
from propjudge._formats.checking import failing_rows, structure_violations
from propjudge._formats.data import Data
from propjudge._formats.evaluation import apply, column
from propjudge._formats.generation import arranging, numbers, words
from propjudge._formats.generation.demands import meet_demands
from propjudge._formats.generation.numbers import each_row
from propjudge._formats.generation.structures import make_structure
from propjudge._formats.generation.styles import Style
from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Call
from propjudge._formats.operators import is_prime
from propjudge._formats.ranges import Bound, range_of
from propjudge._formats.schema import Kind
from propjudge._inputs.source import Source

_REDRAWS = 6
_MOST_PRIMES = 3000
"""Finding a prime is slow, so a longer column repeats this many."""
_PRIME_GAP = 1600
"""No two neighbouring primes below 2^64 are further apart."""


class ColumnMaker:
    def __init__(self, source: Source, style: Style, step: Step, data: Data) -> None:
        self._source = source
        self._style = style.for_field(source)
        self._step = step
        self._own = step.target
        self._data = data
        self._count = data.rows(self._own.table)
        self._places = 0
        self._low: Bound = 0
        self._high: Bound = 0

    def make_sizes(self, most: Bound, *, exactly: bool) -> None:
        """Draw sizes of up to `most`, or near the least valid one if that is larger."""
        self._low, self._high = low, high = range_of(self._step, self._data)
        top = apply(min, high, apply(max, low, most))
        self._style = replace(self._style, manner="uniform", arrangement="")
        values = list(islice(each_row(top), self._count))
        if not exactly:
            # The smallest sizes have few inputs, which would repeat.
            draws = (numbers.draw(self._source, self._style, self._count, low, top) for _ in "12")
            values = list(map(max, *draws))
        self._high = top
        self._data.set(
            self._own,
            self._drawn(range(self._count))
            if self._own.members
            else self._with_traits(values, range(self._count)),
        )
        self._redraw()
        meet_demands(self._source, self._step, self._data, low, high)

    def make(self, most_digits: int) -> None:
        own, step = self._own, self._step
        if shape := step.structure(syntax.Graph, syntax.Parents, syntax.Permutation):
            make_structure(self._source, self._style, step, shape, self._data)
            return
        if own.kind is not Kind.WORD and not own.members:
            self._choose_range(most_digits)
        self._data.set(own, self._first_values())
        if own.kind is Kind.WORD and not (own.members or own.pattern or own.traits):
            self._borrow_from_other_words()
        self._shape()
        if own.kind is Kind.INTEGER:
            self._borrow_from_another_array()
        self._redraw()
        meet_demands(self._source, step, self._data, self._low, self._high)

    def _choose_range(self, most_digits: int) -> None:
        own, step, source = self._own, self._step, self._source
        if own.decimals:
            self._places = source.choice((own.decimals.places, own.decimals.places, 1, 0))
        self._low, self._high = range_of(step, self._data, self._places)
        if own.is_huge:
            self._high = apply(min, self._high, apply(max, self._low, 10**most_digits))
            self._low = apply(max, self._low, apply(min, self._high, -(10**most_digits)))
        if step.is_label and self._style.family.arrangement is None and source.chance(0.7):
            self._style = replace(self._style, manner="uniform")

    def _first_values(self) -> list[Any]:
        """Give a value for each row. Those that break a rule are mended or drawn again."""
        return self._drawn(range(self._count))

    def _drawn(self, rows: range | list[int]) -> list[Any]:
        own, source, style = self._own, self._source, self._style
        if own.members:
            members = list(own.members)
            if style.family.arrangement is None and source.chance(0.4):
                members += [source.choice(members)] * len(members) * 2
            return [members[i] for i in source.integers(len(rows), 0, len(members) - 1)]
        if own.length:
            lengths = _at(self._data.columns[own.length], rows)
            return words.draw_words(source, style, self._step, lengths)
        low, high = _at(self._low, rows), _at(self._high, rows)
        return self._finished(numbers.draw(source, style, len(rows), low, high), rows)

    def _finished(self, integers: list[int], rows: range | list[int]) -> list[Any]:
        """Give the integers the field's traits, and its decimal places."""
        own, values = self._own, self._with_traits(integers, rows)
        if own.decimals is None:
            return values
        zeros = own.decimals.places - self._places if own.decimals.exactly else 0
        return [Decimal(f"{value * 10**zeros}e-{self._places + zeros}") for value in values]

    def _with_traits(self, values: list[int], rows: range | list[int]) -> list[int]:
        """Move each value to a near one that is prime, or that leaves the right remainder."""
        own, low = self._own, _at(self._low, rows)
        remainders: list[tuple[Any, Any]] = [(2, t == "odd") for t in own.traits & {"odd", "even"}]
        for demand in self._step.demands:
            term = demand.term
            is_remainder = isinstance(term, Call) and (term.function, term.arguments[0]) == (
                "%",
                own,
            )
            if is_remainder and demand.sign == "=" and demand.table is own.table:
                parts = syntax.children(term)[1], demand.value
                divisor, remainder = (_at(column(p, self._data, own.table), rows) for p in parts)
                remainders.append((divisor, remainder))
        for divisor, remainder in remainders:
            values = apply(_with_remainder, values, low, divisor, remainder)
        if "prime" in own.traits:
            primes = {value: prime_near(value) for value in set(values[:_MOST_PRIMES])}
            others = cycle(primes.values())
            values = [primes.get(value) or next(others) for value in values]
        return values

    def _borrow_from_other_words(self) -> None:
        own, data, source = self._own, self._data, self._source
        if self._style.family.arrangement is not None or not source.chance(0.35):
            return
        others = [
            data.spread(values, other.table, own.table)
            for other, values in data.columns.items()
            if other.alphabet == own.alphabet and other.table.encloses(own.table) and values
        ]
        earlier = source.choice(others) if others else []
        if earlier is data.columns[own]:
            earlier = earlier[:1] + earlier
        data.set(own, words.with_near_copies(source, data.columns[own], earlier))

    def _borrow_from_another_array(self) -> None:
        """Now and then, reorder an earlier array of the same kind, which chance seldom does."""
        own, data, table = self._own, self._data, self._own.table
        alike = [
            values
            for other, values in data.columns.items()
            if other.table.twin is table.twin and other is not own and other in other.table.items
            if (other.kind, other.low, other.high) == (own.kind, own.low, own.high)
        ]
        is_free = self._step.stands_alone and self._style.family.arrangement is None
        if alike and is_free and table.is_array and table.parent and self._source.chance(0.25):
            earlier, groups = self._source.choice(alike), data.groups(table, table.parent)
            parts = (arranging.reordered(self._source, earlier[rows]) for rows in groups)
            data.set(own, [value for part in parts for value in part])

    def _shape(self) -> None:
        own, arrangement = self._own, self._style.arrangement
        table = own.table
        is_free = self._step.stands_alone and not table.is_cases and (own.members or not own.length)
        if arrangement and table.parent and is_free:
            values, groups = self._data.columns[own], self._data.groups(table, table.parent)
            parts = (arranging.arranged(self._source, values[g], arrangement) for g in groups)
            self._data.set(own, [value for part in parts for value in part])

    def _redraw(self) -> None:
        """Draw the rows that break a rule again, from a wider range each time."""
        step, data = self._step, self._data
        distinct = None if self._can_mend_repeats else step.structure(syntax.Distinct)
        for attempt in range(_REDRAWS if step.filters or distinct else 0):
            bad = {row for rule in step.filters for row in failing_rows(rule, data)}
            for violation in structure_violations(distinct, data) if distinct else ():
                bad.update(violation.rows)
            if not bad:
                return
            style = self._style
            manner = style.manner if attempt < _REDRAWS - 2 and style.width else "uniform"
            self._style = replace(
                style,
                manner=manner,
                width=3 * style.width,
                letters=style.letters + 2,
                arrangement="",
            )
            values, rows = list(data.columns[self._own]), sorted(bad)
            for row, value in zip(rows, self._drawn(rows)):
                values[row] = value
            data.set(self._own, values)

    @property
    def _can_mend_repeats(self) -> bool:
        own, distinct = self._own, self._step.structure(syntax.Distinct)
        is_plain = own.kind is Kind.INTEGER and not (
            own.members or own.traits or self._step.filters
        )
        return is_plain and self._step.stands_alone and not (distinct and distinct.fields[1:])


def _at(bound: Any, rows: range | list[int]) -> Any:
    if not isinstance(bound, list) or len(rows) == len(bound):
        return bound
    return [bound[row] for row in rows]


def _with_remainder(value: int, low: int, divisor: int, remainder: int) -> int:
    if not (isinstance(divisor, int) and isinstance(remainder, int) and divisor > 0):
        return value
    value -= (value - remainder) % divisor
    return value if value >= low else value + divisor


def prime_near(value: int) -> int:
    """Give the largest prime that is no larger than the value."""
    return next(filter(is_prime, range(value, max(1, value - _PRIME_GAP), -1)), 2)
