"""This module says where each value of an input stands in its text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from propjudge._formats.resolving import is_condition
from propjudge._formats.schema import Field, Options, Schema, Table

_TOKEN = re.compile(r"\S+")


class Place(NamedTuple):
    field: Field
    row: int
    """The value is `data.columns[field][row]`."""
    numbers: tuple[int, ...]
    """These are its row's numbers, from 1, in each array and repeat around it but the cases."""
    case: int
    """This is the number of its case, from 1, or 0 outside the cases."""
    start: int
    end: int
    """The value is written as `text[start:end]`."""


def places(schema: Schema, counts: Mapping[Table, Sequence[int]], text: str) -> Iterator[Place]:
    """Give the values in the order of the text, lazily, so that a long input's start is cheap.

    `counts` are those of the text's `Data`, or of its `Splitter`.
    """
    tokens = _TOKEN.finditer(text)
    rows_done: Counter[Table] = Counter()

    def one_row(table: Table, numbers: tuple[int, ...], case: int) -> Iterator[Place]:
        row = rows_done[table]
        rows_done[table] += 1
        for item in table.items:
            if isinstance(item, Field):
                yield Place(item, row, numbers, case, *next(tokens).span())
            elif isinstance(item, (Table, Options)):
                for inner in item.tables.values() if isinstance(item, Options) else [item]:
                    yield from all_rows(inner, counts[inner][row], numbers, case)

    def all_rows(table: Table, count: int, numbers: tuple[int, ...], case: int) -> Iterator[Place]:
        for number in range(1, count + 1):
            if table.is_cases:
                yield from one_row(table, numbers, number)
            else:
                is_choice = is_condition(table.count)
                yield from one_row(table, numbers if is_choice else (*numbers, number), case)
        for _ in table.sentinel:
            next(tokens)

    return one_row(schema.root, (), 0)
