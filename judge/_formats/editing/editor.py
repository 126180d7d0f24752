"""An editor lists what can be removed from an input or changed in it, and settles each edit."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Union

from propjudge._formats.blueprint import Step
from propjudge._formats.bounds import UPPER, Bounds
from propjudge._formats.data import Data
from propjudge._formats.editing.dimensions import Labels, Positions, Rows, uses_of
from propjudge._formats.editing.rows import has_free_count
from propjudge._formats.editing.settling import settled
from propjudge._formats.evaluation import apply
from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Call, Constant, Expression
from propjudge._formats.measures import Measures
from propjudge._formats.ranges import range_of
from propjudge._formats.schema import Field, Kind, Schema, fields_in

Dimension = Union[Rows, Positions]
DimensionOf = Callable[[Data], Dimension]
"""This finds the same dimension in an input that has been edited since."""

_MOST_POSITIONS = 20_000_000
"""A larger size only bounds labels, and is lowered as a value."""


class Editor:
    def __init__(self, schema: Schema, measures: Measures, steps: Sequence[Step]) -> None:
        self.schema = schema
        self._steps = {step.target: step for step in steps}
        counting = {own for t in schema.tables if t.count for own in fields_in(t.count)}
        counting |= {own for e in measures.fixed_lengths.values() for own in fields_in(e)}
        own_values = [own for own in schema.fields if own in own.table.items and not own.is_fixed]
        self.values = [own for own in own_values if own not in counting]
        """These fields can change without changing the layout."""
        bounds = Bounds(schema.requirements)
        highs = {
            own: bounds.of(own, UPPER, measures.sizes)
            for own in self.values
            if own.kind is Kind.INTEGER and own not in measures.sizes and not own.members
        }
        self._uses = [
            uses_of(
                size,
                schema,
                measures,
                [o for o in highs if any(_is_near(h, size) for h in highs[o])],
            )
            for size in measures.sizes
            if size not in measures.fixed_lengths and size.low != size.high
        ]

    def dimensions(self, data: Data, depth: int) -> Iterator[tuple[DimensionOf, list[Labels]]]:
        """Give the dimensions of the rows at one depth, each with the ways to treat its labels."""
        schema = self.schema
        bound = {table for uses in self._uses if not uses.is_plain_count for table in uses.tables}
        for table in schema.tables[1:]:
            is_free = has_free_count(table) and table.twin is table and table not in bound
            if is_free and table.depth == depth + 1:
                yield partial(Rows, schema, table), [Labels.KEEP]
        for uses in self._uses:
            if uses.size.table.depth == depth and not uses.is_plain_count:
                ways = list(Labels) if uses.labels else [Labels.KEEP]
                if uses.graph and isinstance(uses.graph.rule, syntax.Graph):
                    is_loose = not {"tree", "connected"} & set(uses.graph.rule.traits)
                    ways = [Labels.DROP, Labels.MERGE] if is_loose else [Labels.MERGE, Labels.DROP]
                for row, size in enumerate(data.columns[uses.size]):
                    if 0 < size <= _MOST_POSITIONS:
                        yield partial(Positions, schema, uses, row), ways

    def without(self, dimension: Dimension, keep: Sequence[bool], labels: Labels) -> Data | None:
        """Give a valid input that has only these positions, if one comes of removing the others."""
        data = dimension.without(keep, labels)
        return data and self._settled(data)

    def with_columns(self, data: Data, columns: Mapping[Field, list[Any]]) -> Data | None:
        """Give a valid input with these values, if the others can be made to agree."""
        edited = data.copy()
        for own, values in columns.items():
            edited.set(own, values)
        return self._settled(edited)

    def ends(self, own: Field, data: Data) -> tuple[list[int], list[int]]:
        """Give each row's least and greatest whole value, given the fields that are made before."""
        rows = [0] * data.rows(own.table)
        low, high = (
            apply(lambda end, _: end, end, rows) for end in range_of(self._steps[own], data)
        )
        return low, high

    def simplest(self, own: Field, data: Data) -> list[int]:
        return [max(low, min(high, 0)) for low, high in zip(*self.ends(own, data))]

    def _settled(self, data: Data) -> Data | None:
        return settled(self.schema, list(self._steps.values()), data)


def _is_near(bound: Expression, size: Field) -> bool:
    """Say whether the bound is the size itself, give or take a constant."""
    if isinstance(bound, Call) and bound.function in ("+", "-"):
        return isinstance(bound.arguments[1], Constant) and _is_near(bound.arguments[0], size)
    if isinstance(bound, Call) and bound.function == "min":
        return any(_is_near(argument, size) for argument in bound.arguments)
    return bound is size
