"""The pictures of `tile` and `opttile` failures: the expected packing beside the submission's."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import accumulate
from string import ascii_uppercase

from propjudge._model.picture import Box, Panel, Tone
from propjudge.generators.scan import place

Case = tuple[int, Sequence[int]]


def draw_opttile(cases: Sequence[Case], expected: str, output: str) -> list[Panel]:
    wanted, got = (text.split(maxsplit=len(cases))[: len(cases)] for text in (expected, output))
    if not wanted:
        return []
    index = next((i for i in range(len(wanted)) if wanted[i : i + 1] != got[i : i + 1]), 0)
    case, answer, word = cases[index], wanted[index], "".join(got[index : index + 1])
    right = _scan(case, _usable_start(answer, case))
    right = replace(right, caption=f"{answer} is the first order that places every tile.")
    order = _usable_start(word, case)
    if not order or word == answer:
        return _titled([right], index, cases)

    wrong = _scan(case, order)
    agreed = _agreement(answer, order)
    if dropped := _dropped(case, order):
        caption = f"In the order {order} the scan drops {_listed(dropped)}, drawn under the window."
        culprits = models = dropped
    else:
        caption = f"{order} places every tile too, but is not the first order that does."
        culprits, models = order[agreed : agreed + 1], answer[agreed : agreed + 1]
    if order != word or len(order) < len(case[1]):
        caption = f"The output does not name each tile once. This is the scan of {order}."
    wrong = replace(_toned(wrong, culprits, "bad"), caption=caption)
    return _titled([_toned(right, models, "good"), wrong], index, cases)


def draw_tile(cases: Sequence[Case], expected: str, output: str) -> list[Panel]:
    if not cases:
        return []
    wanted, got = _grids(cases, expected), _grids(cases, output)
    index = next((i for i in range(len(cases)) if wanted[i] != got[i]), 0)
    case = cases[index]
    right = _scan(case, _names(case))
    dropped = _dropped(case, _names(case))
    caption = f"The scan ignores {_listed(dropped)}." if dropped else "Every tile is placed."
    right = replace(right, caption=caption)
    if not got[index] or got[index] == wanted[index]:
        return _titled([right], index, cases)

    boxes = _printed_boxes(case, got[index])
    if boxes is None:
        return _titled([right, _printed_letters(case, wanted[index], got[index])], index, cases)
    inside = {box for box in right.boxes if box.label not in dropped}
    differing = sorted({box.label for box in inside ^ set(boxes.values())})
    wrong = Panel(
        title="",
        rows=case[0],
        columns=case[0],
        caption=f"The printed grid. The first tile to differ is {''.join(differing[:1])}.",
        boxes=tuple(boxes.values()),
        steps=tuple(_printed_step(name, boxes.get(name)) for name in _names(case)),
    )
    panels = [_toned(right, differing[:1], "good"), _toned(wrong, differing[:1], "bad")]
    return _titled(panels, index, cases)


def _scan(case: Case, order: str) -> Panel:
    """The window after the tiles are tried in this order, one step for each."""
    window = case[0]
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
            where = _position(*divmod(cursor, window))
            steps.append(f"{tile} fits nowhere from {where} on, and is dropped.")
            continue
        corner = row * window + column
        lost = sum(cell not in covered for cell in range(cursor, corner))
        gap = f" The cursor leaves {lost} empty cell{'s' * (lost > 1)} behind." if lost else ""
        placed.append(box)
        steps.append(f"{tile} goes to {_position(row, column)}.{gap}")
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


def _grids(cases: Sequence[Case], text: str) -> list[list[str]]:
    ends = list(accumulate(window for window, _ in cases))
    rows = text.split(maxsplit=ends[-1])
    return [rows[end - window : end] for end, (window, _) in zip(ends, cases, strict=True)]


def _printed_boxes(case: Case, rows: Sequence[str]) -> dict[str, Box] | None:
    """The tiles of a printed grid, or None if it is not a window of rectangular tiles."""
    if [len(row) for row in rows] != [case[0]] * case[0]:
        return None
    text, boxes = "".join(rows), {}
    for step, name in enumerate(_names(case), 1):
        if name in text:
            top, left = divmod(text.index(name), case[0])
            bottom, right = divmod(text.rindex(name), case[0])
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


def _printed_letters(case: Case, wanted: Sequence[str], got: Sequence[str]) -> Panel:
    window = case[0]
    row = next(r for r in range(window) if wanted[r : r + 1] != got[r : r + 1])
    column = _agreement("".join(wanted[row : row + 1]), "".join(got[row : row + 1]))
    return Panel(
        title="",
        rows=window,
        columns=window,
        caption=f"The printed grid first differs at {_position(row, column)}.",
        letters=tuple(line[:window] for line in got),
        boxes=(Box(row=row, column=column, tone="bad"),),
    )


def _printed_step(name: str, box: Box | None) -> str:
    if box is None:
        return f"{name} is not in the output."
    return f"{name} ({box.height}×{box.width}) is at {_position(box.row, box.column)}."


def _names(case: Case) -> str:
    return ascii_uppercase[: len(case[1])]


def _sizes(case: Case, order: str) -> list[int]:
    return [case[1][ascii_uppercase.index(name)] for name in order]


def _dropped(case: Case, order: str) -> str:
    spots = place(case[0], _sizes(case, order))
    return "".join(name for name, spot in zip(order, spots, strict=True) if spot is None)


def _usable_start(word: str, case: Case) -> str:
    """The word up to its first character that is not the name of an unused tile."""
    unusable = (i for i, name in enumerate(word) if name not in _names(case) or name in word[:i])
    return word[: next(unusable, len(word))]


def _toned(panel: Panel, names: Collection[str], tone: Tone) -> Panel:
    boxes = (replace(box, tone=tone) if box.label in names else box for box in panel.boxes)
    return replace(panel, boxes=tuple(boxes))


def _titled(panels: Sequence[Panel], index: int, cases: Sequence[Case]) -> list[Panel]:
    which = f", case {index + 1} of {len(cases)}" if len(cases) > 1 else ""
    titles = zip(panels, ("Expected", "Output"), strict=False)
    return [replace(panel, title=title + which) for panel, title in titles]


def _position(row: int, column: int) -> str:
    return f"row {row + 1}, column {column + 1}"


def _listed(names: str) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names


def _agreement(a: str, b: str) -> int:
    """The length of the start that two texts share."""
    return next(
        (i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
    )
