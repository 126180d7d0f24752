"""This module writes parsed inputs as text, in the canonical form."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from propjudge._formats.data import Data, slices
from propjudge._formats.schema import Field, Options, Schema, Table
from propjudge._formats.tokens import long_number_text


def write_inputs(
    schema: Schema, data: Data, kept: dict[Table, list[str]] | None = None
) -> list[str]:
    """Give the text of each input. Each table that is a key of `kept` leaves its rows there."""
    return [text.replace(" \n", "\n") for text in _rows(schema.root, data, kept or {})]


def write_rows(table: Table, data: Data) -> list[str]:
    return _rows(table, data, {})


def _rows(table: Table, data: Data, kept: dict[Table, list[str]]) -> list[str]:
    """Write each row, with a space after every token."""
    template = ""
    columns: list[Iterable[Any]] = []
    for item in table.items:
        if isinstance(item, str):
            template += item
        elif isinstance(item, Field):
            template += "%s "
            columns.append(_values(item, data))
        elif isinstance(item, Options):
            template += "%s"
            texts = {tag: iter(_rows(inner, data, kept)) for tag, inner in item.tables.items()}
            columns.append(map(next, map(texts.__getitem__, data.columns[item.tag])))
        else:
            template += "%s" + (" ".join(item.sentinel).replace("%", "%%") + "\n") * bool(
                item.sentinel
            )
            columns.append(_groups(item, data, kept))
    rows = list(map(template.__mod__, zip(*columns))) if columns else [template] * data.rows(table)
    if table in kept:
        kept[table] = rows
    return rows


def _groups(table: Table, data: Data, kept: dict[Table, list[str]]) -> list[str]:
    """Write all the rows that belong to each row of the parent."""
    parts, first = slices(data.counts[table]), table.items[0] if table.items else None
    if table.is_array and len(table.items) == 1 and isinstance(first, Field):
        tokens = [*map(str, _values(first, data))]
        return [" ".join([*tokens[part], ""]) for part in parts]
    rows = _rows(table, data, kept)
    return ["".join(rows[part]) for part in parts]


def _values(own: Field, data: Data) -> Iterable[Any]:
    values = data.columns[own]
    return map(long_number_text, values) if own.decimals or own.is_huge else values
