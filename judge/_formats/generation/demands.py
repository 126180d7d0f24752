"""This module reworks a drawn column to meet the rules that span its rows, such as a sum."""

from __future__ import annotations

from itertools import islice
from typing import Any

from propjudge._formats.blueprint import Demand, Step, is_strict_order
from propjudge._formats.data import Data
from propjudge._formats.evaluation import column, rows_at
from propjudge._formats.generation import arranging, words
from propjudge._formats.generation.numbers import each_row
from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Index
from propjudge._formats.ranges import Bound
from propjudge._formats.schema import Aggregate, Field, Kind, Structure
from propjudge._inputs.source import Source


def meet_demands(source: Source, step: Step, data: Data, low: Bound, high: Bound) -> None:
    own = step.target
    if not (step.structures or step.demands):
        return
    lows, highs = (list(islice(each_row(end), data.rows(own.table))) for end in (low, high))
    for structure in step.structures:
        data.set(own, _distinct_and_ordered(source, own, structure, data, lows, highs))
    if own.length:
        data.set(own, words.meet_demands(source, step, data))
    for demand in step.demands:
        term = demand.term
        if isinstance(term, Index) and term.values is own and demand.sign == "=":
            data.set(own, _pinned(own, term, demand, data))
        elif isinstance(term, Aggregate) and (term.kind, term.term) == ("sum", own):
            is_plain = own.kind is Kind.INTEGER and not own.members
            if is_plain and demand.table.twin is term.within.twin:
                data.set(own, _with_sum(source, own, demand, data, lows, highs))


def _distinct_and_ordered(
    source: Source, own: Field, structure: Structure, data: Data, lows: list[int], highs: list[int]
) -> list[Any]:
    rule, reworked = structure.rule, []
    is_plain = own.kind is Kind.INTEGER and not (own.members or own.traits or structure.fields[1:])
    for rows in data.groups(own.table, structure.within):
        part = data.columns[own][rows]
        if part and is_plain and (isinstance(rule, syntax.Distinct) or is_strict_order(rule)):
            part = arranging.made_distinct(source, part, max(lows[rows]), min(highs[rows]))
        if isinstance(rule, syntax.Ordered):
            part = sorted(part, reverse=rule.order in ("decreasing", "nonincreasing"))
        reworked += part
    return reworked


def _pinned(own: Field, index: Index, demand: Demand, data: Data) -> list[Any]:
    values = list(data.columns[own])
    for row, value in zip(
        rows_at(index, data, demand.table), column(demand.value, data, demand.table)
    ):
        if isinstance(row, int) and type(value) is type(values[row]):
            values[row] = value
    return values


def _with_sum(
    source: Source, own: Field, demand: Demand, data: Data, lows: list[int], highs: list[int]
) -> list[int]:
    sign, reworked = demand.sign, []
    for rows, limit in zip(
        data.groups(own.table, demand.table), column(demand.value, data, demand.table)
    ):
        part = data.columns[own][rows]
        if isinstance(limit, int) and sign in ("<", "<=", "="):
            part = arranging.with_sum_at_most(source, part, lows[rows], limit - (sign == "<"))
        if isinstance(limit, int) and sign in (">", ">=", "="):
            part = arranging.with_sum_at_least(source, part, highs[rows], limit + (sign == ">"))
        reworked += part
    return reworked
