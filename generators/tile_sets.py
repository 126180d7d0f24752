"""A case of `tile` and `opttile`, which share one input format.

Exported validators carry this file, so it stays within Python 3.9.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

MAX_WINDOW = 80
MAX_TILE = 80
NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
MAX_TILES = len(NAMES)


class TileSet(NamedTuple):
    """One case of a file."""

    window: int
    sizes: tuple[int, ...]


def line(window: int, sizes: Iterable[int]) -> str:
    """A case in the canonical form."""
    return f"{window} {' '.join(map(str, sizes))} 0\n"
