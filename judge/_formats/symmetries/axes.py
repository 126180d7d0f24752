"""An axis is a row of positions that can be put in another order: items, rows or vertices."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from random import Random

from propjudge._formats.data import Data, slices
from propjudge._formats.editing.reordering import take_rows
from propjudge._formats.editing.rewriting import names_within
from propjudge._formats.evaluation import column
from propjudge._formats.language.syntax import Expression
from propjudge._formats.schema import Field, Schema, Table
from propjudge._formats.symmetries.symmetry import Order, Symmetry

_MOST_SWAPS = 28
"""These are all the pairs of eight positions."""
_MOST_POSITIONS = 2_000_000


@dataclass(frozen=True)
class Axis:
    owner: Table
    length: Expression | None
    """Without one, it is as long as its only table."""
    tables: Sequence[Table] = ()
    words: Sequence[Field] = ()
    """The rows of the tables and the characters of the words all move together."""

    @property
    def title(self) -> str:
        titles = [word.name for word in self.words]
        for table in self.tables:
            names = " ".join(dict.fromkeys(names_within(table)))
            titles.append(names if table.is_array and " " not in names else f"the rows ({names})")
        return " and ".join(titles)

    def lengths(self, data: Data) -> list[int]:
        if self.length is None:
            return data.counts[self.tables[0]]
        lengths = column(self.length, data, self.owner)
        return [n if isinstance(n, int) and n <= _MOST_POSITIONS else 0 for n in lengths]

    def reordered(self, data: Data, orders: list[Order]) -> Data:
        edited = data.copy()
        for table in self.tables:
            reorder_rows(edited, table, self.owner, orders)
        for word in self.words:
            pairs = zip(edited.columns[word], edited.spread(orders, self.owner, word.table))
            edited.columns[word] = [
                "".join(map(text.__getitem__, order)) if order else text for text, order in pairs
            ]
        return edited


def reorder_rows(data: Data, table: Table, owner: Table, orders: list[Order]) -> None:
    assert table.parent
    rows: list[int] = []
    for part, order in zip(slices(data.counts[table]), data.spread(orders, owner, table.parent)):
        rows += [part.start + old for old in order] if order else range(part.start, part.stop)
    take_rows(data, table, rows)


class Reversal(Symmetry):
    def __init__(self, schema: Schema, axis: Axis) -> None:
        super().__init__(schema, axis.owner)
        self.edit = f"reversing {axis.title}"
        self._axis = axis

    def _changes(self, data: Data, seed: str, all_swaps: bool) -> Iterator[tuple[str, list[Order]]]:
        yield (
            f"With {self._axis.title} reversed",
            [range(n)[::-1] for n in self._axis.lengths(data)],
        )

    def _applied(self, data: Data, orders: list[Order]) -> Data:
        return self._axis.reordered(data, orders)


class Shuffle(Symmetry):
    def __init__(self, schema: Schema, axis: Axis) -> None:
        super().__init__(schema, axis.owner)
        self.edit = f"shuffling {axis.title}"
        self._axis = axis

    def _changes(self, data: Data, seed: str, all_swaps: bool) -> Iterator[tuple[str, list[Order]]]:
        lengths, random = self._axis.lengths(data), Random(seed)
        movable = list(map(self._movable, lengths))
        pairs = ((row, *pair) for row, own in enumerate(movable) for pair in combinations(own, 2))
        swaps = list(islice(pairs, _MOST_SWAPS + 1)) if all_swaps else []
        for row, a, b in swaps if len(swaps) <= _MOST_SWAPS else ():
            orders: list[Order] = [None] * len(lengths)
            orders[row] = _moved(lengths[row], (a, b), (b, a))
            yield self._swap_label(a, b), orders
        # Where the rules tie the order down, one swap is valid far more often than a shuffle.
        for most in (_MOST_POSITIONS, 2, _MOST_POSITIONS, 2, _MOST_POSITIONS):
            orders = []
            for length, own in zip(lengths, movable):
                chosen = random.sample(own, min(most, len(own)))
                orders.append(_moved(length, sorted(chosen, reverse=True), chosen))
            yield self._shuffle_label(orders), orders

    def _applied(self, data: Data, orders: list[Order]) -> Data:
        return self._axis.reordered(data, orders)

    def _movable(self, length: int) -> Sequence[int]:
        return range(length)

    def _swap_label(self, a: int, b: int) -> str:
        return f"With positions {a + 1} and {b + 1} swapped in {self._axis.title}"

    def _shuffle_label(self, orders: list[Order]) -> str:
        return f"With {self._axis.title} shuffled"


def _moved(length: int, places: Sequence[int], olds: Sequence[int]) -> Order:
    order = list(range(length))
    for place, old in zip(places, olds):
        order[place] = old
    return order
