"""A dimension is a row of positions that can be removed: cases, rows, vertices or characters.

Removing a position of `n` lowers n, takes that position out of every array, grid and word whose
length follows from n, and renumbers the labels, which are the values that n bounds.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import accumulate, chain, compress, repeat
from typing import Any

from propjudge._formats.data import Data, slices
from propjudge._formats.editing.forests import Forest
from propjudge._formats.editing.rows import drop_rows, has_free_count
from propjudge._formats.evaluation import column
from propjudge._formats.graphs import closing_edges
from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Expression
from propjudge._formats.measures import Measures
from propjudge._formats.schema import Field, Schema, Structure, Table, fields_in


class Labels(Enum):
    """This says what becomes of a label that names a removed position."""

    MERGE = "it names a neighbour instead, which contracts the edges of a graph"
    DROP = "its row goes too"
    KEEP = "no label is renumbered, since it may be a mere value"


@dataclass(frozen=True)
class Rows:
    """These are all rows of a table that nothing but its count depends on."""

    schema: Schema
    table: Table
    data: Data

    @property
    def length(self) -> int:
        return self.data.rows(self.table)

    @cached_property
    def order(self) -> Sequence[int]:
        """List the positions that may go. A connected graph needs a spanning tree."""
        for structure in self.schema.structures:
            rule = structure.rule
            is_connected = isinstance(rule, syntax.Graph) and "connected" in rule.traits
            is_ours = structure.table.twin is self.table.twin
            if is_connected and is_ours and self.data.rows(structure.within) == 1:
                return closing_edges(*(self.data.columns[own] for own in structure.fields))
        return range(self.length)

    def without(self, keep: Sequence[bool], labels: Labels) -> Data | None:
        data = self.data.copy()
        drop_rows(self.schema, data, self.table, keep)
        return data


@dataclass(frozen=True)
class SizeUses:
    """These parts of a schema follow from one size."""

    size: Field
    tables: list[Table]
    words: dict[Field, Expression]
    """Each comes with its length."""
    labels: dict[Field, int]
    """Each comes with the number of the first position."""
    graph: Structure | None
    permutations: list[Structure] = field(default_factory=list)

    @property
    def is_plain_count(self) -> bool:
        is_plain = all(t.count is self.size and has_free_count(t) for t in self.tables)
        return is_plain and not (self.words or self.labels or self.permutations)


def uses_of(size: Field, schema: Schema, measures: Measures, bounded: list[Field]) -> SizeUses:
    """`bounded` lists the fields that have the size in an upper bound."""
    tables = [table for table in schema.tables if table.count and size in fields_in(table.count)]
    lengths = {size: size, **measures.fixed_lengths}
    words = {
        own: lengths[own.length]
        for own in schema.fields
        if own.length in lengths and size in fields_in(lengths[own.length])
    }
    ours = [s for s in schema.structures if s.vertices and size in fields_in(s.vertices)]
    firsts = {
        own: getattr(structure.rule, "first", 1) for structure in ours for own in structure.fields
    }
    for own in bounded:
        lows = (other.low for other in bounded if other.table is own.table)
        firsts.setdefault(own, 0 if 0 in lows else 1)
    permutations = [s for s in ours if isinstance(s.rule, syntax.Permutation)]
    graph = next((s for s in ours if s not in permutations), None)
    labels = {
        own: first
        for own, first in firsts.items()
        if all(own not in p.fields for p in permutations)
    }
    return SizeUses(size, tables, words, labels, graph, permutations)


@dataclass(frozen=True)
class Positions:
    """These are the positions that one value of a size counts."""

    schema: Schema
    uses: SizeUses
    row: int
    data: Data

    @property
    def length(self) -> int:
        length: int = self.data.columns[self.uses.size][self.row]
        return length

    @property
    def order(self) -> Sequence[int]:
        """List the positions so that each subtree is a run of them."""
        return self._forest.order if self._forest else range(self.length)

    def named(self) -> list[bool]:
        """Say of each position whether a label names it."""
        found = {
            value - first
            for own, first in self.uses.labels.items()
            for value in self.data.columns[own][self._span(self.data, own.table)]
        }
        return [position in found for position in range(self.length)]

    def without(self, keep: Sequence[bool], labels: Labels) -> Data | None:
        uses, data = self.uses, self.data.copy()
        sizes = list(data.columns[uses.size])
        sizes[self.row] = sum(keep)
        data.columns[uses.size] = sizes
        if labels is not Labels.KEEP:
            self._renumber(data, keep, labels)
        doomed = self._drop_edges(data, labels)
        for table in uses.tables:
            if table.twin is not doomed and not self._trim_rows(data, table, keep):
                return None
        for word, length in uses.words.items():
            rows, words = self._span(data, word.table), list(data.columns[word])
            pairs = zip(words[rows], column(length, data, word.table)[rows])
            words[rows] = ["".join(compress(old, _mask(keep, len(old), new))) for old, new in pairs]
            data.set(word, words)
        for permutation in uses.permutations:
            _rank(data, permutation)
        return data

    def _span(self, data: Data, table: Table) -> slice:
        """Find the rows of a table that belong to our value of the size."""
        sizes = data.group_sizes(table, self.uses.size.table)
        start = sum(sizes[: self.row])
        return slice(start, start + sizes[self.row])

    @cached_property
    def _forest(self) -> Forest | None:
        graph = self.uses.graph
        if graph is None or graph.within.twin is not self.uses.size.table.twin:
            return None
        assert graph.vertices
        if column(graph.vertices, self.data, graph.within)[self.row] != self.length:
            return None
        first, rows = self.uses.labels[graph.fields[0]], self._span(self.data, graph.table)
        ends = [[end - first for end in self.data.columns[own][rows]] for own in graph.fields]
        children = range(1, self.length)
        return Forest.spanning(self.length, zip(ends[0], ends[1] if ends[1:] else children))

    def _renumber(self, data: Data, keep: Sequence[bool], labels: Labels) -> None:
        if not self.uses.labels:
            return
        ranks = [max(0, kept - 1) for kept in accumulate(keep)]
        if labels is Labels.DROP:
            ranks = [rank if kept else -1 for rank, kept in zip(ranks, keep)]
        elif self._forest:
            ranks = list(map(ranks.__getitem__, self._forest.heirs(keep)))
        for own, first in self.uses.labels.items():
            rows, values = self._span(data, own.table), list(data.columns[own])
            values[rows] = [
                ranks[value - first] + first if 0 <= value - first < len(ranks) else value
                for value in values[rows]
            ]
            data.set(own, values)

    def _drop_edges(self, data: Data, labels: Labels) -> Table | None:
        """Drop the edges that were contracted, and the rows whose labels name nothing any more.

        Give the edges' table if it needs no more trimming.
        """
        for own, first in self.uses.labels.items() if labels is Labels.DROP else ():
            is_inner = own.table.depth > self.uses.size.table.depth
            if is_inner and has_free_count(own.table) and own.table not in self.uses.tables:
                keep = [value >= first for value in data.columns[own]]
                drop_rows(self.schema, data, own.table, keep)
        graph = self.uses.graph
        if not (graph and self._forest and graph.fields[1:] and labels is Labels.MERGE):
            return None
        old, new = (zip(*(each.columns[own] for own in graph.fields)) for each in (self.data, data))
        keep = [a != b or old_a == old_b for (a, b), (old_a, old_b) in zip(new, old)]
        if graph.table in self.uses.tables:
            data.keep_rows(graph.table, keep)
            for twin in self.uses.tables:
                if twin is not graph.table and twin.twin is graph.table.twin:
                    data.keep_rows(twin, keep)
            return graph.table.twin
        if has_free_count(graph.table):
            drop_rows(self.schema, data, graph.table, keep)
        return None

    def _trim_rows(self, data: Data, table: Table, keep: Sequence[bool]) -> bool:
        assert table.count and table.parent
        olds, news = data.counts[table], column(table.count, data, table.parent)
        if not all(isinstance(new, int) and 0 <= new <= old for old, new in zip(olds, news)):
            return False
        masks = {pair: _mask(keep, *pair) for pair in set(zip(olds, news))}
        data.keep_rows(table, list(chain.from_iterable(map(masks.__getitem__, zip(olds, news)))))
        return True


def _mask(keep: Sequence[bool], old: int, new: Any) -> Sequence[bool]:
    """Choose `new` of `old` places that match the kept positions as well as they can."""
    if old == new or not isinstance(new, int):
        return [True] * old
    extra, times = old - len(keep), old // len(keep)
    guesses: list[Sequence[bool]] = [keep[-extra:], keep[:old]] if extra < 0 else []
    guesses += [[*keep, *repeat(True, extra)]] if extra >= 0 else []
    if times > 1 and old % len(keep) == 0:
        guesses.append(list(chain.from_iterable(map(repeat, keep, repeat(times)))))
    fitting = (guess for guess in guesses if sum(guess) == new)
    return next(fitting, None) or [True] * new + [False] * (old - new)


def _rank(data: Data, permutation: Structure) -> None:
    assert isinstance(permutation.rule, syntax.Permutation)
    own = permutation.fields[0]
    ranked: list[int] = []
    for rows in slices(data.group_sizes(permutation.table, permutation.within)):
        part = data.columns[own][rows]
        ranks = {value: rank for rank, value in enumerate(sorted(part), permutation.rule.first)}
        ranked += map(ranks.__getitem__, part)
    data.set(own, ranked)
