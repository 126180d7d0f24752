"""This module draws grids of characters, matrices, and cells that are given by row and column."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from propjudge._formats.data import slices
from propjudge._formats.language.syntax import Constant, Expression, walk
from propjudge._formats.measures import Measures
from propjudge._formats.resolving import is_condition
from propjudge._formats.schema import Field, RowNumber, Table
from propjudge._model.picture import Box, Matrix, Panel
from propjudge._pictures.story import mention
from propjudge._pictures.subjects import (
    Grounds,
    Instance,
    home_of,
    is_listed,
    ith,
    pair_label,
    too_large,
    written_fields,
)

MOST_ROWS = 30
_MOST_MARKS = 40
_GRID = r"\b(?:grid|matrix|matrices|\w*board|maze|labyrinth|map|table|field|cells?|columns?)\b"
_FROM_THE_TOP = r"\brow from the top|\btop to (?:the )?bottom|\b(?:top|upper).left"

_Pair = tuple[Field, Field]


def grids(grounds: Grounds) -> Iterator["GridSubject"]:
    found = list(filter(None, (_cells_of(table, grounds) for table in grounds.schema.tables[1:])))
    cells = [] if len(found) > 1 else list(_coordinates(grounds))
    for own, rows in found:
        grounds.taken.add(own)
        first = grounds.story.subscripts(own, (1,) if own.length else (1, 1))[0]
        home, size = rows.parent, rows.count
        assert home
        marks = [pair for pair, (top, _) in cells if top == size and home_of(pair[0]) is home]
        # The rows of a string are often S_1 to S_H, whatever the cells are numbered from.
        first = 0 if grounds.story.says(r"\(0,0\)") and not marks else first
        title = "Grid" if own.length else "Matrix"
        title += "" if grounds.is_guessed or own.length else f" {own.name}"
        yield GridSubject(home, title, own, rows, (), marks if first == 1 else [], min(first, 1))
    if cells and not found:
        (pair, sides), home = cells[0], home_of(cells[0][0][0])
        marks = [each for each, tops in cells if tops == sides and home_of(each[0]) is home]
        yield GridSubject(home, "Grid", None, pair[0].table, sides, marks)
    grounds.taken.update(own for pair, _ in cells for own in pair)


def _cells_of(rows: Table, grounds: Grounds) -> tuple[Field, Table] | None:
    """Find the value that fills the rows of a repeat, if they all have one length."""
    items = [item for item in rows.items if not isinstance(item, str)]
    if len(items) != 1 or rows.is_array or rows.is_cases or is_condition(rows.count):
        return None
    (item,) = items
    width: Expression | None = None
    if isinstance(item, Field) and item.length:
        own, length = item, item.length
        width = Measures(grounds.schema).fixed_lengths.get(length)
    elif isinstance(item, Table) and item.is_array and len(item.items) == 1:
        own, width = written_fields(item)[0], item.count
    if width is None or any(isinstance(part, RowNumber) for part in walk(width)):
        return None
    is_table = not own.length and not isinstance(width, Constant)
    if grounds.story and not grounds.is_guessed:
        is_grid = is_table or grounds.story.says(_GRID)
    else:
        is_grid = not isinstance(width, Constant) or (width == rows.count and width != Constant(1))
    return (own, rows) if is_grid else None


def _coordinates(grounds: Grounds) -> Iterator[tuple[_Pair, tuple[Expression, ...]]]:
    """Give each pair that the statement calls a cell, with the numbers of rows and columns."""
    story = grounds.story
    upward = r"\bfrom the bottom|\bbottom to (?:the )?top|\(\w,\w\) [^,]{,50}column[^,]{,40}\brow"
    if not story.says(_FROM_THE_TOP) or story.says(upward):
        return
    if not story.says(r"\(\w,\w\)[^.]{,70}\brow\b.*\bcolumn|\brow\b.{,60}\bcolumn.{,60}\(\w,\w\)"):
        return
    for row, column in grounds.neighbours():
        tops = [grounds.tops(own, home_of(row)) for own in (row, column)]
        is_cell = story.says(rf"\({mention(row)},{mention(column)}\)")
        if is_cell and all(tops) and row.low == column.low == 1:
            yield (row, column), (tops[0][0], tops[1][0])


@dataclass(frozen=True)
class GridSubject:
    home: Table
    title: str
    contents: Field | None
    rows: Table
    sides: tuple[Expression, ...]
    """A grid without contents has so many rows and columns."""
    marks: Sequence[_Pair]
    first: int = 1

    def draw(self, instance: Instance) -> Panel | None:
        cells = self._cells(instance)
        height, width = map(instance.number, self.sides) if self.sides else _shape(cells)
        if not (height and width):
            return None
        if max(height, width) > MOST_ROWS:
            size = f"{height:,}×{width:,} cells"
            return too_large(self.title, size, f"{MOST_ROWS}×{MOST_ROWS}")
        marks, said = [], []
        for row, column in self.marks:
            pairs = list(zip(instance.entries(row), instance.entries(column), strict=True))
            is_alone = sum(is_listed(pair[0]) for pair in self.marks) == 1
            for down, across in pairs:
                label = pair_label(down.name, across.name)
                if is_alone and down.name.subscripts:
                    label = str(down.name.subscripts[-1])
                marks.append(Box(row=down.value - 1, column=across.value - 1, label=label))
            if pairs and is_alone and is_listed(row):
                said.append(f"The cell marked i is ({ith(row)}, {ith(column)}).")
        if len(marks) > _MOST_MARKS:
            return too_large(self.title, f"{len(marks):,} marked cells", str(_MOST_MARKS))
        cells = cells or [("",) * width] * height
        matrix = Matrix(cells=tuple(cells), first=self.first, marks=tuple(marks))
        return Panel(title=self.title, caption=" ".join(said), matrix=matrix)

    def _cells(self, instance: Instance) -> list[tuple[str, ...]]:
        texts = [entry.text for entry in instance.entries(self.contents)] if self.contents else []
        if not texts or not self.contents or self.contents.table is self.rows:
            return list(map(tuple, texts))
        height = instance.data.counts[self.rows][instance.row]
        return [tuple(texts[row]) for row in slices([len(texts) // height] * height)]


def _shape(cells: Sequence[Sequence[str]]) -> tuple[int, int]:
    """Give the height and the width, which is 0 if the rows differ."""
    widths = set(map(len, cells))
    return len(cells), widths.pop() if len(widths) == 1 else 0
