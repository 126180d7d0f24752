"""This module drops rows from a table, and lowers the value that counts them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from propjudge._formats.checking import violations
from propjudge._formats.data import Data, slices
from propjudge._formats.evaluation import column
from propjudge._formats.schema import Field, Schema, Table, fields_in
from propjudge._formats.writing import write_rows

_ROUNDS = 8


def has_free_count(table: Table) -> bool:
    """Say whether any number of rows may go, since one value or nothing counts them."""
    count, parent = table.count, table.parent
    if parent is None or count is None:
        return True
    return isinstance(count, Field) and count in count.table.items and count.table is parent


def _is_shared(schema: Schema, table: Table) -> bool:
    """Say whether the table's count also sets the number of rows of another, as n does of n-1."""
    others = (t.count for t in schema.tables if t.count and t.twin is not table.twin)
    return any(table.count in fields_in(count) for count in others)


def counts_agree(schema: Schema, data: Data) -> bool:
    """Say whether each table has as many rows as its count says, which the rules take as given."""
    return not any(_wrong_counts(schema, data))


def _wrong_counts(schema: Schema, data: Data) -> Iterator[tuple[Table, set[int]]]:
    """Give the rows that would be read back with another layout than they have."""
    for table in schema.tables:
        if table.sentinel:
            starts = (tuple(row.split()[: len(table.sentinel)]) for row in write_rows(table, data))
            if closing := {row for row, start in enumerate(starts) if start == table.sentinel}:
                yield table, closing
        if table.count is None and table.parent and 0 in data.counts[table]:
            if table.is_array or table.is_cases:
                yield table.parent, {i for i, count in enumerate(data.counts[table]) if not count}
        elif table.count and table.parent:
            wanted, found = column(table.count, data, table.parent), data.counts[table]
            if not all(isinstance(count, int) for count in wanted) or wanted != found:
                pairs = enumerate(zip(wanted, found))
                yield table.parent, {i for i, (a, b) in pairs if not isinstance(a, int) or a != b}


def drop_rows(schema: Schema, data: Data, table: Table, keep: Sequence[object]) -> None:
    """Keep only these rows of a table with a free count, and of the tables beside it."""
    for twin in schema.tables:
        if twin.twin is table.twin:
            data.keep_rows(twin, keep)
    if isinstance(table.count, Field):
        data.set(table.count, data.counts[table])


def drop_invalid_rows(schema: Schema, data: Data, spared: Collection[Table] = ()) -> bool:
    """Drop each row that breaks a rule, or else the case or the whole input that it is in.

    Say whether what is left is valid. Give up if a row of a `spared` table would have to go.
    """
    for _ in range(_ROUNDS):
        doomed: dict[Table, set[int]] = {}
        broken = ((each.table, set(each.rows)) for each in violations(schema, data))
        for table, rows in [*_wrong_counts(schema, data)] or broken:
            while table.parent and (not has_free_count(table) or _is_shared(schema, table)):
                groups = enumerate(slices(data.counts[table]))
                rows = {row for row, g in groups if not rows.isdisjoint(range(g.start, g.stop))}
                table = table.parent
            if table in spared:
                return False
            doomed.setdefault(table.twin, set()).update(rows)
        if not doomed:
            return True
        # Dropping inner rows first leaves the numbers of the outer ones as they are.
        for table in sorted(doomed, key=lambda table: -table.depth):
            keep = [row not in doomed[table] for row in range(data.rows(table))]
            drop_rows(schema, data, table, keep)
    return False
