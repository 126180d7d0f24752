"""This module evaluates an expression on all rows of a table at once."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import chain, repeat
from typing import Any

from propjudge._formats.data import Data, slices
from propjudge._formats.language.syntax import Call, Comparison, Constant, Expression, Index
from propjudge._formats.operators import OPERATORS, UNDEFINED, safely, total_of
from propjudge._formats.schema import Aggregate, Field, RowNumber, Table, Test


def column(expression: Expression, data: Data, table: Table) -> list[Any]:
    """Give the value for each row of the table."""
    value = evaluate(expression, data, table)
    return value if isinstance(value, list) else [value] * data.rows(table)


def evaluate(expression: Expression, data: Data, table: Table) -> Any:
    """Give a list with a value for each row, or else one value that holds for them all."""
    if isinstance(expression, Constant):
        return expression.value
    if isinstance(expression, Field):
        return _spread(data.columns[expression], expression.table, data, table)
    if isinstance(expression, Comparison):
        operands = [evaluate(operand, data, table) for operand in expression.operands]
        return apply(OPERATORS[expression.operators[0]], *operands)
    if isinstance(expression, Call):
        arguments = [evaluate(argument, data, table) for argument in expression.arguments]
        return apply(OPERATORS[expression.function], *arguments)
    if isinstance(expression, Test):
        return apply(expression.passes, evaluate(expression.subject, data, table))
    if isinstance(expression, RowNumber):
        counts = data.counts[expression.table]
        numbers = list(chain.from_iterable(range(1, count + 1) for count in counts))
        return _spread(numbers, expression.table, data, table)
    if isinstance(expression, Aggregate):
        terms, kind = column(expression.term, data, expression.over), expression.kind
        groups = data.groups(expression.over, expression.within)
        return _spread([total_of(kind, terms[g]) for g in groups], expression.within, data, table)
    assert isinstance(expression, Index)
    return _element(expression, data, table)


def apply(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call the function once for each row, or once in all if no argument is a list."""
    if not any(isinstance(argument, list) for argument in arguments):
        return safely(function, *arguments)
    columns = [each if isinstance(each, list) else repeat(each) for each in arguments]
    try:
        return list(map(function, *columns))
    except (TypeError, ValueError, ArithmeticError):
        return list(map(partial(safely, function), *columns))


def rows_at(index: Index, data: Data, table: Table) -> list[int]:
    """Give the row that `a[k]` stands for on each row of the table, or UNDEFINED."""
    assert isinstance(index.values, Field)
    numbered = data.copy()
    numbered.columns[index.values] = list(range(data.rows(index.values.table)))
    return column(index, numbered, table)


def _spread(values: list[Any], source: Table, data: Data, table: Table) -> Any:
    if len(values) == 1 and source.twin is not table.twin:
        return values[0]
    return data.spread(values, source, table)


def _element(index: Index, data: Data, table: Table) -> Any:
    source = index.values
    assert isinstance(source, Field) and source.table.parent
    values = data.columns[source]

    def at(rows: slice, position: int) -> object:
        place = rows.start + position - 1
        return values[place] if rows.start <= place < rows.stop else UNDEFINED

    groups = _spread(list(slices(data.counts[source.table])), source.table.parent, data, table)
    return apply(at, groups, evaluate(index.position, data, table))
