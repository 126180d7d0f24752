"""This module draws the scan step by step, for the pictures of `tile` and `opttile`."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from string import ascii_uppercase

from propjudge._model.picture import Box, Panel, Tone
from propjudge.generators.scan import place
from propjudge.generators.tile_sets import TileSet


def scan_panel(case: TileSet, order: str) -> Panel:
    """The window after the tiles are tried in this order, one step for each."""
    window = case.window
    sizes = _sizes(case, order)
    placed, dropped, steps = [], [], []
    covered: set[int] = set()
    cursor = 0
    for step, (name, size, spot) in enumerate(
        zip(order, sizes, place(window, sizes), strict=True), 1
    ):
        row, column = spot or (0, 0)
        box = Box(row=row, column=column, height=size, width=size, label=name, step=step)
        tile = f"{name} ({size}×{size})"
        if spot is None:
            dropped.append(box)
            where = position(*divmod(cursor, window))
            steps.append(f"{tile} fits nowhere from {where} on, and is dropped.")
            continue
        corner = row * window + column
        lost = sum(cell not in covered for cell in range(cursor, corner))
        gap = f" The cursor leaves {lost} empty cell{'s' * (lost > 1)} behind." if lost else ""
        placed.append(box)
        steps.append(f"{tile} goes to {position(row, column)}.{gap}")
        covered.update(corner + r * window + c for r in range(size) for c in range(size))
        cursor = corner
    boxes = (*placed, *_under_the_window(window, dropped))
    return Panel(title="", rows=window, columns=window, boxes=boxes, steps=tuple(steps))


def _under_the_window(window: int, boxes: Sequence[Box]) -> list[Box]:
    """Dropped tiles on shelves. Those that would dwarf the window are left to the step's text."""
    gap, room = 1 + window // 25, max(window, 6)
    row, column, bottom = window + gap, 0, window
    shelved = []
    for box in boxes:
        if column and column + box.width > room:
            row, column = bottom + gap, 0
        if row + box.height <= window + gap + 2 * room:
            shelved.append(replace(box, row=row, column=column))
            column, bottom = column + box.width + gap, max(bottom, row + box.height)
    return shelved


def tile_names(case: TileSet) -> str:
    return ascii_uppercase[: len(case.sizes)]


def _sizes(case: TileSet, order: str) -> list[int]:
    return [case.sizes[ascii_uppercase.index(name)] for name in order]


def dropped_tiles(case: TileSet, order: str) -> str:
    spots = place(case.window, _sizes(case, order))
    return "".join(name for name, spot in zip(order, spots, strict=True) if spot is None)


def toned(panel: Panel, names: Collection[str], tone: Tone) -> Panel:
    boxes = (replace(box, tone=tone) if box.label in names else box for box in panel.boxes)
    return replace(panel, boxes=tuple(boxes))


def titled(panels: Sequence[Panel], index: int, cases: Sequence[TileSet]) -> list[Panel]:
    which = f", case {index + 1} of {len(cases)}" if len(cases) > 1 else ""
    titles = zip(panels, ("Expected", "Output"), strict=False)
    return [replace(panel, title=title + which) for panel, title in titles]


def position(row: int, column: int) -> str:
    return f"row {row + 1}, column {column + 1}"


def listed(names: str) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names


def common_prefix(a: str, b: str) -> int:
    """The length of the start that two texts share."""
    return next(
        (i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
    )
