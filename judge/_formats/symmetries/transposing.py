"""Transposing exchanges the rows and the columns of a grid or a matrix."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from propjudge._formats.bounds import UPPER, Bounds
from propjudge._formats.data import Data, slices
from propjudge._formats.language.syntax import Expression
from propjudge._formats.measures import Measures
from propjudge._formats.resolving import table_of
from propjudge._formats.schema import Field, Kind, Schema, Table, fields_in
from propjudge._formats.symmetries.symmetry import Order, Symmetry
from propjudge._model.errors import InputError


@dataclass(frozen=True)
class Grid:
    rows: Table
    cells: Field | Table
    """Each row is one word or one array."""
    height: Expression
    width: Expression

    @property
    def fields(self) -> list[Field]:
        return self.cells.fields if isinstance(self.cells, Table) else [self.cells]


def grids_of(schema: Schema, measures: Measures) -> list[Grid]:
    """List the grids that have the same sizes as the first, if those can be exchanged."""
    grids = []
    for rows in schema.tables[1:]:
        items = [item for item in rows.items if not isinstance(item, str)]
        if len(items) != 1 or rows.is_cases or rows.count is None:
            continue
        cells, width = items[0], None
        if isinstance(cells, Table) and cells.is_array:
            width = cells.count
        elif isinstance(cells, Field) and cells.length:
            width = measures.fixed_lengths.get(cells.length)
        are_values = all(isinstance(size, Field) for size in (rows.count, width))
        if width and isinstance(cells, (Table, Field)) and (are_values or width == rows.count):
            grids.append(Grid(rows, cells, rows.count, width))
    return [g for g in grids if (g.height, g.width) == (grids[0].height, grids[0].width)]


class Transposition(Symmetry):
    def __init__(self, schema: Schema, measures: Measures) -> None:
        self._grids = grids = grids_of(schema, measures)
        height, width = grids[0].height, grids[0].width
        assert grids[0].rows.parent
        is_fixed = not fields_in(height)
        owner = grids[0].rows.parent if is_fixed else table_of([height, width], schema.root)
        super().__init__(schema, owner)
        self._grids = [grid for grid in grids if owner.encloses(grid.rows)]
        self._pairs = [] if is_fixed else self._coordinates(measures)
        names = ", ".join(own.name for grid in self._grids for own in grid.fields)
        exchanged = "".join(f", and exchanging {a.name} and {b.name}" for a, b in self._pairs)
        self.edit = f"transposing {names}{exchanged}"
        if isinstance(height, Field) and isinstance(width, Field) and height is not width:
            if height.table.twin is not width.table.twin:
                raise InputError(f"{height.name} and {width.name} cannot be exchanged")
            self._pairs.append((height, width))

    def _coordinates(self, measures: Measures) -> list[tuple[Field, Field]]:
        """Pair each value that names a row with the one that names a column."""
        grid, bounds = self._grids[0], Bounds(self.schema.requirements)
        height, width = (set(fields_in(size)) for size in (grid.height, grid.width))
        ours = {table for each in self._grids for table in (each.rows, each.cells)}
        pairs: list[tuple[Field, Field]] = []
        for table in (table for table in self.schema.tables if table not in ours):
            if table.count and (height | width) & set(fields_in(table.count)):
                raise InputError("something beside the grid is as long as one of its sides")
            sizes = {
                own: {f for high in bounds.of(own, UPPER, measures.sizes) for f in fields_in(high)}
                for own in table.fields
                if own.kind is Kind.INTEGER and own not in measures.sizes
            }
            rows = [own for own in sizes if sizes[own] == height]
            columns = [own for own in sizes if sizes[own] == width]
            if height == width:  # A lone value may be anything, and two make a cell.
                rows, columns = (rows[:1], rows[1:]) if len(rows) > 1 else ([], [])
            if len(rows) != len(columns):
                names = ", ".join(own.name for own in (*rows, *columns))
                raise InputError(f"nothing says which rows go with which columns in {names}")
            pairs += zip(rows, columns)
        return pairs

    def _changes(self, data: Data, seed: str, all_swaps: bool) -> Iterator[tuple[str, list[Order]]]:
        yield "Transposed", [(1, 0)] * data.rows(self.owner)

    def _applied(self, data: Data, orders: list[Order]) -> Data:
        edited = data.copy()
        for a, b in self._pairs:
            rows = list(
                zip(data.columns[a], data.columns[b], data.spread(orders, self.owner, a.table))
            )
            edited.columns[a] = [theirs if turns else ours for ours, theirs, turns in rows]
            edited.columns[b] = [ours if turns else theirs for ours, theirs, turns in rows]
        for grid in self._grids:
            assert grid.rows.parent
            turning = data.spread(orders, self.owner, grid.rows.parent)
            for own in grid.fields:
                _transpose(grid, own, turning, data, edited)
        return edited


def _transpose(grid: Grid, own: Field, turning: list[Order], data: Data, edited: Data) -> None:
    rows: list[Any] = data.columns[own]
    if isinstance(grid.cells, Table):
        rows = [rows[part] for part in slices(data.counts[grid.cells])]
    olds = (rows[part] for part in slices(data.counts[grid.rows]))
    news = [list(zip(*old)) if turns else old for old, turns in zip(olds, turning)]
    edited.counts[grid.rows] = list(map(len, news))
    rows = list(chain.from_iterable(news))
    if isinstance(grid.cells, Table):
        edited.counts[grid.cells] = list(map(len, rows))
        edited.set(own, list(chain.from_iterable(rows)))
    else:
        edited.set(own, list(map("".join, rows)))
