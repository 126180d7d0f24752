"""This module turns the panels that were made from an input format into diagrams."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from propjudge._model.picture import Panel
from propjudge.reports.diagrams.canvas import Diagram
from propjudge.reports.diagrams.graphs import draw_graph
from propjudge.reports.diagrams.intervals import draw_intervals
from propjudge.reports.diagrams.matrices import draw_matrix
from propjudge.reports.diagrams.planes import draw_plane

_MOST_PANELS = 13
_MOST_PARTS = 100
"""The judge stores fewer vertices, edges, points, intervals or rows, but a file can hold any."""


class Figure(NamedTuple):
    title: str
    caption: str
    diagram: Diagram | None


def is_from_format(panel: Panel) -> bool:
    return bool(panel.graph or panel.matrix or panel.plane or panel.intervals or panel.omitted)


def figures(picture: Sequence[Panel]) -> list[Figure]:
    return [_figure(panel) for panel in picture[:_MOST_PANELS]]


@lru_cache(maxsize=64)  # Many submissions of a class fail on the same input.
def _figure(panel: Panel) -> Figure:
    try:
        diagram = _diagram(panel)
    except (ArithmeticError, LookupError, ValueError):
        diagram = None
    if diagram is None:
        return Figure(panel.title, panel.omitted or "It could not be drawn.", None)
    return Figure(panel.title, f"{panel.caption} {diagram.note}".strip(), diagram)


def _diagram(panel: Panel) -> Diagram | None:
    if (graph := panel.graph) and max(len(graph.vertices), len(graph.edges)) <= _MOST_PARTS:
        return draw_graph(graph)
    if (matrix := panel.matrix) and max(map(len, [matrix.cells, *matrix.cells])) <= _MOST_PARTS:
        return draw_matrix(matrix)
    if (plane := panel.plane) and len(plane.points) <= _MOST_PARTS:
        return draw_plane(plane)
    if 0 < len(panel.intervals) <= _MOST_PARTS:
        return draw_intervals(panel.intervals)
    return None
