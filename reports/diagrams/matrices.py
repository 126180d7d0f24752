"""This module draws a grid of characters or a matrix of numbers."""

from collections import defaultdict

from propjudge._model.picture import Matrix
from propjudge.reports.diagrams.canvas import LINE, Canvas, Diagram, outline, pixels, size_of

_WIDTH = 320
_SMALLEST_CELL, _LARGEST_CELL = 18, 38
_BLANKS = {"", ".", "0"}
_HUES = 6


def draw_matrix(matrix: Matrix) -> Diagram:
    canvas, rows, columns = Canvas(), len(matrix.cells), len(matrix.cells[0])
    marks = defaultdict(list)
    for box in matrix.marks:
        marks[box.row, box.column].append(box.label)
    contents = {
        (row, column): text or " ".join(marks.get((row, column), ()))
        for row, line in enumerate(matrix.cells)
        for column, text in enumerate(line)
    }
    side = max(_SMALLEST_CELL, min(_LARGEST_CELL, _WIDTH // max(rows, columns)))
    cell = complex(max(side, round(max(size_of(t).real for t in contents.values())) + 8), side)

    def corner(row: float, column: float) -> complex:
        return complex(column * cell.real, row * cell.imag)

    tints, paths = _tints({text for line in matrix.cells for text in line}), defaultdict(list)
    for (row, column), text in contents.items():
        paths[tints.get(matrix.cells[row][column])].append(outline(corner(row, column), cell))
        if text:
            kind = "inverse" if tints.get(text) == "wall" else "cell"
            canvas.write(kind, text, corner(row + 0.5, column + 0.5))
    for tint in filter(None, paths):
        canvas.path(f"tint {tint}", "".join(paths[tint]), [])
    size = corner(rows, columns)
    lines = [f"M{pixels(corner(row, 0))}H{size.real:.0f}" for row in range(1, rows)]
    lines += [f"M{pixels(corner(0, column))}V{size.imag:.0f}" for column in range(1, columns)]
    canvas.path("ruling", "".join(lines), [])
    canvas.rectangle("border", 0j, size)
    for row, column in marks:
        canvas.rectangle("singled", corner(row, column) + 1 + 1j, cell - 2 - 2j)
    for row in range(rows):
        number = str(row + matrix.first)
        canvas.write("scale", number, corner(row + 0.5, 0) - 6 - size_of(number).real / 2)
    for column in range(columns):
        canvas.write("scale", str(column + matrix.first), corner(0, column + 0.5) - 0.7j * LINE)

    marked = [
        f"{' and '.join(labels)} at row {row + matrix.first}, column {column + matrix.first}"
        for (row, column), labels in marks.items()
    ]
    note = f"Marked: {'; '.join(marked)}." if marked else ""
    written = "; ".join(" ".join(line) for line in matrix.cells if any(line))
    description = f"{rows} by {columns} cells" + (f", row by row: {written}." if written else ".")
    return canvas.finish(description, note) if written else canvas.finish(f"{description} {note}")


def _tints(texts: set[str]) -> dict[str, str]:
    """Give each symbol a colour, if there are few enough for that to show a pattern."""
    symbols = sorted(texts - _BLANKS - {"#"})
    are_symbols = all(len(text) == 1 for text in symbols)
    is_a_count = len(symbols) > 2 and all(map(str.isdecimal, symbols))
    if len(symbols) > _HUES or is_a_count or not are_symbols:
        symbols = []
    return {"#": "wall"} | {text: f"hue{number}" for number, text in enumerate(symbols)}
