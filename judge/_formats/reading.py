"""This module reads an input by a schema, with errors that give line, column and cause."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate
from typing import Any

from propjudge._formats.checking import Violation, violations
from propjudge._formats.data import Data
from propjudge._formats.evaluation import column
from propjudge._formats.language.syntax import Expression, Index, children
from propjudge._formats.operators import UNDEFINED
from propjudge._formats.schema import Aggregate, Field, Kind, Schema, Structure, Table, Test
from propjudge._formats.splitting import Splitter
from propjudge._formats.tokens import BadToken, brief, plain_integers, value_of


def read(schema: Schema, text: str) -> Data:
    """Parse and check an input, whatever its white space. Raise InvalidInput if it is invalid."""
    split = Splitter(schema, text)
    data = Data(counts=split.counts)
    for table in schema.tables:
        for item in table.items:
            if isinstance(item, Field):
                data.set(item, _values(item, split))
    faults = [_explain(violation, schema, data, split) for violation in violations(schema, data)]
    if faults:
        place, cause = min(faults, key=lambda fault: fault[0])
        split.fail(cause, place)
    return data


def _values(own: Field, split: Splitter) -> list[Any]:
    tokens = list(map(split.tokens.__getitem__, split.places[own]))
    if own.kind is Kind.WORD:
        return tokens
    if own.kind is Kind.INTEGER and (quickly := plain_integers(tokens)) is not None:
        return quickly
    values = []
    for token, place in zip(tokens, split.places[own]):
        try:
            values.append(value_of(own, token))
        except BadToken as error:
            split.fail(str(error), place)
    return values


def _explain(violation: Violation, schema: Schema, data: Data, split: Splitter) -> tuple[int, str]:
    """Give the number of the token to blame, and the cause."""
    rule, table, row = violation.rule, violation.table, violation.rows[0]
    words = {own.length: own for own in schema.fields}
    if isinstance(rule, Structure):
        blamed = [rule.fields[0]] if table is rule.table else []
        cause = f"{violation.cause}, which breaks `{rule.text}`"
    else:
        terms = list(dict.fromkeys(_terms(rule.expression)))
        blamed = [words.get(term, term) for term in terms if isinstance(term, Field)]
        values = ((term, column(term, data, table)[row]) for term in terms)
        facts = [f"{_name(t)} is {brief(value)}" for t, value in values if value is not UNDEFINED]
        cause = f"{' and '.join(facts) or 'this'}, which breaks `{rule.text}`"
        if blamed and blamed[0].is_fixed:
            cause = f"expected {blamed[0].name}, not {brief(data.columns[blamed[0]][row])}"
    if not blamed:
        around = next(t for t in table.lineage() if t.fields or not t.parent)
        blamed = [own for own in around.fields[:1] if split.places[own]]
    places = [split.places[own][_row_around(data, table, row, own.table)] for own in blamed]
    return max(places, default=0), cause


def _terms(expression: Expression) -> list[Expression]:
    """List the parts of a condition whose values explain why it fails."""
    if isinstance(expression, (Field, Aggregate, Index)):
        return [expression]
    if isinstance(expression, Test):
        return [expression.subject]
    return [term for child in children(expression) for term in _terms(child)]


def _name(term: Expression) -> str:
    if isinstance(term, Aggregate):
        return f"the {term.kind}"
    if isinstance(term, Index):
        return f"that row of {_name(term.values)}"
    assert isinstance(term, Field)
    return term.name


def _row_around(data: Data, table: Table, row: int, outer: Table) -> int:
    return bisect_right(list(accumulate(data.group_sizes(table, outer))), row)
