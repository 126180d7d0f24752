"""This module puts the cases of several inputs in one."""

from __future__ import annotations

from collections.abc import Sequence

from propjudge._formats.checking import is_valid
from propjudge._formats.data import Data
from propjudge._formats.schema import Field, Schema


def joined(schema: Schema, inputs: Sequence[Data]) -> list[Data]:
    """Join valid inputs in as few as the rules allow, if an input is nothing but its cases."""
    cases = schema.cases
    if len(inputs) < 2 or cases is None or schema.root.tables != [cases]:
        return list(inputs)
    if schema.root.fields != ([] if cases.count is None else [cases.count]):
        return list(inputs)
    whole = Data()
    for own in schema.fields:
        whole.columns[own] = [value for data in inputs for value in data.columns[own]]
    for table in schema.tables[1:]:
        whole.counts[table] = [count for data in inputs for count in data.counts[table]]
    whole.counts[cases] = [sum(whole.counts[cases])]
    if isinstance(cases.count, Field):
        whole.set(cases.count, whole.counts[cases])
    if is_valid(schema, whole):
        return [whole]
    middle = len(inputs) // 2
    return joined(schema, inputs[:middle]) + joined(schema, inputs[middle:])
