"""This module makes a batch of valid inputs. Making many at once is what makes it fast."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from propjudge._formats.blueprint import blueprint
from propjudge._formats.data import Data
from propjudge._formats.editing.rows import drop_invalid_rows
from propjudge._formats.evaluation import column
from propjudge._formats.generation.columns import ColumnMaker
from propjudge._formats.generation.structures import mend_edges
from propjudge._formats.generation.styles import FAMILIES, Style
from propjudge._formats.language.syntax import Graph, Parents
from propjudge._formats.measures import Measures
from propjudge._formats.schema import Field, Schema, Table
from propjudge._inputs.graphs import TREE_SHAPES
from propjudge._inputs.source import Source

MAX_VALUES = 10_000_000
"""No input is made with more rows in one table. Ten characters count as one row."""
_ROOMY_SIZE = 40
"""Up to here, sizes are drawn at random. A larger size is aimed at exactly."""
_TINY_SIZE = 5
_TRIES = 4


@dataclass(frozen=True)
class Order:
    """An order asks for a batch of inputs."""

    family: str
    size: int
    inputs: int = 1
    cases: int = 1
    """Each input is to hold this many, if the format has cases."""
    most_values: int = MAX_VALUES
    """The size is lowered if a table would have more rows than this."""


_PROBE = Order("uniform values", _ROOMY_SIZE + 1)


class _TooLarge(Exception):
    pass


class BatchMaker:
    def __init__(self, schema: Schema, measures: Measures) -> None:
        self._schema = schema
        self._measures = measures
        self.steps = blueprint(schema, measures)

    def make(self, source: Source, order: Order) -> Data:
        """Make valid inputs. There are fewer than ordered, or none, if many break a rule."""
        tries = 0
        while tries < _TRIES:
            shapes = self._plain_trees if tries or order.size > _ROOMY_SIZE else []
            try:
                data = self._draft(source, order, source.choice(shapes) if shapes else None)
            except _TooLarge:
                if order.size == 1 and order.most_values == MAX_VALUES:
                    break
                order = _smaller(order)
                continue
            if drop_invalid_rows(self._schema, data) and data.inputs:
                return data
            tries += 1 if order.size <= _ROOMY_SIZE else 2
            # A size may be too small for the rules, as one vertex is for an edge.
            order = replace(order, size=order.size + (order.size < _TINY_SIZE))
        return Data(0)

    @cached_property
    def _plain_trees(self) -> list[str]:
        """Where chance cannot meet a rule such as `v = u+1`, list the shapes of tree that do."""

        def fits(shape: str | None, seed: int) -> bool:
            try:
                data = self._draft(Source(seed), _PROBE, shape)
            except _TooLarge:
                return False
            return drop_invalid_rows(self._schema, data) and bool(data.inputs)

        has_trees = any(isinstance(s.rule, (Graph, Parents)) for s in self._schema.structures)
        if not has_trees or any(fits(None, seed) for seed in range(_TRIES)):
            return []
        return [shape for shape in TREE_SHAPES if fits(shape, 0)]

    def _draft(self, source: Source, order: Order, plain_tree: str | None) -> Data:
        data, style = Data(order.inputs), Style.draw(source, FAMILIES[order.family])
        style = replace(style, plain_tree=plain_tree)
        for step in self.steps:
            own = step.target
            self._count_rows(source, own.table, data, order)
            if own in data.columns and own in own.table.items:  # It is an edge's second end.
                graphs = (s for s in self._schema.structures if isinstance(s.rule, Graph))
                mend_edges(source, self._schema, next(g for g in graphs if own in g.fields), data)
            elif step.is_size:
                self._make_sizes(source, ColumnMaker(source, style, step, data), own, data, order)
            elif own in own.table.items:
                if own.length and sum(data.columns.get(own.length, ())) > 10 * order.most_values:
                    raise _TooLarge
                ColumnMaker(source, style, step, data).make(most_digits=max(20, order.size))
        for table in self._schema.tables:
            self._count_rows(source, table, data, order)
        return data

    def _make_sizes(
        self, source: Source, maker: ColumnMaker, own: Field, data: Data, order: Order
    ) -> None:
        if own is self._measures.case_count:
            maker.make_sizes(order.cases, exactly=True)
        elif order.size > _ROOMY_SIZE:
            is_standard = FAMILIES[order.family].arrangement is not None
            size = order.size if is_standard or source.chance(0.7) else source.integer(1, 5)
            # The sizes within rows share what the rows may hold in all.
            share = max(1, order.most_values // max(1, data.rows(own.table)))
            maker.make_sizes(min(size, share), exactly=is_standard or source.chance(0.6))
        else:
            maker.make_sizes(order.size, exactly=False)

    def _count_rows(self, source: Source, table: Table, data: Data, order: Order) -> None:
        if table.parent is None or table in data.counts:
            return
        self._count_rows(source, table.parent, data, order)
        if table.count:
            counts = row_counts(table, data)
        elif table.is_cases:
            counts = [order.cases] * data.rows(table.parent)
        else:
            least = order.size if order.size > _ROOMY_SIZE else 1
            counts = source.integers(data.rows(table.parent), least, order.size)
        if sum(counts) > order.most_values:
            raise _TooLarge
        data.counts[table] = counts


def row_counts(table: Table, data: Data) -> list[int]:
    """Count a table's rows. Where its count is no count, there are none, which is caught later."""
    assert table.count and table.parent
    counts = column(table.count, data, table.parent)
    return [int(count) if isinstance(count, int) and count > 0 else 0 for count in counts]


def _smaller(order: Order) -> Order:
    if order.size > 1:
        return replace(order, size=order.size * 2 // 3)
    return replace(order, inputs=1, cases=1, most_values=MAX_VALUES)
