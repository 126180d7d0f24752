"""This module turns a problem's own panels of cells into shapes in pixels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from propjudge._model.picture import Box, Panel, Route

_WIDTH, _HEIGHT = 440, 620
_LARGEST_CELL = 52
_MARGIN = 30
"""Pixels above and to the left of the grid, for row and column numbers."""
_LEGIBLE = 32
"""The most rows or columns whose letters can be read."""
_CROP_ABOVE, _CROP_TO = 20, 11
_FARTHEST = 10**9
_MOST_PANELS, _MOST_BOXES, _MOST_ROUTES, _MOST_CELLS, _MOST_STEPS = 8, 2500, 100, 1000, 500
_HUES = 6


@dataclass(frozen=True)
class Label:
    x: str
    """One position, or one for each character."""
    y: str
    text: str


@dataclass(frozen=True)
class Rectangle:
    outline: str
    style: str
    step: int
    label: Label
    font: str


@dataclass(frozen=True)
class Arrows:
    label: str
    tone: str
    band: str
    shafts: str
    heads: str
    start: tuple[str, str] | None
    """It is None for a route that comes in from outside the grid, as one that wraps round does."""


@dataclass(frozen=True)
class Drawing:
    title: str
    caption: str
    steps: tuple[str, ...]
    notes: tuple[str, ...]
    """What was cropped or left out."""
    width: int
    height: int
    cell: float
    paper: str
    rules: str
    frame: str
    """The grid's own edges. A cropped side has none."""
    numbers: tuple[Label, ...]
    letters: tuple[Label, ...]
    boxes: tuple[Rectangle, ...]
    routes: tuple[Arrows, ...]
    parting: int = 0
    """At this step the two panels of a picture first differ, if there is such a step."""


@dataclass(frozen=True)
class _View:
    """The cells in sight, and their size."""

    rows: range
    columns: range
    cell: float

    def x(self, column: float) -> float:
        return _MARGIN + (column - self.columns.start) * self.cell

    def y(self, row: float) -> float:
        return _MARGIN + (row - self.rows.start) * self.cell

    def outline(self, rows: range, columns: range, inset: float = 0) -> str:
        left, right = self.x(columns.start) + inset, self.x(columns.stop) - inset
        top, bottom = self.y(rows.start) + inset, self.y(rows.stop) - inset
        return f"M{_n(left)} {_n(top)}H{_n(right)}V{_n(bottom)}H{_n(left)}z"


def drawings(picture: Sequence[Panel]) -> list[Drawing]:
    panels = [_tamed(panel) for panel in picture[:_MOST_PANELS]]
    views = [_view(panel) for panel in panels]
    # Grids of one size are there to be compared, so they share a scale.
    scales: dict[tuple[int, int], float] = {}
    for panel, view in zip(panels, views, strict=True):
        shape = (panel.rows, panel.columns)
        scales[shape] = min(view.cell, scales.get(shape, view.cell))
    drawn = (
        _drawing(panel, replace(view, cell=scales[panel.rows, panel.columns]), panel != given)
        for panel, view, given in zip(panels, views, picture, strict=False)
    )
    parting = _parting(panels)
    return [replace(drawing, parting=parting) for drawing in drawn]


def _parting(panels: Sequence[Panel]) -> int:
    if len(panels) != 2 or not all(panel.steps for panel in panels):
        return 0
    # A box beside the grid is one that was left out, and only one of the panels may show it.
    left, right = (
        {
            replace(box, tone="plain")
            for box in panel.boxes
            if 0 <= box.row < panel.rows and 0 <= box.column < panel.columns
        }
        for panel in panels
    )
    steps = range(1, max(len(panel.steps) for panel in panels) + 1)
    return min((box.step for box in left ^ right if box.step in steps), default=0)


def _tamed(panel: Panel) -> Panel:
    """The panel without what cannot be drawn: plugins make these, with any numbers at all."""

    def near(*numbers: int) -> bool:
        return all(abs(number) <= _FARTHEST for number in numbers)

    boxes = [
        box
        for box in panel.boxes[:_MOST_BOXES]
        if box.height > 0 and box.width > 0 and near(box.row, box.column, box.height, box.width)
    ]
    routes, room = [], _MOST_CELLS
    for route in panel.routes[:_MOST_ROUTES]:
        if cells := tuple(cell for cell in route.cells[:room] if near(*cell)):
            routes.append(replace(route, cells=cells))
            room -= len(cells)
    return replace(
        panel,
        rows=max(0, min(panel.rows, _FARTHEST)),
        columns=max(0, min(panel.columns, _FARTHEST)),
        boxes=tuple(boxes),
        routes=tuple(routes),
        steps=panel.steps[:_MOST_STEPS],
    )


def _view(panel: Panel) -> _View:
    points = [cell for route in panel.routes for cell in route.cells]
    for box in panel.boxes:
        points += (box.row, box.column), (box.row + box.height - 1, box.column + box.width - 1)
    rows = _extent(panel.rows, [row for row, _ in points], crop=bool(panel.letters))
    columns = _extent(panel.columns, [column for _, column in points], crop=bool(panel.letters))
    cell = min(_LARGEST_CELL, _WIDTH / len(columns), _HEIGHT / len(rows))
    return _View(rows, columns, math.floor(cell) if cell >= 4 else cell)


def _extent(size: int, marked: list[int], *, crop: bool) -> range:
    """The rows to show, or the columns: all that is marked, and as much grid as is legible."""
    whole = range(min([0, *marked]), max([size - 1, 0, *marked]) + 1)
    if not crop or len(whole) <= _CROP_ABOVE:
        return whole
    if not marked:
        return whole[:_LEGIBLE]
    length = min(len(whole), max(_CROP_TO, max(marked) - min(marked) + 3))
    start = (min(marked) + max(marked) + 1 - length) // 2
    start = max(whole.start, min(start, whole.stop - length))
    return range(start, start + length)


def _drawing(panel: Panel, view: _View, incomplete: bool) -> Drawing:
    rows = range(max(0, view.rows.start), min(panel.rows, view.rows.stop))
    columns = range(max(0, view.columns.start), min(panel.columns, view.columns.stop))
    legible = view.cell >= _WIDTH // _LEGIBLE
    notes = []
    if (len(rows), len(columns)) != (panel.rows, panel.columns):
        notes.append(
            f"Cropped to rows {rows.start + 1}–{rows.stop} and columns "
            f"{columns.start + 1}–{columns.stop} of the {panel.rows}×{panel.columns} grid."
        )
    if panel.letters and not legible:
        notes.append("The letters are too small to draw at this scale.")
    if incomplete:
        notes.append("Some parts could not be drawn.")
    lanes = min(len(panel.routes), 3)
    return Drawing(
        title=panel.title,
        caption=panel.caption,
        steps=panel.steps,
        notes=tuple(notes),
        width=math.ceil(view.x(view.columns.stop)) + 8,
        height=math.ceil(view.y(view.rows.stop)) + 8,
        cell=view.cell,
        paper=view.outline(rows, columns),
        rules=_lines(view, rows, columns, rows[1:], columns[1:]) if view.cell >= 4 else "",
        frame=_lines(
            view,
            rows,
            columns,
            [row for row in (rows.start, rows.stop) if row in (0, panel.rows)],
            [column for column in (columns.start, columns.stop) if column in (0, panel.columns)],
        ),
        numbers=_numbers(view, rows, columns),
        letters=_letters(panel.letters, view, rows, columns) if legible else (),
        boxes=tuple(_rectangle(box, view) for box in panel.boxes),
        routes=tuple(
            _arrows(route, view, lane=index % lanes - (lanes - 1) / 2, panel=panel)
            for index, route in enumerate(panel.routes)
        ),
    )


def _lines(
    view: _View, rows: range, columns: range, across: Sequence[int], down: Sequence[int]
) -> str:
    left, right = _n(view.x(columns.start)), _n(view.x(columns.stop))
    top, bottom = _n(view.y(rows.start)), _n(view.y(rows.stop))
    return "".join(
        [f"M{left} {_n(view.y(row))}H{right}" for row in across]
        + [f"M{_n(view.x(column))} {top}V{bottom}" for column in down]
    )


def _numbers(view: _View, rows: range, columns: range) -> tuple[Label, ...]:
    """Row and column numbers, from 1, at round intervals that keep them apart."""
    intervals = (digit * 10**power for power in range(11) for digit in (1, 2, 5))
    every = next(interval for interval in intervals if interval * view.cell >= 26)

    def chosen(cells: range) -> range:
        return cells[-(cells.start + 1) % every :: every]

    middle = _n(_MARGIN / 2)
    return (
        *(Label(middle, _n(view.y(row + 0.5)), str(row + 1)) for row in chosen(rows)),
        *(Label(_n(view.x(c + 0.5)), _n(_MARGIN - 11), str(c + 1)) for c in chosen(columns)),
    )


def _letters(grid: Sequence[str], view: _View, rows: range, columns: range) -> tuple[Label, ...]:
    positions = " ".join(_n(view.x(column + 0.5)) for column in columns)
    labels = []
    for row, line in zip(rows, grid[rows.start : rows.stop], strict=False):
        # One glyph for each cell, so an escape such as \x00 will not do; and SVG drops spaces.
        part = line[columns.start : columns.stop]
        text = "".join(c if c.isprintable() else "\ufffd" for c in part).replace(" ", "\xa0")
        labels.append(Label(positions, _n(view.y(row + 0.5)), text))
    return tuple(labels)


def _rectangle(box: Box, view: _View) -> Rectangle:
    rows, columns = range(box.row, box.row + box.height), range(box.column, box.column + box.width)
    width, height = box.width * view.cell, box.height * view.cell
    text = box.label[:40]
    # A hue follows the label, so a tile keeps its colour from panel to panel.
    style = f"hue{sum(map(ord, text)) % _HUES}" if box.tone == "plain" else box.tone
    if text and min(width, height) >= 24:
        text += {"good": "✓", "bad": "✗"}.get(box.tone, "")
    font = min(22, height * 0.75, width * 1.25 / max(1.5, len(text)))
    label = Label(_n(view.x(box.column) + width / 2), _n(view.y(box.row) + height / 2), text)
    outline = view.outline(rows, columns, inset=min(2, view.cell / 12))
    return Rectangle(outline, style, box.step, label, _n(font))


def _arrows(route: Route, view: _View, lane: float, panel: Panel) -> Arrows:
    """An arrow for each move, clear of the letters. Points are complex numbers, to turn easily."""
    centres = [complex(view.x(column + 0.5), view.y(row + 0.5)) for row, column in route.cells]
    others = (other for other in panel.routes if other is not route)
    shared = {frozenset(move) for other in others for move in pairwise(other.cells)}
    head = max(3.0, view.cell * 0.16)
    shafts, heads = [], []
    for (a, b), move in zip(pairwise(centres), pairwise(route.cells), strict=True):
        if a == b:
            continue
        along = (b - a) / abs(b - a)
        # Routes that pass between the same two cells keep to lanes of their own.
        side = along * (1j if move[0] < move[1] else -1j)
        aside = side * lane * view.cell * 0.26 if frozenset(move) in shared else 0
        tail, tip = a + aside + along * view.cell * 0.27, b + aside - along * view.cell * 0.27
        shafts.append(_path([tail, tip - along * head / 2]))
        heads.append(_path([tip - along * head * (1 + 0.6j), tip, tip - along * head * (1 - 0.6j)]))
    row, column = route.cells[0]
    comes_in = not (route.label or (0 <= row < panel.rows and 0 <= column < panel.columns))
    start = None if comes_in else (_n(centres[0].real), _n(centres[0].imag))
    band = _path([centres[0], *centres])
    return Arrows(route.label, route.tone, band, "".join(shafts), "".join(heads), start)


def _path(points: Sequence[complex]) -> str:
    return "M" + "L".join(f"{_n(point.real)} {_n(point.imag)}" for point in points)


def _n(pixels: float) -> str:
    return f"{round(pixels, 1):g}"
