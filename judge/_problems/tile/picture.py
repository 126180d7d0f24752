"""The picture of a `tile` failure: the expected packing beside the printed one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from propjudge._model.picture import Box, Panel
from propjudge._problems.tile.panels import (
    common_prefix,
    dropped_tiles,
    listed,
    position,
    scan_panel,
    tile_names,
    titled,
    toned,
)
from propjudge.generators.tile_sets import TileSet


def draw(cases: Sequence[TileSet], expected: str, output: str) -> list[Panel]:
    if not cases:
        return []
    wanted, got = _grids(cases, expected), _grids(cases, output)
    index = next((i for i in range(len(cases)) if wanted[i] != got[i]), 0)
    case = cases[index]
    right = scan_panel(case, tile_names(case))
    dropped = dropped_tiles(case, tile_names(case))
    caption = f"The scan ignores {listed(dropped)}." if dropped else "Every tile is placed."
    right = replace(right, caption=caption)
    if not got[index] or got[index] == wanted[index]:
        why = "The output has this grid too." if got[index] else "The output has no grid for it."
        return titled([replace(right, caption=f"{caption} {why}")], index, cases)

    boxes = _printed_boxes(case, got[index])
    if boxes is None:
        return titled([right, _printed_letters(case, wanted[index], got[index])], index, cases)
    inside = {box for box in right.boxes if box.label not in dropped}
    differing = sorted({box.label for box in inside ^ set(boxes.values())})
    wrong = Panel(
        title="",
        rows=case.window,
        columns=case.window,
        caption=f"The printed grid. The first tile to differ is {''.join(differing[:1])}.",
        boxes=tuple(boxes.values()),
        steps=tuple(_printed_step(name, boxes.get(name)) for name in tile_names(case)),
    )
    panels = [toned(right, differing[:1], "good"), toned(wrong, differing[:1], "bad")]
    return titled(panels, index, cases)


def _grids(cases: Sequence[TileSet], text: str) -> list[list[str]]:
    ends = list(accumulate(window for window, _ in cases))
    rows = text.split(maxsplit=ends[-1])
    return [rows[end - window : end] for end, (window, _) in zip(ends, cases, strict=True)]


def _printed_boxes(case: TileSet, rows: Sequence[str]) -> dict[str, Box] | None:
    """The tiles of a printed grid, or None if it is not a window of rectangular tiles."""
    if [len(row) for row in rows] != [case.window] * case.window:
        return None
    text, boxes = "".join(rows), {}
    for step, name in enumerate(tile_names(case), 1):
        if name in text:
            top, left = divmod(text.index(name), case.window)
            bottom, right = divmod(text.rindex(name), case.window)
            height, width = bottom - top + 1, right - left + 1
            if width < 1 or any(
                r[left : right + 1] != name * width for r in rows[top : bottom + 1]
            ):
                return None
            boxes[name] = Box(
                row=top, column=left, height=height, width=width, label=name, step=step
            )
    area = sum(box.height * box.width for box in boxes.values())
    return boxes if area + text.count(".") == len(text) else None


def _printed_letters(case: TileSet, wanted: Sequence[str], got: Sequence[str]) -> Panel:
    window = case.window
    row = next(r for r in range(window) if wanted[r : r + 1] != got[r : r + 1])
    column = common_prefix("".join(wanted[row : row + 1]), "".join(got[row : row + 1]))
    return Panel(
        title="",
        rows=window,
        columns=window,
        caption=f"The printed grid first differs at {position(row, column)}.",
        letters=tuple(line[:window] for line in got),
        boxes=(Box(row=row, column=column, tone="bad"),),
    )


def _printed_step(name: str, box: Box | None) -> str:
    if box is None:
        return f"{name} is not in the output."
    return f"{name} ({box.height}×{box.width}) is at {position(box.row, box.column)}."
