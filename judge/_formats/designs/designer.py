"""This module makes the input that a design describes, at the largest size or at a part of it."""

from __future__ import annotations

import math
from collections.abc import Mapping

from propjudge._formats.blueprint import Step
from propjudge._formats.data import Data
from propjudge._formats.designs.columns import DesignedColumn, Draft
from propjudge._formats.designs.traits import (
    CASES,
    NUMBER_OF_CASES,
    SIZES,
    Trait,
    labels_of,
    options_of,
    with_ranges_as_sizes,
)
from propjudge._formats.editing.rows import drop_invalid_rows
from propjudge._formats.generation.batches import row_counts
from propjudge._formats.generation.structures import mend_edges
from propjudge._formats.interpreter import Interpreter
from propjudge._formats.language import syntax
from propjudge._formats.schema import Aggregate, Field, Table, fields_in
from propjudge._inputs.source import Source

MOST_ROWS = 4_000_000
"""No table gets more rows than this, since making them would take too much of a search."""
_ROWS_OF_MANY_CASES = 1_000_000
_CHARACTERS_IN_A_ROW = 10

Sizes = dict["Field | Table", int]
"""A table is among the keys if no field counts its rows."""


class _TooLarge(Exception):
    pass


class Designer:
    def __init__(self, interpreter: Interpreter, max_size: int | None) -> None:
        self._schema, self._measures = interpreter.schema, interpreter.measures
        self._steps = with_ranges_as_sizes(
            self._schema, interpreter.batches.steps, interpreter.max_size
        )
        self._labels = labels_of(self._schema)
        self._fields = {label: own for own, label in self._labels.items()}
        self._max_size = max_size
        self._max_cases = interpreter.max_cases
        self.top = min(interpreter.max_size, max_size or interpreter.max_size)
        self.options = options_of(self._schema, self._measures, self._steps)
        self._largest_sizes: dict[object, Sizes] = {}

    def make(self, design: Mapping[Trait, str], share: float, seed: str) -> Data | None:
        """Make a valid input whose sizes are this share of the largest, or else give None."""
        of_sizes = tuple((t, name) for t, name in design.items() if t.aspect in ("size", "number"))
        try:
            if of_sizes not in self._largest_sizes:
                self._largest_sizes[of_sizes] = self._largest(dict(of_sizes))
            data = self._draft(design, _scaled(self._largest_sizes[of_sizes], share), share, seed)
        except _TooLarge:
            return None
        return data if drop_invalid_rows(self._schema, data) and data.inputs else None

    def title_of(self, trait: Trait) -> str:
        """Name what a trait is about. The first end of an edge stands for both."""
        own = self._fields.get(trait.subject)
        is_edge = any(each.vertices and own in each.fields for each in self._schema.structures)
        return "edges" if is_edge else trait.subject

    def _largest(self, design: Mapping[Trait, str]) -> Sizes:
        """Find out how large each size gets. Sizes may share a limit, so the others matter."""
        schema, measures = self._schema, self._measures
        cases = CASES[design[NUMBER_OF_CASES]](self._max_cases) if NUMBER_OF_CASES in design else 1
        most_rows = MOST_ROWS if cases == 1 else _ROWS_OF_MANY_CASES
        sizes: Sizes = {
            table: cases if table.is_cases else self.top
            for table in schema.tables[1:]
            if table.count is None
        }
        draft = Draft(schema, self._fields)
        for step in (step for step in self._steps if step.is_size):
            own, table = step.target, step.target.table
            size = 1 if own in measures.fixed_lengths else int(own.high or 0)
            size = min(size, self.top if own in measures.sizes else self._max_size or size)
            if option := design.get(Trait(self._labels[own], "size")):
                size = SIZES[option](size)
            most = most_rows if own in measures.sizes else math.inf
            size = int(min(size, self._even_share(step, _rows_about(table, sizes), most)))
            sizes[own] = cases if own is measures.case_count else size
            # The rows of inner tables are not made here, since that would be slow.
            if table.parent is None or (table.is_cases and table.parent is schema.root):
                self._count_rows(table, draft.data, sizes)
                self._maker(step, draft, design, "").make_sizes(sizes[own], exactly=True)
                sizes[own] = max(draft.data.columns[own], default=1)
        return sizes

    def _even_share(self, step: Step, rows: int, most_rows: float) -> float:
        """Share out among the rows of a size what they may hold in all."""
        own = step.target
        totals = [most_rows * (1 if own in own.table.items else _CHARACTERS_IN_A_ROW)]
        for demand in step.demands:
            term, limit = demand.term, demand.value
            is_sum = isinstance(term, Aggregate) and (term.kind, term.term) == ("sum", own)
            is_overall = demand.table is self._schema.root and demand.sign in ("<=", "=")
            if is_sum and is_overall and isinstance(limit, syntax.Constant):
                totals.append(int(limit.value))
        return max(1, min(totals) / rows)

    def _draft(self, design: Mapping[Trait, str], sizes: Sizes, share: float, seed: str) -> Data:
        draft = Draft(self._schema, self._fields)
        data, digits = draft.data, max(20, math.ceil(self.top * share))
        for step in self._steps:
            own = step.target
            self._count_rows(own.table, data, sizes)
            if own in data.columns and own in own.table.items:  # It is an edge's second end.
                graph = next(s for s in self._schema.structures if s.vertices and own in s.fields)
                mend_edges(Source(seed), self._schema, graph, data)
            elif step.is_size:
                self._maker(step, draft, design, seed).make_sizes(sizes[own], exactly=True)
            elif own in own.table.items:
                characters = sum(data.columns.get(own.length, ())) if own.length else 0
                if characters > _CHARACTERS_IN_A_ROW * MOST_ROWS:
                    raise _TooLarge
                self._maker(step, draft, design, seed).make(digits)
        for table in self._schema.tables:
            self._count_rows(table, data, sizes)
        return data

    def _maker(
        self, step: Step, draft: Draft, design: Mapping[Trait, str], seed: str
    ) -> DesignedColumn:
        """Give each field a seed of its own, so that a change to one leaves the others alone."""
        label = self._labels[step.target]
        chosen = {trait.aspect: name for trait, name in design.items() if trait.subject == label}
        return DesignedColumn(Source(f"{seed}/{label}"), step, draft, chosen)

    def _count_rows(self, table: Table, data: Data, sizes: Sizes) -> None:
        if table.parent is None or table in data.counts:
            return
        self._count_rows(table.parent, data, sizes)
        counts = (
            row_counts(table, data) if table.count else [sizes[table]] * data.rows(table.parent)
        )
        if sum(counts) > MOST_ROWS:
            raise _TooLarge
        data.counts[table] = counts


def _rows_about(table: Table, sizes: Sizes) -> int:
    """Estimate a table's rows from the sizes that count it and the tables around it."""
    counts = (fields_in(each.count) if each.count else [each] for each in table.lineage())
    return math.prod(max([1, *(sizes.get(key, 1) for key in keys)]) for keys in counts)


def _scaled(sizes: Sizes, share: float) -> Sizes:
    """Keep the proportions, except that a size far below the largest would vanish."""
    largest = math.ceil(max(sizes.values(), default=1) * share)
    least = min(largest, 2 * math.isqrt(largest))
    return {key: min(size, max(least, math.ceil(size * share))) for key, size in sizes.items()}
