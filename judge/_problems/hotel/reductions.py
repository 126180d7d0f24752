"""Smaller and simpler versions of a `hotel` grid. The engine skips those that are invalid."""

from collections.abc import Iterator, Sequence
from itertools import chain, product

from propjudge.generators.hotel_grid import (
    WORD,
    Cell,
    Shape,
    find_paths,
    grid_text,
    planted,
    shape_of,
    shapes_within,
    with_name,
    written,
)

Grid = list[str]

_BLANK = "A"
_SMALL = 24  # Up to this many cells, it is cheap to change each letter in turn.
_TIGHTEST = ((1, 9), (9, 1), (2, 5), (5, 2))


def reduce(grid: Grid) -> Iterator[str]:
    cells = with_name(find_paths(grid)[0])
    candidates = chain(
        _crops(grid, cells),
        _without_lines(grid),
        _replanted(grid, cells),
        _blanked(grid, cells),
        _moved(grid, cells),
        _turns(grid),
        _simpler_letters(grid, cells),
        _with_strays(grid, cells),
    )
    seen = {grid_text(grid)}
    for candidate in candidates:
        if _area(candidate) <= _area(grid) and (text := grid_text(candidate)) not in seen:
            seen.add(text)
            yield text


def _area(grid: Grid) -> int:
    return len(grid) * len(grid[0])


def _transposed(grid: Grid) -> Grid:
    return ["".join(column) for column in zip(*grid, strict=True)]


def _turns(grid: Grid) -> Iterator[Grid]:
    """All eight rotations and reflections."""
    for turned in (grid, _transposed(grid)):
        for flipped in (turned, turned[::-1]):
            yield flipped
            yield [row[::-1] for row in flipped]


def _spans(length: int, most: int) -> Iterator[tuple[int, int]]:
    """Halves of a range, then quarters and so on, until there would be more than `most`."""
    width = length
    while width > 1 and length <= most * (width := (width + 1) // 2):
        yield from ((start, start + width) for start in range(0, length, width))


def _crops(grid: Grid, cells: Sequence[Cell]) -> Iterator[Grid]:
    """The path's surroundings, then bands that keep its distance from some of the borders."""
    shape, (top, left) = shape_of(cells)
    bottom, right = top + shape.height, left + shape.width
    for margin in (0, 1, 2, 4):
        columns = slice(max(left - margin, 0), right + margin)
        yield [row[columns] for row in grid[max(top - margin, 0) : bottom + margin]]
    for first, last, start, end in product((top, 0), (bottom, None), (left, 0), (right, None)):
        yield [row[start:end] for row in grid[first:last]]


def _without_lines(grid: Grid) -> Iterator[Grid]:
    rows, columns = len(grid), len(grid[0])
    for start, end in _spans(rows, rows):
        yield grid[:start] + grid[end:]
    for start, end in _spans(columns, columns):
        yield [row[:start] + row[end:] for row in grid]


def _replanted(grid: Grid, cells: Sequence[Cell]) -> Iterator[Grid]:
    """Other shapes in grids of fewer cells: as tight as can be, or as long as this one."""
    rows, columns = len(grid), len(grid[0])
    _, (top, left) = shape_of(cells)
    layouts = [(shape.height, shape.width, shape) for shape in shapes_within(rows + 9, columns + 9)]
    for length in (rows, columns):
        layouts += [(shape.height, length, shape) for shape in shapes_within(3, length)]
        layouts += [(length, shape.width, shape) for shape in shapes_within(length, 3)]
    layouts += [(1, 10, shape) for shape in shapes_within(1, 10)]
    layouts += [(10, 1, shape) for shape in shapes_within(10, 1)]
    for height, width, shape in sorted(layouts, key=lambda layout: layout[0] * layout[1]):
        if height * width >= _area(grid):
            return
        down, right = height - shape.height, width - shape.width
        for corner in ((0, 0), (down, right), (min(top, down), min(left, right))):
            yield planted(height, width, shape.at(*corner))


def _blanked(grid: Grid, cells: Sequence[Cell]) -> Iterator[Grid]:
    """Filler wiped in chunks, the name's letters last."""
    for kept in (cells, cells[: len(WORD)]):
        filler = [
            (row, column)
            for row, line in enumerate(grid)
            for column, letter in enumerate(line)
            if letter != _BLANK and (row, column) not in kept
        ]
        for start, end in chain([(0, len(filler))], _spans(len(filler), 64)):
            yield written(grid, dict.fromkeys(filler[start:end], _BLANK))


def _moved(grid: Grid, cells: Sequence[Cell]) -> Iterator[Grid]:
    """One line fewer, with the path or the filler slid along so that the name still fits."""
    rows, columns = len(grid), len(grid[0])
    shape, (top, left) = shape_of(cells)
    carried = [grid[row][column] for row, column in cells]
    filler = written(grid, dict.fromkeys(cells, _BLANK))
    for (down, right), (height, width) in product(
        product((0, -1, 1), repeat=2), ((rows - 1, columns), (rows, columns - 1), (rows, columns))
    ):
        if 0 <= top + down <= height - shape.height and 0 <= left + right <= width - shape.width:
            letters = dict(zip(shape.at(top + down, left + right), carried, strict=True))
            yield written([row[:width] for row in filler[:height]], letters)


def _simpler_letters(grid: Grid, cells: Sequence[Cell]) -> Iterator[Grid]:
    """Each letter of the filler turned into an earlier one, everywhere at once or in one cell."""
    for old in sorted(set("".join(grid)) - set(WORD)):
        for new in "ABC":
            if new < old:
                yield [row.replace(old, new) for row in grid]
    if _area(grid) <= _SMALL:
        for row, column in product(range(len(grid)), range(len(grid[0]))):
            for new in "ABC":
                if new < grid[row][column] and (row, column) not in cells[: len(WORD)]:
                    yield written(grid, {(row, column): new})


def _with_strays(grid: Grid, cells: Sequence[Cell]) -> Iterator[Grid]:
    """The tightest grids, with one letter of the word or a piece that lies off this path.

    A mistake that needs a near miss rarely survives replanting, since the near miss has to touch
    the new path in the right place. By now the filler is blank but for the letters that matter.
    """
    letters = "".join(written(grid, dict.fromkeys(cells[: len(WORD)], _BLANK)))
    if sum(map(letters.count, WORD)) not in range(1, 2 * len(WORD)):
        return
    pieces = [WORD[start:end] for start in range(5) for end in range(start + 2, 6)]
    pieces = [*WORD, *(piece for piece in pieces if set(piece) <= set(letters))]
    for rows, columns in _TIGHTEST:
        if rows * columns < _area(grid):
            for shape in shapes_within(rows, columns):
                yield from _strewn(shape, pieces)


def _strewn(shape: Shape, pieces: Sequence[str]) -> Iterator[Grid]:
    grid = planted(shape.height, shape.width, shape.cells)
    everywhere = product(range(shape.height), range(shape.width))
    spare = [cell for cell in everywhere if cell not in shape.cells[: len(WORD)]]
    for piece, order in product(pieces, (spare, spare[::-1])):
        for start in range(len(order) - len(piece) + 1):
            yield written(grid, dict(zip(order[start:], piece, strict=False)))
