"""This writes the rules of a line: all that the examples show of its values."""

import itertools
import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from propjudge._examples import structures, values
from propjudge._examples.columns import Column, Table
from propjudge._examples.layout import Count
from propjudge._formats.language.parser import parse_expression
from propjudge._formats.language.syntax import (
    Call,
    Comparison,
    Condition,
    Constant,
    Distinct,
    Expression,
    Graph,
    Name,
    Ordered,
    Parents,
    Permutation,
    Range,
    Rule,
    Total,
)

_MANY_VALUES = 8
_VERY_MANY_VALUES = 200
_MOST_KINDS_OF_CELL = 7


def formula(count: Count, scope: Sequence[Column]) -> Expression:
    return parse_expression(count.formula.format(*(scope[place].name for place in count.places)))


def rules_of(table: Table) -> Iterator[Rule]:
    ends = table.singles[:2] if table.graph else []
    if table.graph:
        tails, heads = ends
        assert tails.labels
        yield Graph((tails.name, heads.name), Name(tails.labels.name), table.graph, tails.first)
    found = [rule for c in table.columns if c not in ends for rule in _rules_of_column(c)]
    yield from _merged(found)
    for left, right in itertools.pairwise(table.singles):
        # The weight of an edge has nothing to do with its ends.
        if not (ends and left is ends[1]) and (sign := _comparison(left, right, bool(ends))):
            yield _condition(Name(left.name), sign, Name(right.name))
    yield from () if ends else _distant_comparisons(table.singles)
    pair = table.singles[:2]
    unique = ends or any(isinstance(r, (Distinct, Permutation, Ordered)) for r in found)
    if len(pair) == 2 and pair[0].count and not unique and structures.say_enough(pair[0].groups):
        rows = (
            list(zip(*both, strict=True)) for both in zip(*(c.groups for c in pair), strict=True)
        )
        if structures.are_distinct(rows):
            yield Distinct((pair[0].name, pair[1].name))


def _distant_comparisons(columns: Sequence[Column]) -> Iterator[Rule]:
    """Find rules such as `k <= n` in rows of `n d k`. Only very many rows can show them."""
    for left, between, right in zip(columns, columns[1:], columns[2:], strict=False):
        is_unrelated = not (_comparison(left, between, False) or _comparison(between, right, False))
        has_evidence = len(left.numbers) >= _VERY_MANY_VALUES and not left.single
        if is_unrelated and has_evidence and (sign := _comparison(left, right, False)):
            yield _condition(Name(left.name), sign, Name(right.name))


def rules_between(earlier: Table, table: Table) -> list[Rule]:
    """Compare two arrays of the same length, one by one."""
    left, right = earlier.array, table.array
    if not (left and right and left.count == right.count and left.count and left.count.places):
        return []
    sign = _comparison(left, right, edges=False) if len(left.numbers) >= _MANY_VALUES else ""
    return [_condition(Name(left.name), sign, Name(right.name))] if sign else []


def _merged(rules: Sequence[Rule]) -> list[Rule]:
    """Write `l r in 1..n` for neighbours with the same range."""
    merged: list[Rule] = []
    for rule in rules:
        last = merged[-1] if merged else None
        if isinstance(last, Range) and isinstance(rule, Range):
            both = replace(rule, names=last.names + rule.names)
            if (last.low, last.high) == (rule.low, rule.high):
                merged[-1] = both
                continue
        merged.append(rule)
    return merged


def _condition(left: Expression, sign: str, right: Expression) -> Condition:
    return Condition(Comparison((left, right), (sign,)))


def _rules_of_column(column: Column) -> list[Rule]:
    name = column.name
    if not column.tokens:
        return [values.between(name, 0, 0)]
    if column.numbers:
        return _integer_rules(column)
    if not column.length and values.are_numbers(column.tokens):
        return values.decimal_rules(name, column.tokens)
    length = formula(column.length, column.scope) if column.length else None
    rules = values.word_rules(name, column.tokens, length)
    if length:
        return rules + (unique_cells(column) if column.single else [])
    if column.count and structures.say_enough(column.groups):
        return rules + [Distinct((name,))] * structures.are_distinct(column.groups)
    return rules


def unique_cells(grid: Column) -> list[Rule]:
    """Find marks such as a start and a goal, of which every grid has exactly one."""
    marks = set("".join(grid.tokens))
    if not 2 < len(marks) <= _MOST_KINDS_OF_CELL:
        return []
    marks -= set(".#01") if marks & set(".#") else {m for m in marks if not m.isupper()}
    for rows in grid.groups:
        cells = Counter("".join(rows))
        marks = {mark for mark in marks if cells[mark] == 1}
    counts = [Call("count", (Name(grid.name), Constant(mark))) for mark in sorted(marks)]
    return [_condition(c if grid.single else Total("sum", c), "=", Constant(1)) for c in counts]


def _integer_rules(column: Column) -> list[Rule]:
    names, lists = (column.name,), column.lists
    rules = [_range(column), *values.parity(column.name, column.numbers)]
    if not column.count or not structures.say_enough(lists):
        return rules
    first, row = min(column.low, 1), Name("i")
    order = structures.order(lists)
    early = first >= 0 and structures.stay_below_their_rows(lists, first)
    before_row = _condition(Name(column.name), "<=" if first else "<", row)
    if column.count.formula == "{0}-1" and first >= 0 and structures.are_parents(lists, first):
        return [Parents(names, first), *[before_row] * early]
    if order:
        return [*rules, Ordered(names, order)]
    if first >= 0 and structures.are_permutations(lists, first):
        return [Permutation(names, first)]
    if structures.are_distinct(lists):
        return [*rules, Distinct(names)]
    return [*rules, *[before_row] * (early and column.high > 3)]


def _range(column: Column) -> Rule:
    low = column.low if column.floor is None else values.least_size(column.numbers, column.floor)
    if not column.labels:
        few = None if column.floor else values.few_integers(column.name, column.numbers)
        return few or values.between(column.name, low, column.high)
    size: Expression = Name(column.labels.name)
    if not column.first and not column.reaches(column.labels):
        size = Call("-", (size, Constant(1)))
    return Range((column.name,), Constant(low if column.floor else column.first), size)


def _comparison(left: Column, right: Column, edges: bool) -> str:
    """Find how two neighbours always compare, unless their bounds say so or it may be chance."""
    if not (left.numbers and right.numbers):
        return ""
    alike = left.labels is not None and left.labels is right.labels
    overlap = left.low <= right.high and right.low <= left.high
    sizes = left.floor or right.floor
    if left.labels is not right.labels and not left.single:
        return ""
    needed = _MANY_VALUES if sizes or (left.single and not alike) else 1 if alike else 2
    if len(left.numbers) < needed or not (alike or overlap) or right.labels is left:
        return ""
    if left.numbers == right.numbers:
        return ""
    for sign, holds in structures.COMPARISONS.items():
        plain = sign.startswith("<") or len(left.numbers) >= _MANY_VALUES
        if plain and all(map(holds, left.numbers, right.numbers)):
            return sign
    differ = alike and not edges and all(map(operator.ne, left.numbers, right.numbers))
    return "!=" if differ else ""
