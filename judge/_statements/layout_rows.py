"""This reads the lines of a layout block, and folds what its dots stand for into runs."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from propjudge._statements.formula_tokens import DOTS, closing, tokenize

_T = TypeVar("_T")
_SHORTEST_RUN = 3
"""Without dots, `x_1 x_2` are two values, and `x_1 x_2 x_3` is an array."""
_MAX_PERIOD = 8
_STANDS_FOR_LINES = re.compile(
    r"(?:(?:test ?)?case|test|query|op|operation|event|action|description of \w+)", re.IGNORECASE
)
_WORD_OF_CHARACTERS = re.compile(r"_(?:\{[^{} ]{1,20}\}|\w)(?:\$\$)?(?:[A-Za-z]|\\[lc]?dots|\.\.)")


@dataclass(frozen=True)
class Cell:
    """This is a symbol of the layout, or a fixed token. Each subscript is a run of tokens."""

    base: str
    subscripts: tuple[tuple[str, ...], ...] = ()
    fixed: bool = False


@dataclass(frozen=True)
class Row:
    cells: tuple[Cell | None, ...]
    """`None` stands for dots."""
    unspaced: bool = False
    """If so, its symbols touch, as the characters of a word do."""

    @property
    def stands_for_lines(self) -> bool:
        """Tell whether it is a name such as `query_1`, for lines that are described elsewhere."""
        cell = self.cells[0]
        return len(self.cells) == 1 and bool(cell and _STANDS_FOR_LINES.fullmatch(cell.base))


@dataclass(frozen=True)
class Fold(Generic[_T]):
    """These are the first and the last round of something that repeats."""

    first: tuple["_T | Fold[_T]", ...]
    last: tuple["_T | Fold[_T]", ...]


def read_row(line: str) -> Row | None:
    """Read a line of the block. One that has nothing but dots gives `None`."""
    tokens = tokenize(line.replace("$", " "))
    if all(token in (DOTS, ":", ".", "*", "{", "}") for token in tokens):
        return None
    words = [token for token in tokens if token not in ("{", "}", "_")]
    for size in (3, 2, 1):
        if words[size:] and _STANDS_FOR_LINES.fullmatch(base := " ".join(words[:size])):
            return Row((Cell(base.lower(), (tuple(words[size:]),)),))
    cells: list[Cell | None] = []
    at = 0
    while at < len(tokens):
        token, last = tokens[at], cells[-1] if cells else None
        if last and token in ("_", "["):
            start = at + (token == "_")
            end = closing(tokens, start)
            inside = tokens[start + 1 : end] if end > start else tokens[start : end + 1]
            cells[-1] = replace(last, subscripts=last.subscripts + _split(inside))
            at = end
        elif token == DOTS:
            cells += [None] if last else []
        elif token not in ("{", "}", ","):
            cells.append(Cell(token.strip("`"), fixed=not token[0].isalpha()))
        at += 1
    unspaced = bool(_WORD_OF_CHARACTERS.search(line.replace(", ", ",")))
    return Row(tuple(cells), unspaced) if cells else None


def _split(tokens: list[str]) -> tuple[tuple[str, ...], ...]:
    parts: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token in "({") - (token in ")}")
        if token == "," and depth == 0:
            parts.append([])
        else:
            parts[-1].append(token)
    return tuple(tuple(part) for part in parts if part)


def with_commas(rows: Sequence[Row | None]) -> list[Row | None]:
    """Read `a_{HW}` as `a_{H,W}`, for a symbol that starts as `a_{11}`."""
    starts: dict[str, Cell] = {}
    for row in filter(None, rows):
        for cell in filter(None, row.cells):
            starts.setdefault(cell.base, cell)
    pairs = (("11",), ("00",), ("12",), ("1", "1"))
    doubled = {base for base, cell in starts.items() if cell.subscripts in [(p,) for p in pairs]}

    def parted(cell: Cell | None) -> Cell | None:
        if cell is None or cell.base not in doubled or len(cell.subscripts) != 1:
            return cell
        head, *rest = cell.subscripts[0]
        column = (*filter(None, [head[1:]]), *rest)
        return replace(cell, subscripts=((head[0],), column)) if column else cell

    return [row and replace(row, cells=tuple(map(parted, row.cells))) for row in rows]


def fold_cells(row: Row) -> list[Cell | Fold[Cell]]:
    return _fold(
        row.cells, lambda cell: (cell.base, len(cell.subscripts)) if cell.subscripts else None
    )


def fold_rows(rows: Sequence[Row | None]) -> list[Row | Fold[Row]]:
    def shape(row: Row) -> Hashable:
        cells = list(filter(None, row.cells))
        numbered = any(cell.subscripts for cell in cells)
        return tuple(dict.fromkeys(cell.base for cell in cells)) if numbered else None

    return _fold(rows, shape, lambda row: 2 if len(row.cells) > 2 and _has_run(row) else 3)


def _has_run(row: Row) -> bool:
    return any(isinstance(part, Fold) for part in fold_cells(row))


def _fold(
    items: Sequence[_T | None],
    shape: Callable[[_T], Hashable],
    shortest: Callable[[_T], int] = lambda _: _SHORTEST_RUN,
) -> list[_T | Fold[_T]]:
    """Fold each stretch in which the same shapes come round. A shape of `None` never does."""

    def key(part: _T | Fold[_T] | None) -> Hashable:
        if isinstance(part, Fold):
            return ("fold", *map(key, part.first))
        return None if part is None else shape(part)

    parts: list[_T | Fold[_T] | None] = [
        item for at, item in enumerate(items) if item is not None or (at and items[at - 1])
    ]
    # Dots come first, from the inside out. What is then left repeats without any.
    for period, dotted in [*((size, True) for size in range(1, _MAX_PERIOD)), (1, False)]:
        keys, start = list(map(key, parts)), 0
        while start < len(parts):
            end = _end_of_rounds(keys, parts, start, period)
            stretch = [part for part in parts[start:end] if part is not None]
            if dotted:
                folds = len(stretch) < end - start
            else:
                plain = [part for part in stretch if not isinstance(part, Fold)]
                folds = bool(plain) and len(plain) >= shortest(plain[0])
            if folds:
                parts[start:end] = [Fold(tuple(stretch[:period]), tuple(stretch[-period:]))]
                keys[start:end] = [key(parts[start])]
            start += 1
    return [part for part in parts if part is not None]


def _end_of_rounds(keys: list[Hashable], parts: Sequence[object], start: int, period: int) -> int:
    pattern, end = keys[start : start + period], start + period
    if None in pattern:
        return start
    while end < len(keys):
        following = end + (parts[end] is None)
        if keys[following : following + period] != pattern:
            break
        end = following + period
    return min(end, len(keys))
