"""This rewrites an expression in the statement's symbols as one in the format's names."""

from propjudge._formats.language.syntax import (
    Call,
    Constant,
    Expression,
    Index,
    Length,
    Name,
    Total,
    walk,
)
from propjudge._statements import algebra
from propjudge._statements.algebra import ONE, ROW, call
from propjudge._statements.constraints.facts import Context, Span
from propjudge._statements.constraints.values import Use, Value
from propjudge._statements.formula_tree import EACH, NotUnderstood, Run, Symbol, symbols_in

_PLAIN_FUNCTIONS = ("+", "-", "*", "/", "%", "^", "neg", "abs", "sqrt", "min", "max", "gcd")


class Renaming:
    """This renames the sides of one relation, whose subscripts must all mean the same row."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._values = context.values
        self._letters: dict[int, Expression] = {}
        self._numbered: set[Expression] = set()
        self._first = 1
        self.span = Span.LINE

    def all(self, sides: tuple[Expression, ...]) -> list[Expression]:
        for symbol in (symbol for side in sides for symbol in symbols_in(side)):
            if symbol.subscripts and self._values.knows(symbol):
                self._first = self._values.find(symbol).value.first
                break
        renamed = [self.one(side) for side in sides]
        if self._numbered - {self._letters.get(max(self._letters, default=0))}:
            raise NotUnderstood  # The language's `i` counts only the innermost rows.
        return renamed

    def one(self, expression: Expression) -> Expression:
        match expression:
            case Symbol(base, ()) if base in self._context.indices:
                self._numbered.add(expression)
                return algebra.shifted(ROW, self._first - 1)
            case Symbol():
                return self._value(self._values.find(expression))
            case Run():
                return self.one(whole_run(expression, self._context))
            case Total(kind, term):
                return self._total(kind, term)
            case Call("min" | "max" as kind, (term,)):
                return self._total(kind, term)
            case Call("bars" | "len" as function, (inner,)):
                return self._size(function, inner)
            case Call("floor", (inner,)):
                return self.one(inner)
            case Call(function) if function not in (*_PLAIN_FUNCTIONS, "count"):
                raise NotUnderstood
        renamed = algebra.rebuild(expression, self.one)
        is_shifted = self._first != 1 and ROW in walk(renamed)
        return algebra.simplified(renamed) if is_shifted else renamed

    def _size(self, function: str, inner: Expression) -> Expression:
        if isinstance(inner, Run):
            inner = whole_run(inner, self._context)
        if isinstance(inner, Symbol) and self._values.knows(inner):
            use = self._values.find(inner)
            if use.value.is_array and not use.rows and use.value.counts[-1]:
                return use.value.counts[-1]
            if use.value.is_word or function == "len":
                return call("len", self._value(Use(use.value, use.rows)))
        return call("abs", self.one(inner))

    def _total(self, kind: str, term: Expression) -> Expression:
        inner = Renaming(self._context)
        renamed = inner.one(term)
        names = [name for name in algebra.names_in(renamed) if name in self._values.by_name]
        depth = max((len(self._values.by_name[name].counts) for name in names), default=0)
        self.span = Span.INPUT if self._context.over_all_cases or not depth else Span.CASE
        if isinstance(term, Run) and depth == 2 and not self._context.over_all_cases:
            if inner._letters.get(0) == EACH and inner._letters.get(1) != EACH:
                raise NotUnderstood  # The language has no totals down a column.
            self.span = Span.CASE if inner._letters.get(0) == EACH else Span.LINE
        return Total(kind, renamed)

    def _value(self, use: Use) -> Expression:
        renamed: Expression = Name(use.value.name)
        for axis, subscript in enumerate(use.rows):
            if self._values.is_index(subscript):
                self._note_row(axis, subscript)
            elif axis + 1 == len(use.value.counts):
                renamed = Index(renamed, self._position(subscript, use.value))
            else:
                raise NotUnderstood
        if use.character is None or (
            self._values.is_index(use.character) and not use.value.is_word
        ):
            return renamed
        if any(map(self._values.is_index, symbols_in(use.character))):
            raise NotUnderstood
        return call("char", renamed, self._position(use.character, use.value))

    def _position(self, subscript: Expression, value: Value) -> Expression:
        return algebra.simplified(call("+", self.one(subscript), Constant(1 - value.first)))

    def _note_row(self, axis: int, letter: Expression) -> None:
        """Refuse `a_i < b_j` and `a_{i,i}`, which are not about each row in turn."""
        is_elsewhere = any(
            other != axis and letter == seen != EACH for other, seen in self._letters.items()
        )
        if self._letters.setdefault(axis, letter) != letter or is_elsewhere:
            raise NotUnderstood


def whole_run(run: Run, context: Context) -> Expression:
    """Give the term of a run such as `a_1, …, a_n`, which must leave out no row."""
    for symbol in symbols_in(run.term):
        if EACH in symbol.subscripts:
            use = context.values.find(symbol)
            count = use.value.counts[use.rows.index(EACH)] if EACH in use.rows else None
            if count is None or ROW.name in algebra.names_in(count):
                return run.term
            written = Renaming(context).one(algebra.extent(run.first, run.last))
            if algebra.difference(written, count) == 0:
                return run.term
    raise NotUnderstood


def whole_value(expression: Expression, context: Context) -> Use:
    """Find the value of which the expression means every row, or every character."""
    symbol = whole_run(expression, context) if isinstance(expression, Run) else expression
    if not isinstance(symbol, Symbol):
        raise NotUnderstood
    use = context.values.find(symbol)
    subscripts = [*use.rows, *filter(None, [use.character])]
    letters = [subscript for subscript in subscripts if subscript != EACH]
    if not all(map(context.values.is_index, subscripts)) or len(set(letters)) < len(letters):
        raise NotUnderstood
    return use


def gathered(items: tuple[Expression, ...], context: Context) -> tuple[Expression, ...]:
    """Write `a_1, a_2, a_3` as `a_i`, if those are all that `a` has."""
    first = items[0] if items else None
    if not (items[1:] and isinstance(first, Symbol) and first.subscripts):
        return items
    start = algebra.integer(first.subscripts[-1])
    if (
        start is None
        or context.values.family(Symbol(first.base))
        or not context.values.knows(first)
    ):
        return items
    use = context.values.find(first)
    lengths = [rule.low for rule in use.value.line.rules if isinstance(rule, Length)]
    size = algebra.integer(
        next(filter(None, [*(lengths if use.character else use.value.counts[-1:]), ONE]))
    )
    rows = first.subscripts[:-1]
    listed = tuple(Symbol(first.base, (*rows, Constant(start + at))) for at in range(len(items)))
    is_all = items == listed and size == len(items)
    return (Symbol(first.base, (*rows, EACH)),) if is_all else items


def members(expressions: tuple[Expression, ...], context: Context) -> list[tuple[Expression, ...]]:
    """Write the expressions once for each of the values `x_1, x_2` that a symbol `x_i` covers."""
    families = (context.values.family(s) for each in expressions for s in symbols_in(each))
    labels = next(filter(None, families), None)
    if labels is None:
        return [expressions]

    def labelled(expression: Expression, label: str) -> Expression:
        if isinstance(expression, Run):
            return labelled(expression.term, label)
        if isinstance(expression, Symbol) and context.values.family(expression):
            kept = expression.subscripts[: -1 - label.count("_")]
            return Symbol(expression.base, (*kept, Symbol(label)))
        if isinstance(expression, Total):
            raise NotUnderstood
        return algebra.rebuild(expression, lambda part: labelled(part, label))

    return [tuple(labelled(each, label) for each in expressions) for label in labels]
