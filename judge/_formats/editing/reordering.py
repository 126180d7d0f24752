"""This module puts the rows of a parsed input in another order, or picks some of its cases."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from propjudge._formats.checking import is_valid
from propjudge._formats.data import Data, slices
from propjudge._formats.editing.rows import counts_agree
from propjudge._formats.schema import Field, Schema, Table


def take_rows(data: Data, table: Table, rows: Sequence[int]) -> None:
    """Put these rows, with all that is in them, in the place of the table's own."""
    for own in table.fields:
        data.columns[own] = list(map(data.columns[own].__getitem__, rows))
    for inner in table.tables:
        counts = data.counts[inner]
        spans = [range(part.start, part.stop) for part in slices(counts)]
        data.counts[inner] = list(map(counts.__getitem__, rows))
        take_rows(data, inner, list(chain.from_iterable(map(spans.__getitem__, rows))))


def with_cases(schema: Schema, data: Data, rows: Sequence[int]) -> Data | None:
    """Give the input that has just these of the cases, in this order, if it is valid."""
    cases, edited = schema.cases, data.copy()
    assert cases and cases.parent is schema.root
    take_rows(edited, cases, rows)
    edited.counts[cases] = [len(rows)]
    if isinstance(cases.count, Field):
        edited.set(cases.count, [len(rows)])
    return edited if counts_agree(schema, edited) and is_valid(schema, edited) else None
