"""A generator function picks a shape by choosing among names. This source steers that choice."""

import re
from collections.abc import Sequence
from types import FunctionType

from propjudge._inputs.source import Item, Source

_NAME = re.compile(r"[a-z][a-z0-9 _-]{1,29}")
_MOST_OPTIONS = 24
_MOST_USES = 4
"""A choice that is made more often than this is about a row, and not about the whole input."""


class ShapedSource(Source):
    """It notes each choice among names, such as `("path", "star")`, or among functions.

    In turn 0 it gives the first of each list, in turn 1 the second, and so on. Without a turn, it
    leaves the choices to chance.
    """

    def __init__(self, seed: int | str, turn: int | None) -> None:
        super().__init__(seed)
        self._turn = turn
        self._chosen: dict[tuple[str, ...], list[str]] = {}

    @property
    def shapes(self) -> tuple[str, ...]:
        rare = (names for names in self._chosen.values() if len(names) <= _MOST_USES)
        return tuple(dict.fromkeys(name for names in rare for name in names))

    def choice(self, items: Sequence[Item]) -> Item:
        item = super().choice(items)
        if len(items) > _MOST_OPTIONS or not _name_of(item):
            return item
        options = {_name_of(each): each for each in items}
        if len(options) < 2 or "" in options:
            return item
        chosen = self._chosen.setdefault(tuple(options), [])
        if self._turn is not None and len(chosen) < _MOST_USES:
            item = list(options.values())[self._turn % len(options)]
        chosen.append(_name_of(item))
        return item


def _name_of(item: object) -> str:
    name = item.__name__.lstrip("_") if isinstance(item, FunctionType) else item
    return name if isinstance(name, str) and _NAME.fullmatch(name) else ""
