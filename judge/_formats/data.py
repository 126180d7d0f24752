"""`Data` holds parsed inputs by columns, so that one call checks or writes all rows of a table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain, compress, repeat
from typing import Any

from propjudge._formats.schema import Field, Table


@dataclass
class Data:
    """A list in here is never changed, only replaced, so a copy is cheap."""

    inputs: int = 1
    """The outermost table has this many rows. Only a generator has more than one."""
    columns: dict[Field, list[Any]] = field(default_factory=dict)
    counts: dict[Table, list[int]] = field(default_factory=dict)
    """These say how many rows of a table belong to each row of its parent."""

    def copy(self) -> Data:
        return Data(self.inputs, dict(self.columns), dict(self.counts))

    def set(self, target: Field, values: list[Any]) -> None:
        self.columns[target] = values
        if target.length:
            self.columns[target.length] = list(map(len, values))

    def rows(self, table: Table) -> int:
        return sum(self.counts[table]) if table.parent else self.inputs

    def group_sizes(self, table: Table, within: Table) -> list[int]:
        """Count the rows of `table` that belong to each row of a table around it."""
        if table.twin is within.twin:
            return [1] * self.rows(table)
        sizes = self.counts[table]
        while table.parent and table.parent.twin is not within.twin:
            table = table.parent
            sizes = [sum(sizes[part]) for part in slices(self.counts[table])]
        return sizes

    def groups(self, table: Table, within: Table) -> Iterator[slice]:
        return slices(self.group_sizes(table, within))

    def spread(self, values: list[Any], source: Table, target: Table) -> list[Any]:
        """Repeat the value of each row of `source` for its rows of a table within it."""
        if source.twin is target.twin:
            return values
        return list(chain.from_iterable(map(repeat, values, self.group_sizes(target, source))))

    def keep_rows(self, table: Table, keep: Sequence[object]) -> None:
        """Remove the other rows, with all that is in them. Fields that count them are left."""
        if table.parent:
            self.counts[table] = [sum(map(bool, keep[part])) for part in slices(self.counts[table])]
        else:
            self.inputs = sum(map(bool, keep))
        self._keep_contents(table, keep)

    def _keep_contents(self, table: Table, keep: Sequence[object]) -> None:
        for own in table.fields:
            self.columns[own] = list(compress(self.columns[own], keep))
        for inner in table.tables:
            counts = self.counts[inner]
            self.counts[inner] = list(compress(counts, keep))
            self._keep_contents(inner, list(chain.from_iterable(map(repeat, keep, counts))))


def slices(sizes: Sequence[int]) -> Iterator[slice]:
    """Cut a list into consecutive parts of these sizes."""
    ends = list(accumulate(sizes))
    return map(slice, [0, *ends], ends)
