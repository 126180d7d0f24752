"""A symmetry changes each case of an input, or each array in it, by a change of its own."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Optional

from propjudge._formats.checking import violations
from propjudge._formats.data import Data
from propjudge._formats.editing.rows import counts_agree
from propjudge._formats.schema import Schema, Table

Order = Optional[Sequence[int]]
"""This lists the old position of each new one. None leaves everything where it is."""

_ROUNDS = 3


class Symmetry(ABC):
    edit: str
    """This says what is done to the input, as in "reversing a"."""
    caveat = "the output names positions, or has an item for each"
    """A right program breaks the symmetry if this is so."""

    def __init__(self, schema: Schema, owner: Table) -> None:
        self.schema = schema
        self.owner = owner
        """Each row of this table is changed in its own way."""

    def related(self, data: Data, seed: str, *, all_swaps: bool) -> Iterator[tuple[str, Data]]:
        """Give valid inputs, each with a label. `all_swaps` puts the simplest changes first."""
        for label, orders in self._changes(data, seed, all_swaps):
            if edited := self._as_far_as_valid(data, orders):
                yield label, edited

    @property
    def other_readings(self) -> Mapping[str, Symmetry]:
        """Where the format leaves open what is meant, give the other meanings under their names."""
        return {}

    @abstractmethod
    def _changes(self, data: Data, seed: str, all_swaps: bool) -> Iterator[tuple[str, list[Order]]]:
        """Give labels, each with an order for every row of the owner."""

    @abstractmethod
    def _applied(self, data: Data, orders: list[Order]) -> Data:
        """Give a changed copy, which may break the rules."""

    def _as_far_as_valid(self, data: Data, orders: list[Order]) -> Data | None:
        """Leave alone each case that the change would make invalid, and change the others."""
        for _ in range(_ROUNDS):
            if all(order is None for order in orders):
                return None
            edited = self._applied(data, orders)
            if not counts_agree(self.schema, edited):
                return None
            broken = list(violations(self.schema, edited))
            if not broken:
                return edited
            if not all(self.owner.encloses(each.table) for each in broken):
                return None
            orders = list(orders)
            for each in broken:
                owners = edited.spread(list(range(len(orders))), self.owner, each.table)
                for row in each.rows:
                    orders[owners[row]] = None
        return None
