"""This module ties the names in an expression to fields, and finds the rows that it is about."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from itertools import takewhile

from propjudge._formats.language import syntax
from propjudge._formats.language.printer import expression_text
from propjudge._formats.language.syntax import (
    Call,
    Comparison,
    Constant,
    Expression,
    FormatError,
    Index,
)
from propjudge._formats.operators import OPERATORS, UNDEFINED, safely
from propjudge._formats.schema import Aggregate, Field, Kind, RowNumber, Table, Test, fields_in

_ROW = syntax.Name("i")
_WORD_ARGUMENTS = {"len": (True,), "count": (True, True), "char": (True, False)}


def call(function: str, *arguments: Expression) -> Expression:
    """Apply a function, working it out at once if its arguments are constants."""
    values = [argument.value for argument in arguments if isinstance(argument, Constant)]
    if len(values) == len(arguments):
        value = safely(OPERATORS[function], *values)
        if value is not UNDEFINED and not isinstance(value, float):
            return Constant(value)
    return Call(function, arguments)


@dataclass(frozen=True)
class Scope:
    """This is where a rule is written, and what its names mean there."""

    fields: Mapping[str, Field]
    block: Table
    row: Table | None = None
    """`i` counts the rows of this table."""

    def field(self, name: str) -> Field:
        if name not in self.fields:
            raise FormatError(f"no value is called `{name}` here")
        return self.fields[name]

    def span(self, table: Table, what: str) -> Table:
        """Find the table for each row of which a total or a structure spans the rows of `table`."""
        around = list(table.lineage())[1:]
        while around and _is_single(table):  # An option or an `if` has one row at most.
            table, around = around[0], around[1:]
        within = next((outer for outer in around if outer.encloses(self.block)), None)
        if within is None:
            raise FormatError(f"`{what}` needs the values of an array or a repeat")
        return within

    def resolve(self, expression: Expression) -> Expression:
        """Resolve an expression in which `i` counts the innermost rows that it names."""
        if _ROW.name in self.fields or _ROW not in _outside_totals(expression):
            return self._resolve(expression)
        names = (e.name for e in _outside_totals(expression) if isinstance(e, syntax.Name))
        tables = [self.field(name).table for name in names if name != _ROW.name]
        deepest = max([self.block, *tables], key=lambda table: table.depth)
        row = next((t for t in deepest.lineage() if t.parent and not _is_single(t)), None)
        if row is None:
            raise FormatError("`i` is the number of a row, but there are no rows here")
        return replace(self, row=row)._resolve(expression)

    def number(self, expression: Expression) -> Expression:
        resolved = self.resolve(expression)
        _require(resolved, expression, is_word=False)
        return resolved

    def _resolve(self, expression: Expression) -> Expression:
        if isinstance(expression, syntax.Name):
            if expression == _ROW and self.row:
                return RowNumber(self.row)
            return self.field(expression.name)
        if isinstance(expression, syntax.Total):
            term = self.number(expression.term)
            over = table_of([term], self.block)
            return Aggregate(expression.kind, term, over, self.span(over, f"{expression.kind} of"))
        written = syntax.children(expression)
        parts = [self._resolve(child) for child in written]
        if isinstance(expression, Index):
            _require(parts[1], written[1], is_word=False)
            if not (isinstance(parts[0], Field) and parts[0].table.parent):
                raise FormatError(f"`{expression_text(written[0])}` is not in an array or a repeat")
            return Index(*parts)
        if isinstance(expression, Comparison):
            for part, text in zip(parts, written):
                _require(part, text, is_word=_is_word(parts[0]))
            pairs = zip(parts, parts[1:], expression.operators)
            links: list[Expression] = [Comparison((a, b), (sign,)) for a, b, sign in pairs]
            return reduce(lambda a, b: Call("and", (a, b)), links)
        if isinstance(expression, Call):
            return _resolved_call(expression, parts)
        return expression


def _resolved_call(written: Call, arguments: list[Expression]) -> Expression:
    kinds = _WORD_ARGUMENTS.get(written.function, (False,) * len(arguments))
    for argument, text, is_word in zip(arguments, written.arguments, kinds):
        _require(argument, text, is_word=is_word)
    first = arguments[0]
    if written.function == "gcd" and any(own.decimals for a in arguments for own in fields_in(a)):
        raise FormatError("`gcd` needs integers")
    if written.function == "len" and isinstance(first, Field) and first.length:
        return first.length
    resolved = call(written.function, *arguments)
    if isinstance(resolved, Call) and all(isinstance(each, Constant) for each in arguments):
        raise FormatError(f"`{expression_text(written)[:60]}` is too large, or has no value")
    return resolved


def _is_single(table: Table) -> bool:
    return is_condition(table.count)


def is_condition(expression: Expression | None) -> bool:
    logical = isinstance(expression, Call) and expression.function in (
        "and",
        "or",
        "not",
        "implies",
    )
    return logical or isinstance(expression, (Comparison, Test))


def _is_word(expression: Expression) -> bool:
    if isinstance(expression, Index):
        return _is_word(expression.values)
    if isinstance(expression, Constant):
        return isinstance(expression.value, str)
    if isinstance(expression, Call):
        return expression.function == "char"
    return isinstance(expression, Field) and expression.kind is Kind.WORD


def _require(resolved: Expression, written: Expression, *, is_word: bool) -> None:
    if _is_word(resolved) != is_word:
        found, wanted = ("a number", "a word") if is_word else ("a word", "a number")
        raise FormatError(f"`{expression_text(written)[:60]}` is {found}, where {wanted} is needed")


def _outside_totals(expression: Expression) -> Iterator[Expression]:
    yield expression
    if not isinstance(expression, syntax.Total):
        for child in syntax.children(expression):
            yield from _outside_totals(child)


def table_of(expressions: Iterable[Expression], outermost: Table) -> Table:
    """Find the table on each row of which all these resolved expressions have one value."""
    tables = [outermost, *(table for each in expressions for table in _tables(each))]
    deepest = max(reversed(tables), key=lambda table: table.depth)
    if not all(table.encloses(deepest) for table in tables):
        raise FormatError(
            "its values do not come in the same rows. Name one row, as in `a[1]`, or all, as in "
            "`max of a`"
        )
    return deepest


def row_count(table: Table, within: Table) -> Expression:
    """Give the number of rows of `table` that belong to a row of `within`."""
    inner = list(takewhile(lambda each: each.twin is not within.twin, table.lineage()))
    counts = [each.count for each in inner if each.count and not is_condition(each.count)]
    is_regular = all(outer.encloses(within) for count in counts for outer in _tables(count))
    if counts and len(counts) == len(inner) and is_regular:
        return reduce(lambda a, b: call("*", a, b), counts)
    return Aggregate("sum", Constant(1), table, within)


def _tables(expression: Expression) -> Iterator[Table]:
    if isinstance(expression, (Field, RowNumber)):
        yield expression.table
    elif isinstance(expression, Test):
        yield expression.subject.table
    elif isinstance(expression, Aggregate):
        yield expression.within
    elif isinstance(expression, Index):
        assert isinstance(expression.values, Field) and expression.values.table.parent
        yield expression.values.table.parent
        yield from _tables(expression.position)
    else:
        for child in syntax.children(expression):
            yield from _tables(child)
