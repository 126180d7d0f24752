"""This module gives an input's values as plain Python, for a predicate that the user wrote."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from propjudge._formats.data import Data, slices
from propjudge._formats.resolving import is_condition
from propjudge._formats.schema import Schema
from propjudge._inputs.reader import InvalidInput

Predicate = Callable[[Mapping[str, Any]], object]


def values_of(schema: Schema, data: Data) -> dict[str, Any]:
    """Give each name its value, in one list for each array or repeat that it is in.

    Under an `if` or an option that was not taken, the value is None.
    """
    found: dict[str, Any] = {}
    for own in schema.fields:
        if own.is_fixed or own not in own.table.items:
            continue
        values = data.columns[own]
        for table in list(own.table.lineage())[:-1]:
            values = [values[rows] for rows in slices(data.counts[table])]
            if is_condition(table.count):
                values = [group[0] if group else None for group in values]
        found[own.name] = _merged(found.get(own.name), values[0])
    return found


def _merged(ours: Any, theirs: Any) -> Any:
    """Put together the values that one name has in two options."""
    if isinstance(ours, list) and isinstance(theirs, list):
        return list(map(_merged, ours, theirs))
    return theirs if ours is None else ours


def require_predicate(where: Predicate, schema: Schema, data: Data) -> None:
    if not where(values_of(schema, data)):
        raise InvalidInput(f"it does not satisfy `{getattr(where, '__name__', 'where')}`")
