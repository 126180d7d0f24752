"""This module follows a schema's layout through an input, and notes where each value stands."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Any, NoReturn

from propjudge._formats.language.syntax import Call, Comparison, Constant, Expression, children
from propjudge._formats.operators import OPERATORS, safely
from propjudge._formats.schema import Field, Options, RowNumber, Schema, Table
from propjudge._formats.tokens import BadToken, brief, value_of
from propjudge._inputs.reader import Reader

_MAX_EMPTY_ROWS = 2_000_000


class Splitter:
    """It raises InvalidInput if the tokens do not fit the layout. Line breaks do not count."""

    def __init__(self, schema: Schema, text: str) -> None:
        self.tokens = text.split()
        self.places: dict[Field, list[int]] = {own: [] for own in schema.fields}
        """These are the numbers of the tokens that make each column."""
        self.counts: dict[Table, list[int]] = {table: [] for table in schema.tables[1:]}
        self._text = text
        self._words = {own.length: own for own in schema.fields if own.length}
        self._flat = {table: _flat_fields(table) for table in schema.tables}
        self._next = 0
        self._rows_left = len(self.tokens) * len(schema.tables) + _MAX_EMPTY_ROWS
        self._rows_done = dict.fromkeys(schema.tables, 0)
        self._current = {schema.root: (0, 1)}
        """For each open table, this holds the row's index in its columns, and its number."""
        self._odd_counts: list[tuple[str, int]] = []
        self._row(schema.root)
        if self._next < len(self.tokens):
            extra = brief(self.tokens[self._next])
            self.fail(f"the input should have ended before {extra}", self._next)
        self._odd_counts.clear()

    def fail(self, cause: str, place: int) -> NoReturn:
        # A count that is out of range is the likely cause of whatever breaks below it.
        cause, place = next(iter(self._odd_counts), (cause, place))
        Reader(self._text).fail(cause, at=place)

    def _row(self, table: Table) -> None:
        for item in table.items:
            if isinstance(item, Field):
                if self._next >= len(self.tokens):
                    self._ends_before(item)
                self.places[item].append(self._next)
                self._next += 1
            elif isinstance(item, Table):
                self.counts[item].append(self._table(item))
            elif isinstance(item, Options):
                self._option(item)

    def _option(self, options: Options) -> None:
        chosen = options.tables.get(self._value_at(options.tag, self._next - 1))
        if chosen is None:
            allowed = ", ".join(map(str, options.tables))
            found = brief(self.tokens[self._next - 1])
            self.fail(f"{options.tag.name} must be one of {allowed}, not {found}", self._next - 1)
        for table in options.tables.values():
            self.counts[table].append(int(table is chosen))
        self._inner_row(chosen, 1)

    def _table(self, table: Table) -> int:
        if table.count is None:
            return self._open_ended(table)
        count = self._evaluate(table.count)
        if not isinstance(count, int) or count < 0:
            self.fail("the number of values that come next is not a count", max(0, self._next - 1))
        if fields := self._flat[table]:
            start, width = self._next, len(fields)
            self._next += count * width
            if self._next > len(self.tokens):
                self._ends_before(fields[(len(self.tokens) - start) % width])
            for offset, own in enumerate(fields):
                self.places[own] += range(start + offset, self._next, width)
            return int(count)
        for number in range(1, count + 1):
            self._inner_row(table, number)
        return int(count)

    def _open_ended(self, table: Table) -> int:
        count, end, sentinel = 0, len(self.tokens), list(table.sentinel)
        if table.is_array:
            assert table.parent
            index = table.parent.items.index(table)
            starts_line = index == 0 or isinstance(table.parent.items[index - 1], str)
            starts_line &= index > 0 or not isinstance(table.parent.count, Comparison)
            line = bisect_right(self._line_ends, self._next - (not starts_line))
            end = self._line_ends[min(line, len(self._line_ends) - 1)]
        while self._next < end or sentinel:
            if sentinel and self.tokens[self._next : self._next + len(sentinel)] == sentinel:
                self._next += len(sentinel)
                break
            if self._next >= end:
                self.fail(f"the input ends without the closing `{' '.join(sentinel)}`", end)
            count += 1
            self._inner_row(table, count)
        if not count and table.is_cases:
            self.fail("the input holds no case", self._next)
        return count

    def _inner_row(self, table: Table, number: int) -> None:
        self._rows_left -= 1
        if self._rows_left < 0:
            self.fail(f"it has more than {_MAX_EMPTY_ROWS:,} rows with nothing in them", self._next)
        self._current[table.twin] = self._rows_done[table], number
        self._rows_done[table] += 1
        self._row(table)

    @cached_property
    def _line_ends(self) -> list[int]:
        return list(accumulate(len(line.split()) for line in self._text.split("\n")))

    def _evaluate(self, count: Expression) -> Any:
        if isinstance(count, Field):
            own = self._words.get(count, count)
            place = self.places[own][self._current[own.table.twin][0]]
            value = self._value_at(own, place)
            value = value if own is count else len(value)
            low, high = count.low, count.high
            is_odd = low is not None and high is not None and not low <= value <= high
            if is_odd and not self._odd_counts:
                limits = f"from {brief(low)} to {brief(high)}"
                self._odd_counts.append(
                    (f"{count.name} must be {limits}, not {brief(value)}", place)
                )
            return value
        if isinstance(count, Constant):
            return count.value
        if isinstance(count, RowNumber):
            return self._current[count.table.twin][1]
        assert isinstance(count, (Call, Comparison))
        function = count.function if isinstance(count, Call) else count.operators[0]
        return safely(OPERATORS[function], *map(self._evaluate, children(count)))

    def _value_at(self, own: Field, place: int) -> Any:
        try:
            return value_of(own, self.tokens[place])
        except BadToken as error:
            self.fail(str(error), place)

    def _ends_before(self, own: Field) -> NoReturn:
        self.fail(f"the input ends where {own.name} should be", len(self.tokens))


def _flat_fields(table: Table) -> list[Field]:
    """List the fields of a table whose rows all have the same tokens, which is quick to split."""
    return [] if table.tables else [item for item in table.items if isinstance(item, Field)]
