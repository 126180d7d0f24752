"""Pictures of a case, as plain data on a grid. Results store these; reports turn them into SVG."""

from dataclasses import dataclass
from typing import Literal

Tone = Literal["plain", "good", "bad"]


@dataclass(frozen=True, kw_only=True)
class Box:
    """A rectangle of cells. With `step`, it appears at that step of the panel, from 1."""

    row: int
    column: int
    height: int = 1
    width: int = 1
    label: str = ""
    tone: Tone = "plain"
    step: int = 0


@dataclass(frozen=True, kw_only=True)
class Route:
    """Arrows from cell to cell, each cell given as (row, column)."""

    cells: tuple[tuple[int, int], ...]
    label: str = ""
    tone: Tone = "plain"


@dataclass(frozen=True, kw_only=True)
class Panel:
    """A grid with things on it. Boxes may lie outside the grid, and are drawn there."""

    title: str
    rows: int
    columns: int
    caption: str = ""
    letters: tuple[str, ...] = ()
    """One string for each row of the grid."""
    boxes: tuple[Box, ...] = ()
    routes: tuple[Route, ...] = ()
    steps: tuple[str, ...] = ()
    """What happens at each step, for a picture that the reader can step through."""
