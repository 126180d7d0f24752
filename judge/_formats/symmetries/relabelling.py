"""Relabelling gives the vertices of a graph other numbers, wherever the input names them."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import chain, combinations, islice

from propjudge._formats.bounds import UPPER, Bounds
from propjudge._formats.data import Data
from propjudge._formats.editing.settling import turn_edges
from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Call, Comparison, Constant, Expression
from propjudge._formats.measures import Measures
from propjudge._formats.resolving import table_of
from propjudge._formats.schema import Field, Kind, Schema, Structure, fields_in
from propjudge._formats.symmetries.axes import Axis, Shuffle, reorder_rows
from propjudge._formats.symmetries.symmetry import Order, Symmetry
from propjudge._model.errors import InputError

_NAMES_OF_COUNTS = ("k", "d")
"""A value of such a name is seldom a vertex, even if it has the same bounds."""
_MOST_LISTED = 12
_MOST_READINGS = 15
"""These are all the other ways to read four values."""


def graphs_of(schema: Schema) -> list[Structure]:
    return [s for s in schema.structures if isinstance(s.rule, (syntax.Graph, syntax.Parents))]


class Relabelling(Shuffle):
    caveat = (
        "the output names vertices or has an item for each, or if the statement names a vertex, "
        "which relabel:keep=1,n allows for"
    )

    def __init__(
        self, schema: Schema, measures: Measures, keep: Collection[str], also: Collection[str]
    ) -> None:
        """`keep` names values, and vertices by their number, that stay. `also` names vertices."""
        graph = graphs_of(schema)[0]
        assert graph.vertices and isinstance(graph.rule, (syntax.Graph, syntax.Parents))
        self._first = graph.rule.first
        self._count = _with_offset(graph.vertices)
        self._graphs = [s for s in graphs_of(schema) if self._counts_vertices(s.vertices)]
        self._parents = [s.table.twin for s in self._graphs if isinstance(s.rule, syntax.Parents)]

        owner = table_of([graph.vertices], schema.root) if fields_in(graph.vertices) else None
        owner = owner or graph.within
        edges = [each.table for each in self._graphs]
        within = [t for t in schema.tables if t.parent and owner.encloses(t.parent)]
        tables = [t for t in within if self._counts_vertices(t.count) and t not in edges]
        words = [
            own
            for own in schema.fields
            if own.length and self._counts_vertices(measures.fixed_lengths.get(own.length))
        ]
        moved = [t for t in tables if not any(own.name in keep for own in t.fields)]
        axis = Axis(owner, graph.vertices, moved, [own for own in words if own.name not in keep])
        super().__init__(schema, axis)

        values = [own for own in schema.fields if own.kind is Kind.INTEGER and not own.is_fixed]
        values = [own for own in values if own not in measures.sizes and owner.encloses(own.table)]
        # A weight on an edge or a colour on a vertex is no vertex, whatever its bounds.
        others = [own for own in values if own.table not in (*edges, *tables)]
        others = [own for own in others if own.name.lower() not in _NAMES_OF_COUNTS]
        others = [own for own in others if own.low is not None and own.low >= self._first]
        ends = [own for each in self._graphs for own in each.fields]
        guessed = [own for own in self._bounded(others, measures) if own.name not in keep]
        self._labels = [own for own in values if own in (*ends, *guessed) or own.name in also]
        self._pinned = self._pinned_by(keep, {own.name for own in (*values, *words)})
        if unknown := sorted(set(also) - {own.name for own in values}):
            names = ", ".join(dict.fromkeys(own.name for own in values))
            raise InputError(f"`also` takes values that are vertices, of {names}; not {unknown[0]}")
        names = ", ".join(dict.fromkeys(own.name for own in self._labels))
        self.edit = f"renumbering the vertices in {names}"

        self._measures, self._keep, self._also = measures, keep, also
        possible = (own.name for own in self._bounded(values, measures) if own not in ends)
        self._unsure = [name for name in dict.fromkeys(possible) if name not in (*keep, *also)]

    @cached_property
    def other_readings(self) -> Mapping[str, Symmetry]:
        """Any value that ranges over the vertices may be one or not, unless the user has said."""
        taken, unsure = {own.name for own in self._labels}, self._unsure
        choices = chain.from_iterable(combinations(unsure, n + 1) for n in range(len(unsure)))
        readings = {}
        for mistaken in islice(choices, _MOST_READINGS):
            keep = [*self._keep, *(name for name in mistaken if name in taken)]
            also = [*self._also, *(name for name in mistaken if name not in taken)]
            lists = (("keep", keep), ("also", also))
            name = "".join(f":{key}={','.join(names)}" for key, names in lists if names)
            readings[f"relabel{name}"] = Relabelling(self.schema, self._measures, keep, also)
        return readings

    def _counts_vertices(self, count: Expression | None) -> bool:
        return count is not None and _with_offset(count) == self._count

    def _bounded(self, values: list[Field], measures: Measures) -> list[Field]:
        """List the values that range over the vertices, as both do in `1 <= s < t <= n`."""
        bounds, (base, offset) = Bounds(self.schema.requirements), self._count
        last = base, offset + self._first - 1
        found = [
            own
            for own in values
            if last in map(_with_offset, bounds.of(own, UPPER, measures.sizes))
        ]
        for rule in self.schema.requirements:
            sides = rule.expression.operands if isinstance(rule.expression, Comparison) else ()
            if all(side in values for side in sides) and any(side in found for side in sides):
                found += [own for own in values if own in sides]
        return found

    def _pinned_by(self, keep: Collection[str], values: set[str]) -> set[int]:
        """Give the positions of the vertices that keep their numbers. The last one is -1."""
        base, offset = self._count
        last = ""
        if isinstance(base, Field):
            shift = offset + self._first - 1
            last = base.name + f"{shift:+}" * bool(shift)
        pinned = {0} if self._parents else set()
        for name in set(keep) - values:
            if name != last and not (name.isascii() and name.isdigit() and len(name) < 10):
                names = ", ".join(filter(None, [str(self._first), last, *sorted(values)]))
                raise InputError(f"`keep` takes vertices and values, such as {names}; not {name}")
            pinned.add(-1 if name == last else int(name) - self._first)
        return pinned

    def _movable(self, length: int) -> Sequence[int]:
        pinned = {length - 1 if position == -1 else position for position in self._pinned}
        return [p for p in range(length) if p not in pinned] if pinned else range(length)

    def _applied(self, data: Data, orders: list[Order]) -> Data:
        edited, first = super()._applied(data, orders), self._first
        below_root = [order and [old - 1 for old in order[1:]] for order in orders]
        for table in self.schema.tables:
            if table.twin in self._parents:
                reorder_rows(edited, table, self.owner, below_root)
        names = [{old + first: new for new, old in enumerate(o or (), first)} for o in orders]
        for own in self._labels:
            pairs = zip(edited.columns[own], edited.spread(names, self.owner, own.table))
            edited.columns[own] = [new.get(vertex, vertex) for vertex, new in pairs]
        for graph in self._graphs:
            if isinstance(graph.rule, syntax.Graph) and "directed" not in graph.rule.traits:
                turn_edges(self.schema, graph, edited)
        return edited

    def _swap_label(self, a: int, b: int) -> str:
        return f"With vertices {a + self._first} and {b + self._first} swapped"

    def _shuffle_label(self, orders: list[Order]) -> str:
        order = orders[0] if len(orders) == 1 else None
        if not order or len(order) > _MOST_LISTED:
            return "With the vertices renumbered"
        moves = sorted((old, new) for new, old in enumerate(order) if old != new)
        listed = ", ".join(f"{old + self._first}→{new + self._first}" for old, new in moves)
        return f"With the vertices renumbered {listed}"


def _with_offset(expression: Expression) -> tuple[Expression | None, int]:
    """Split off what is added or taken away, so that `n-1+1` is seen to be `n`."""
    if isinstance(expression, Constant) and isinstance(expression.value, int):
        return None, expression.value
    if isinstance(expression, Call) and expression.function in ("+", "-"):
        (base, offset), (other, more) = map(_with_offset, expression.arguments)
        if other is None:
            return base, offset + (more if expression.function == "+" else -more)
    return expression, 0
