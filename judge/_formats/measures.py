"""This module measures inputs by their sizes, under the names that the format gives them."""

from __future__ import annotations

from operator import add

from propjudge._formats.bounds import LOWER, UPPER, Bounds
from propjudge._formats.data import Data
from propjudge._formats.language.syntax import Expression
from propjudge._formats.resolving import is_condition
from propjudge._formats.schema import Field, Kind, Schema, fields_in


class Measures:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        counts = [t.count for t in schema.tables if t.count and not is_condition(t.count)]
        counts += [structure.vertices for structure in schema.structures if structure.vertices]
        found = {own for count in counts for own in fields_in(count)}
        lengths = {own.length for own in schema.fields if own.length and not own.members}
        bounds = Bounds(schema.requirements)
        self.fixed_lengths: dict[Field, Expression] = {}
        """These lengths follow from other values, as that of a grid's rows does."""
        for length in filter(lengths.__contains__, schema.fields):
            # Of two words of one length, the first is free.
            known = [own for own in schema.fields if own not in lengths]
            known += schema.fields[: schema.fields.index(length)]
            lows, highs = (bounds.of(length, side, known) for side in (LOWER, UPPER))
            if fixed := next((low for low in lows if low in highs), None):
                self.fixed_lengths[length] = fixed
                found.update(fields_in(fixed))
        self.sizes = [
            own for own in schema.fields if own in found | lengths and own.kind is Kind.INTEGER
        ]
        """These fields say how large an input is."""
        cases = schema.cases
        self.case_count = cases.count if cases and isinstance(cases.count, Field) else None
        self.named = [
            own for own in self.sizes if own not in self.fixed_lengths and own.low != own.high
        ]

    def of(self, data: Data) -> list[dict[str, int]]:
        """Give each input's sizes. A size that comes in many rows is given by its largest."""
        sizes: list[dict[str, int]] = [{} for _ in range(data.inputs)]
        for own in self.named:
            values = data.columns[own]
            for one, rows in zip(sizes, data.groups(own.table, self._schema.root)):
                one[own.name] = max(one.get(own.name, 0), max(values[rows], default=0))
        return sizes

    def extent(self, sizes: dict[str, int]) -> int:
        """Give the size in the terms of `--max-size`, which does not limit the number of cases."""
        own = (size.name for size in self.named if size is not self.case_count)
        return max((sizes.get(name, 0) for name in own), default=0)

    def items(self, data: Data) -> list[int]:
        """Count each input's numbers, and the characters of its words."""
        totals, root = [0] * data.inputs, self._schema.root
        for table in self._schema.tables:
            fields = [item for item in table.items if isinstance(item, Field)]
            lengths = [data.columns[own.length] for own in fields if own.length]
            numbers = len(fields) - len(lengths)
            sizes = data.group_sizes(table, root) if numbers else []
            totals = [total + numbers * size for total, size in zip(totals, sizes)] or totals
            for values in lengths:
                characters = (sum(values[rows]) for rows in data.groups(table, root))
                totals = list(map(add, totals, characters))
        return totals

    def bits(self, data: Data) -> int:
        """Give the length in bits of the largest integer that is not a size."""
        fields = (own for own in self._schema.fields if own not in self.sizes)
        columns = (data.columns[own] for own in fields if own.kind is Kind.INTEGER)
        return max((max(max(c), -min(c)).bit_length() for c in columns if c), default=0)
