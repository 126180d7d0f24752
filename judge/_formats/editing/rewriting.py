"""This module writes an input from its values by name, which is the reverse of `values_of`."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from typing import Any

from propjudge._formats.resolving import is_condition
from propjudge._formats.schema import Field, Options, Schema, Table
from propjudge._formats.tokens import long_number_text


def rewritten(schema: Schema, values: Mapping[str, Any], changes: Mapping[str, Any]) -> str:
    """Write the input with these changes. A value that just counts a list follows its length.

    Raise ValueError if the lists do not have the format's shape. The rules are not checked.
    """
    if unknown := sorted(set(changes) - set(values)):
        raise ValueError(f"no value is called {unknown[0]!r}; there are {', '.join(values)}")
    tokens = _row(schema.root, {**values, **changes}, changes)
    return "".join(token if token == "\n" else f"{token} " for token in tokens).replace(" \n", "\n")


def _row(table: Table, values: dict[str, Any], changed: Collection[str]) -> Iterator[str]:
    rows = {item: _rows(item, values) for item in table.items if isinstance(item, Table)}
    for inner in rows:
        count, is_changed = inner.count, any(name in changed for name in names_within(inner))
        if isinstance(count, Field) and count in table.items and count.name not in changed:
            values = {**values, count.name: len(rows[inner])} if is_changed else values
    for item in table.items:
        if isinstance(item, str):
            yield item
        elif isinstance(item, Field):
            yield _token(item, item.members[0] if item.is_fixed else values[item.name])
        elif isinstance(item, Options):
            if values[item.tag.name] not in item.tables:
                raise ValueError(f"{item.tag.name} must be one of {list(item.tables)}")
            yield from _row(item.tables[values[item.tag.name]], values, changed)
        else:
            for row in rows[item]:
                yield from _row(item, row, changed)
            yield from (*item.sentinel, "\n") if item.sentinel else ()


def _rows(table: Table, values: dict[str, Any]) -> list[dict[str, Any]]:
    """Give the values of each row of a table."""
    own = {name: values[name] for name in names_within(table)}
    if is_condition(table.count):
        return [own] if any(value is not None for value in own.values()) else []
    for name, value in own.items():
        if not isinstance(value, (list, tuple, range)):
            raise ValueError(f"{name} needs a list for each array or repeat that it is in")
    if len(set(map(len, own.values()))) > 1:
        lengths = ", ".join(f"{name} has {len(value)}" for name, value in own.items())
        raise ValueError(f"values of the same rows must be equally many, but {lengths}")
    return [dict(zip(own, row)) for row in zip(*own.values())]


def names_within(table: Table) -> list[str]:
    own = [item.name for item in table.items if isinstance(item, Field) and not item.is_fixed]
    return own + [name for inner in table.tables for name in names_within(inner)]


def _token(own: Field, value: object) -> str:
    if value is None or isinstance(value, (list, tuple, range)):
        raise ValueError(f"{own.name} needs one value here, not {value!r:.40}")
    is_long = isinstance(value, Decimal) or (own.is_huge and isinstance(value, int))
    return long_number_text(value) if is_long and isinstance(value, (int, Decimal)) else str(value)
