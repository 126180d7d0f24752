"""Generators for `hotel`.

Each family paints a filler around a planted path. Any other path that the filler happens to
spell then loses one letter, which leaves a near miss, so every grid is valid without retrying.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from string import ascii_uppercase

from propjudge._inputs.source import Source
from propjudge.generators.hotel_grid import (
    MAX_SIDE,
    OTHER_LETTERS,
    STEPS,
    WORD,
    Cell,
    find_paths,
    grid_text,
    planted,
    shapes_within,
)

_SMALLEST_SIDE = 4  # Of 3×4; no shape fits in 3×3.
_DIAGONALS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_JUMPS = ((0, 2), (2, 0), (0, -2), (-2, 0))
_MISSPELLINGS = ("HOTLE", "HTOEL", "HOETL", "OHTEL", "HOOTEL", "HOTTEL", "HOTEEL", "HOEL", "HTEL")


@dataclass(frozen=True)
class Layout:
    """A grid's sides, and the nine cells of its path and name."""

    rows: int
    columns: int
    cells: Sequence[Cell]

    @property
    def area(self) -> int:
        return self.rows * self.columns


Filler = Callable[[Source, Layout], list[str]]
"""Gives a letter for every cell, in reading order."""
Move = Callable[[Source, Layout, Cell], Cell]


def generate(filler: Filler, source: Source, size: int) -> str:
    layout = _layout(source, max(size, _SMALLEST_SIDE))
    letters = filler(source, layout)
    path = list(layout.cells[: len(WORD)])
    for (row, column), letter in zip(path, WORD, strict=True):
        letters[row * layout.columns + column] = letter
    broken: set[Cell] = set()
    for other in find_paths(_rows(letters, layout)):
        if other != path and broken.isdisjoint(other):
            row, column = source.choice([cell for cell in other if cell not in path])
            letters[row * layout.columns + column] = source.choice(OTHER_LETTERS)
            broken.add((row, column))
    return grid_text(_rows(letters, layout))


def _rows(letters: list[str], layout: Layout) -> list[str]:
    text = "".join(letters)
    return [text[start : start + layout.columns] for start in range(0, len(text), layout.columns)]


def _layout(source: Source, size: int) -> Layout:
    rows, columns = _sides(source, size)
    if source.chance(0.5):
        rows, columns = columns, rows
    shape = source.choice(shapes_within(rows, columns))
    top, left = _offset(source, rows - shape.height), _offset(source, columns - shape.width)
    return Layout(rows, columns, shape.at(top, left))


def _sides(source: Source, size: int) -> tuple[int, int]:
    thinnest = 1 if size >= 9 else 2 if size >= 5 else 3
    style = source.choice(("thinnest", "thin", "any", "any", "square"))
    if size <= 12 and source.chance(0.2):
        shape = source.choice(shapes_within(size, size))
        return shape.height, shape.width
    if style == "thinnest":
        return thinnest, size
    if style == "square":
        return size, size
    return source.integer(thinnest, 4 if style == "thin" else size), size


def _offset(source: Source, slack: int) -> int:
    """Where the shape starts along one side: against either border as often as anywhere else."""
    return source.choice((0, slack, source.integer(0, slack), source.integer(0, slack)))


def _scatter(source: Source, layout: Layout, alphabet: str) -> list[str]:
    return [alphabet[i] for i in source.integers(layout.area, 0, len(alphabet) - 1)]


def _uniform(source: Source, layout: Layout) -> list[str]:
    return _scatter(source, layout, ascii_uppercase)


def _flat(source: Source, layout: Layout) -> list[str]:
    """One letter everywhere, often the word's own, but for the name."""
    letters = [source.choice(source.choice((ascii_uppercase, WORD)))] * layout.area
    for row, column in layout.cells[len(WORD) :]:
        letters[row * layout.columns + column] = source.choice(ascii_uppercase)
    return letters


def _dense(source: Source, layout: Layout) -> list[str]:
    """Only the word's letters, in uneven shares."""
    extra = "".join(WORD[i] for i in source.integers(source.integer(0, 5), 0, len(WORD) - 1))
    return _scatter(source, layout, WORD + extra)


def _lattice(source: Source, layout: Layout) -> list[str]:
    """A chessboard on which nearly every step continues the word, but for one missing letter."""
    missing = source.choice("LLLHHOTE")
    colours = [letters.replace(missing, "") * 6 for letters in ("HTL", "OE")]
    parity = sum(layout.cells[0])
    choices = iter(source.integers(layout.area, 0, 5))
    return [
        colours[(row + column + parity) % 2][next(choices)]
        for row in range(layout.rows)
        for column in range(layout.columns)
    ]


def _dead_ends(source: Source, layout: Layout) -> list[str]:
    """Beginnings and endings of the word, of every length."""
    return _decoys(source, layout, (WORD[:2], WORD[:3], WORD[:4], WORD[1:], WORD[2:], WORD), _step)


def _misspelt(source: Source, layout: Layout) -> list[str]:
    return _decoys(source, layout, _MISSPELLINGS, _step)


def _skewed(source: Source, layout: Layout) -> list[str]:
    """Paths that would exist if diagonal steps or jumps counted."""
    steps = source.choice((_DIAGONALS + STEPS, _DIAGONALS + STEPS, _DIAGONALS, _JUMPS + STEPS))
    return _decoys(source, layout, (WORD,), partial(_step, steps=steps))


def _wrapped(source: Source, layout: Layout) -> list[str]:
    """Paths that would exist if opposite edges met, or if each row ran on into the next."""
    return _decoys(source, layout, (WORD,), source.choice((_step_on_torus, _step_on_tape)), True)


def _decoys(
    source: Source, layout: Layout, words: Sequence[str], move: Move, on_border: bool = False
) -> list[str]:
    """Words written along random walks: some alone, some forking from or joining the real path."""
    letters = _scatter(source, layout, OTHER_LETTERS)
    path = layout.cells[: len(WORD)]
    taken = set(path)
    for _ in range(source.integer(1, 2 + layout.area // 12)):
        word = source.choice(words)
        anchor = source.integer(0, len(word) - 1)
        start = path[WORD.index(word[anchor])]
        if source.chance(1 - 20 / (20 + layout.area)):
            start = _any_cell(source, layout, on_border)
        walk = [(start, word[anchor])]
        for part in (word[anchor + 1 :], word[:anchor][::-1]):
            cell = start
            for letter in part:
                cell = _next_cell(source, layout, move, cell, letter, taken)
                walk.append((cell, letter))
        for cell, letter in walk:
            if cell not in taken:
                letters[cell[0] * layout.columns + cell[1]] = letter
                taken.add(cell)
    return letters


def _next_cell(
    source: Source, layout: Layout, move: Move, cell: Cell, letter: str, taken: set[Cell]
) -> Cell:
    """A move to a cell that can hold `letter`, or `cell` itself if a few tries find none."""
    for _ in range(4):
        row, column = target = move(source, layout, cell)
        inside = 0 <= row < layout.rows and 0 <= column < layout.columns
        if inside and (target not in taken or target == layout.cells[WORD.index(letter)]):
            return target
    return cell


def _any_cell(source: Source, layout: Layout, on_border: bool) -> Cell:
    if on_border:
        return _offset(source, layout.rows - 1), _offset(source, layout.columns - 1)
    return source.integer(0, layout.rows - 1), source.integer(0, layout.columns - 1)


def _step(source: Source, layout: Layout, cell: Cell, steps: Sequence[Cell] = STEPS) -> Cell:
    down, right = source.choice(steps)
    return cell[0] + down, cell[1] + right


def _step_on_torus(source: Source, layout: Layout, cell: Cell) -> Cell:
    row, column = _step(source, layout, cell)
    return row % layout.rows, column % layout.columns


def _step_on_tape(source: Source, layout: Layout, cell: Cell) -> Cell:
    row, column = _step(source, layout, cell)
    return divmod(row * layout.columns + column, layout.columns)


FAMILIES: dict[str, Callable[[Source, int], str]] = {
    "uniform": partial(generate, _uniform),
    "flat": partial(generate, _flat),
    "dense": partial(generate, _dense),
    "lattice": partial(generate, _lattice),
    "dead_ends": partial(generate, _dead_ends),
    "misspelt": partial(generate, _misspelt),
    "skewed": partial(generate, _skewed),
    "wrapped": partial(generate, _wrapped),
}


def _edge_case(rows: int, columns: int, start: Cell, moves: str) -> str:
    path = [start]
    for move in moves:
        down, right = STEPS["RDLU".index(move)]
        path.append((path[-1][0] + down, path[-1][1] + right))
    return grid_text(planted(rows, columns, path))


_LAST = MAX_SIDE - 1
EDGE_CASES = (
    _edge_case(1, 9, (0, 0), "RRRR"),
    _edge_case(1, 9, (0, 8), "LLLL"),
    _edge_case(9, 1, (0, 0), "DDDD"),
    _edge_case(9, 1, (8, 0), "UUUU"),
    _edge_case(2, 5, (0, 0), "RDRU"),
    _edge_case(5, 2, (4, 1), "ULUR"),
    _edge_case(3, 4, (0, 0), "RRDL"),  # The name crosses the path.
    _edge_case(1, MAX_SIDE, (0, _LAST - 8), "RRRR"),
    _edge_case(MAX_SIDE, 1, (_LAST, 0), "UUUU"),
    _edge_case(MAX_SIDE, MAX_SIDE, (_LAST - 4, _LAST - 4), "RDRD"),
    _edge_case(MAX_SIDE, MAX_SIDE, (_LAST, _LAST), "ULLU"),
)
