"""This knows the values of a draft, and which of them a statement's symbol stands for."""

import copy
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Block, Constant, Expression
from propjudge._statements.draft import Draft
from propjudge._statements.formula_tree import EACH, NotUnderstood, Symbol

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(\.[0-9]+)?")
_INDICES = ("i", "j", EACH.base)


@dataclass(frozen=True)
class Value:
    name: str
    line: syntax.Line
    counts: tuple[Expression | None, ...]
    """These count its rows, and then its columns. Test cases are not rows."""
    in_cases: bool
    in_option: bool
    first: int
    tokens: Sequence[str]
    """These are what it is in the samples."""
    is_word: bool

    @property
    def is_array(self) -> bool:
        return syntax.Name(self.name) not in self.line.items

    @property
    def is_decimal(self) -> bool:
        return not self.is_word and any("." in token for token in self.tokens)


@dataclass(frozen=True)
class Use:
    """A symbol names a value, picks among its rows, and perhaps picks a character of it."""

    value: Value
    rows: tuple[Expression, ...]
    character: Expression | None = None


class Values:
    def __init__(
        self, draft: Draft, tokens: Mapping[str, list[str]], words: frozenset[str]
    ) -> None:
        self.block = draft.block
        self.by_name: dict[str, Value] = {}
        for line, counts, in_cases, in_option in _lines(draft.block, (), False, False):
            for item in line.items:
                own = (item.count,) if isinstance(item, syntax.Array) else ()
                for name in syntax.Line((item,)).names:
                    seen = tokens.get(name, [])
                    is_word = name in words or not all(map(_NUMBER.fullmatch, seen))
                    first = draft.first.get(name, 1)
                    value = Value(
                        name, line, counts + own, in_cases, in_option, first, seen, is_word
                    )
                    self.by_name.setdefault(name, value)
        self._names = {name: name for name in self.by_name}
        self._names |= {key: name for key, name in draft.symbols.items() if name in self.by_name}
        self.bases = frozenset(key.split("_")[0] for key in self._names)

    def renamed(self, symbols: Mapping[str, str]) -> "Values":
        """Give the same values, for a sentence in which these symbols have other meanings."""
        values = copy.copy(self)
        values._names = self._names | {key: n for key, n in symbols.items() if n in self.by_name}
        return values

    def __iter__(self) -> Iterator[Value]:
        return iter(self.by_name.values())

    def is_index(self, expression: Expression) -> bool:
        """Tell whether a subscript stands for any row, as `i` does."""
        if not isinstance(expression, Symbol) or expression.subscripts:
            return False
        base = expression.base
        return base in _INDICES or (len(base) == 1 and base.islower() and base not in self._names)

    def knows(self, symbol: Symbol) -> bool:
        return symbol.base in self.bases

    def find(self, symbol: Symbol) -> Use:
        labels = [_label(subscript) for subscript in symbol.subscripts]
        for cut in range(len(labels) + 1):
            for label in ("_".join(labels[cut:]), "".join(labels[cut:])):
                if name := self._names.get(f"{symbol.base}_{label}" if label else symbol.base):
                    return self._use(self.by_name[name], symbol.subscripts[:cut])
        raise NotUnderstood

    def family(self, symbol: Symbol) -> list[str]:
        """Give the labels of values such as `x_1` and `x_2`, if the symbol stands for each."""
        if symbol.base in self._names or not all(map(self.is_index, symbol.subscripts[-1:])):
            return []
        prefix = f"{symbol.base}_"
        labels = [key.removeprefix(prefix) for key in self._names if key.startswith(prefix)]
        return [] if set(map(_label, symbol.subscripts)) & set(labels) else labels

    def _use(self, value: Value, subscripts: tuple[Expression, ...]) -> Use:
        depth = len(value.counts)
        if len(subscripts) == 1 and (depth + value.is_word) >= 2:
            subscripts = _unglued(subscripts[0], depth)
        if len(subscripts) <= depth:
            return Use(value, subscripts)
        if len(subscripts) > depth + 1:
            raise NotUnderstood
        is_whole = value.in_cases and not depth and self.is_index(subscripts[-1])
        if is_whole and not value.is_word:  # The subscript numbers the test cases.
            return Use(value, ())
        return Use(value, subscripts[:-1], subscripts[-1])


def _label(subscript: Expression) -> str:
    match subscript:
        case Symbol(base, ()):
            return base
        case Constant(value):
            return str(value)
        case syntax.Call("*", (left, right)):
            return _label(left) + _label(right)
    return "?"


def _unglued(subscript: Expression, depth: int) -> tuple[Expression, ...]:
    """Read `a_{ij}` and `a_{11}` as two subscripts, where the value takes two."""
    match subscript:
        case syntax.Call("*", (row, column)) if depth == 2 or not isinstance(row, Constant):
            return row, column
        case Constant(11):
            return Constant(1), Constant(1)
    return (subscript,)


def _lines(
    block: Block, counts: tuple[Expression | None, ...], in_cases: bool, in_option: bool
) -> Iterator[tuple[syntax.Line, tuple[Expression | None, ...], bool, bool]]:
    for node in block:
        if isinstance(node, syntax.Line):
            yield node, counts, in_cases, in_option
        elif isinstance(node, syntax.Repeat):
            inner = counts if node.cases else (*counts, node.count)
            yield from _lines(node.body, inner, in_cases or node.cases, in_option)
        elif isinstance(node, syntax.If):
            yield from _lines(node.body, counts, in_cases, in_option)
        elif isinstance(node, syntax.OneOf):
            for option in node.options:
                yield from _lines(option, counts, in_cases, True)
