"""This module drops rows from a table, and lowers the value that counts them."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from propjudge._formats.checking import violations
from propjudge._formats.data import Data, slices
from propjudge._formats.schema import Field, Schema, Table

_ROUNDS = 8


def has_free_count(table: Table) -> bool:
    """Say whether any number of rows may go, since one value or nothing counts them."""
    count, parent = table.count, table.parent
    if parent is None or count is None:
        return True
    return isinstance(count, Field) and count in count.table.items and count.table is parent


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
        for violation in violations(schema, data):
            table, rows = violation.table, set(violation.rows)
            while table.parent and not has_free_count(table):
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
