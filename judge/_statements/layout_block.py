"""This reads a layout that is drawn as a block of symbols, as AtCoder's are."""

import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence
from functools import reduce

from propjudge._formats.language import syntax
from propjudge._formats.language.scanner import RESERVED
from propjudge._formats.language.syntax import Block, Constant, Expression, Name, Node
from propjudge._statements import algebra
from propjudge._statements.algebra import ONE, ROW, call
from propjudge._statements.draft import Draft, Sentence
from propjudge._statements.formula_tree import NotUnderstood, Symbol
from propjudge._statements.formulas import parse_formula
from propjudge._statements.layout_queries import forms_in_story
from propjudge._statements.layout_rows import (
    Cell,
    Fold,
    Row,
    fold_cells,
    fold_rows,
    read_row,
    with_commas,
)
from propjudge._statements.prose.clauses import split_sentences
from propjudge._statements.statement import Statement

_MAX_LINES = 100
_MAX_LINE = 500
_MAX_READINGS = 8
_INDICES = (("i",), ("j",), ("k",), ("q",), ("t",))
_Rows = list[Row | None]


def read_block(statement: Statement) -> Iterator[Draft]:
    """Give the readings of the input section's layout block, the likeliest first."""
    lines = statement.input.splitlines()
    blocks = [
        with_commas([read_row(line[1:_MAX_LINE]) for line in group if line[1:].strip()])
        for drawn, group in itertools.groupby(lines[:_MAX_LINES], lambda line: line[:1] == ">")
        if drawn
    ]
    blocks = [block for block in blocks if any(block)]
    if not blocks:
        return
    prose = "\n".join(line for line in lines if line[:1] != ">")
    sentences = tuple(map(Sentence, split_sentences(prose)))
    has_cases = bool(re.search(r"test ?cases", statement.story + prose, re.IGNORECASE))
    for main, parts in itertools.islice(_arrangements(blocks, statement), _MAX_READINGS):
        seen = set()
        for words in ("unspaced", "none", "in rows", "all"):
            with contextlib.suppress(NotUnderstood):
                builder = _Builder(parts, words, has_cases)
                block = builder.block(fold_rows(main))
                if block not in seen:
                    seen.add(block)
                    yield Draft(block, builder.symbols, sentences, builder.first)


def _arrangements(blocks: list[_Rows], statement: Statement) -> Iterator[tuple[_Rows, list[_Rows]]]:
    """Give the main block, with the forms that a row such as `query_1` may take."""
    main, *others = blocks
    if any(row and row.stands_for_lines for row in main):
        if others:
            yield main, _options([row for block in others for row in block])
            yield main, others[:1]
        for forms in forms_in_story(statement):
            yield main, [[row] for row in forms]
        return
    if others and main[0] and main[0].cells[-1]:
        # The block only gives a count, and the text says that so many cases or queries follow.
        kind = "case" if len(main) == len(main[0].cells) == 1 else "query"
        first, last = (Row((Cell(kind, ((end,),)),)) for end in ("1", main[0].cells[-1].base))
        yield [*main, first, None, last], _options([row for block in others for row in block])
        yield [row for block in blocks for row in block], []
    yield main, []


def _options(rows: _Rows) -> list[_Rows]:
    """Start an option at each row whose first token is fixed."""
    options: list[_Rows] = []
    for row in rows:
        if not options or (row and row.cells[0] and row.cells[0].fixed):
            options.append([])
        options[-1].append(row)
    return options


class _Builder:
    def __init__(self, forms: list[_Rows], words: str, has_cases: bool) -> None:
        self._forms = forms
        self._words = words
        """This says which arrays are taken for the characters of a word."""
        self._has_cases = has_cases
        self._taken: set[str] = set()
        self._in_form = False
        self.symbols: dict[str, str] = {}
        self.first: dict[str, int] = {}

    def block(
        self, parts: Sequence[Row | Fold[Row]], lasts: Sequence[Row | Fold[Row]] = ()
    ) -> Block:
        """Build the nodes. Within a repeat, `lasts` are the same parts in its last round."""
        nodes: list[Node] = []
        for part, last in itertools.zip_longest(parts, lasts):
            if isinstance(part, Fold):
                nodes.append(self._repeat(part, last if isinstance(last, Fold) else None))
            elif part.stands_for_lines and lasts:
                nodes += self._form()
            else:
                nodes.append(self._line(part, last if isinstance(last, Row) else None))
        return tuple(nodes)

    def _repeat(self, fold: Fold[Row], outer: Fold[Row] | None) -> syntax.Repeat:
        top, bottom = _top_row(fold.first), _top_row(fold.last)
        first, last = (next(c for c in row.cells if c and c.subscripts) for row in (top, bottom))
        ends = _differences(first, last)
        if any(isinstance(part, Fold) and part.first[0] == first for part in fold_cells(top)):
            ends = ends[:1] if len(first.subscripts) == 2 else ends
        elif (
            len(ends) == len(first.subscripts) == 2 and top.cells != (first,) and None in top.cells
        ):
            ends = ends[:1]
        if None in bottom.cells and None not in top.cells:
            ends = ends[:1]
        extents = [algebra.extent(self._read(low), self._read(high)) for low, high in ends]
        if not extents:
            raise NotUnderstood
        before = set(self._taken)
        body = self.block(fold.first, fold.last)
        start = algebra.integer(self._read(ends[0][0]))
        if start not in (None, 1) and not top.stands_for_lines:
            self.first.update(dict.fromkeys(self._taken - before, start or 0))
        is_case = top.stands_for_lines and ("case" in first.base or first.base == "test")
        cases = len(before) == 1 and outer is None and (is_case or self._has_cases)
        return syntax.Repeat(reduce(lambda a, b: call("*", a, b), extents), body, cases)

    def _form(self) -> Block:
        if not self._forms or self._in_form:
            raise NotUnderstood
        self._in_form = True
        outside, inside, options = set(self._taken), set(), []
        for form in self._forms:
            self._taken = set(outside)  # Options may share their names.
            options.append(self.block(fold_rows(form)))
            inside |= self._taken
        self._taken, self._in_form = inside, False
        if not all(options):
            raise NotUnderstood
        return options[0] if len(options) == 1 else (syntax.OneOf(tuple(options)),)

    def _line(self, row: Row, last: Row | None) -> syntax.Line:
        parts, last_parts = fold_cells(row), fold_cells(last) if last else []
        last_fold = next((part for part in last_parts if isinstance(part, Fold)), None)
        if last_fold and not any(isinstance(part, Fold) for part in parts):
            # The first row of a triangle is too short to have dots.
            size = len(last_fold.first)
            parts[-size:] = [Fold(tuple(parts[-size:]), tuple(parts[-size:]))]
        items: list[syntax.Item] = []
        rules: list[syntax.Rule] = []
        for part in parts:
            if isinstance(part, Cell) and part.fixed:
                items.append(Constant(int(part.base) if part.base.isdecimal() else part.base))
            elif isinstance(part, Cell):
                items.append(Name(self._declare(self._key(part, row, last))))
            else:
                count, start = self._width(part, last)
                names = tuple(self._declare(cell.base) for cell in _cells(part.first))
                if start not in (None, 1) and last is None:
                    self.first.update(dict.fromkeys(names, start or 0))
                is_word = {"unspaced": row.unspaced, "in rows": bool(last), "all": True}
                if len(names) == 1 and is_word.get(self._words):
                    items.append(Name(names[0]))
                    rules += [syntax.Length(names, count, count)] if count else []
                else:
                    items.append(syntax.Array(names, count))
        return syntax.Line(tuple(items), tuple(rules))

    def _key(self, cell: Cell, row: Row, last: Row | None) -> str:
        """Keep the subscripts that are part of a name, and drop those that number its rows."""
        kept = [part for part in cell.subscripts if not (self._in_form and part in _INDICES)]
        if last is not None:
            is_shared = sum(bool(other and other.base == cell.base) for other in row.cells) > 1
            twins = [c for c in filter(None, last.cells) if c.base == cell.base]
            axes = range(min(len(twin.subscripts) for twin in [cell, *twins]))
            varied = [axis for axis in axes if len({twin.subscripts[axis] for twin in twins}) > 1]
            kept = [cell.subscripts[axis] for axis in varied] if is_shared else []
        return "_".join([cell.base, *("".join(part) for part in kept)])

    def _width(self, fold: Fold[Cell], last: Row | None) -> tuple[Expression | None, int | None]:
        """Give the length of an array, and its first subscript."""
        first, final = _cells(fold.first)[0], _cells(fold.last)[0]
        low, high = (_differences(first, final) or [(first.subscripts[-1],) * 2])[-1]
        start = algebra.integer(self._read(low))
        if high[0] == "|":
            return None, start
        count = algebra.extent(self._read(low), self._read(high))
        bottom = [
            cell for cell in filter(None, last.cells if last else ()) if cell.base == first.base
        ]
        if bottom and all(len(cell.subscripts) == 2 for cell in (first, *bottom)):
            ends = (self._read(cell.subscripts[-1]) for cell in (bottom[0], bottom[-1]))
            growth = call("-", algebra.extent(*ends), count)
            steps = call("-", self._read(bottom[0].subscripts[0]), self._read(first.subscripts[0]))
            for sign, signed in (("+", steps), ("-", call("neg", steps))):
                if algebra.difference(growth, signed) == 0:
                    count = algebra.simplified(call(sign, count, call("-", ROW, ONE)))
        return count, start

    def _declare(self, key: str) -> str:
        name = re.sub(r"\W", "", key.replace("'", "_"))
        while name in self._taken or name in RESERVED:
            name += "_"
        self._taken.add(name)
        self.symbols.setdefault(key, name)
        return name

    def _read(self, tokens: tuple[str, ...]) -> Expression:
        match parse_formula(list(tokens), {key.split("_")[0] for key in self.symbols}):
            case [chain] if len(chain.groups) == len(chain.groups[0]) == 1:
                return self._named(chain.groups[0][0])
        raise NotUnderstood

    def _named(self, expression: Expression) -> Expression:
        if not isinstance(expression, Symbol):
            match expression:
                case syntax.Call("bars", (inner,)):
                    return call("len", self._named(inner))
                case syntax.Call("*", (syntax.Call("/", (top, bottom)), factor)):
                    return self._named(call("/", call("*", top, factor), bottom))
            return algebra.rebuild(expression, self._named)
        labels = (
            getattr(s, "base", None) or str(algebra.integer(s)) for s in expression.subscripts
        )
        for key in (
            "_".join([expression.base, *labels]),
            expression.base,
            expression.base.swapcase(),
        ):
            if key in self.symbols:
                return Name(self.symbols[key])
        raise NotUnderstood


def _top_row(parts: Sequence[Row | Fold[Row]]) -> Row:
    return _top_row(parts[0].first) if isinstance(parts[0], Fold) else parts[0]


def _cells(parts: Sequence[Cell | Fold[Cell]]) -> list[Cell]:
    cells = [part for part in parts if isinstance(part, Cell) and part.subscripts]
    if len(cells) < len(parts):
        raise NotUnderstood
    return cells


def _differences(first: Cell, last: Cell) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    pairs = zip(first.subscripts, last.subscripts, strict=False)
    return [(low, high) for low, high in pairs if low != high]
