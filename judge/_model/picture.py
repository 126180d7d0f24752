"""Pictures of a case, as plain data. Results store these; reports lay them out as SVG.

A problem's own `draw` puts boxes and routes on a grid. The other shapes are made from an input
format. Their numbers are kept as the input writes them, since a float could not hold them all.
"""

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
class Vertex:
    number: int
    values: str = ""
    marks: tuple[str, ...] = ()
    """These name the values that point at it, or give its part, such as `root`."""


@dataclass(frozen=True, kw_only=True)
class Edge:
    tail: int
    head: int
    label: str = ""


@dataclass(frozen=True, kw_only=True)
class Graph:
    vertices: tuple[Vertex, ...]
    edges: tuple[Edge, ...]
    directed: bool = False
    roots: tuple[int, ...] = ()
    """A tree or a forest hangs from these vertices."""


@dataclass(frozen=True, kw_only=True)
class Matrix:
    cells: tuple[tuple[str, ...], ...]
    first: int = 1
    """This is the number of the first row, and of the first column."""
    marks: tuple[Box, ...] = ()
    """Each singles out one cell, counted from 0."""


@dataclass(frozen=True, kw_only=True)
class Point:
    x: str
    y: str
    label: str = ""
    series: int = 0
    """Points of one series come from the same names, and share a colour."""
    radius: str = ""


@dataclass(frozen=True, kw_only=True)
class Plane:
    points: tuple[Point, ...]
    outlines: tuple[tuple[int, ...], ...] = ()
    """Each is a segment or a polygon, given by the positions of its corners in `points`."""


@dataclass(frozen=True, kw_only=True)
class Interval:
    low: str
    high: str
    label: str = ""
    values: str = ""
    brackets: str = ""
    """This is `[]`, `[)` or `(]` if the statement says which ends belong to it."""


@dataclass(frozen=True, kw_only=True)
class Panel:
    """A grid with things on it. Boxes may lie outside the grid, and are drawn there."""

    title: str
    rows: int = 0
    columns: int = 0
    caption: str = ""
    letters: tuple[str, ...] = ()
    """One string for each row of the grid."""
    boxes: tuple[Box, ...] = ()
    routes: tuple[Route, ...] = ()
    steps: tuple[str, ...] = ()
    """What happens at each step, for a picture that the reader can step through."""
    graph: Graph | None = None
    matrix: Matrix | None = None
    plane: Plane | None = None
    intervals: tuple[Interval, ...] = ()
    """A panel that was made from an input format has one of these four in place of a grid."""
    omitted: str = ""
    """Otherwise this says why it has none."""
