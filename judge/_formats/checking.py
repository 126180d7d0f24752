"""This module finds the rows of an input that break a schema's rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count
from operator import not_
from typing import Any

from propjudge._formats.data import Data
from propjudge._formats.evaluation import column, evaluate
from propjudge._formats.graphs import closing_edges, edge_on_a_cycle
from propjudge._formats.language import syntax
from propjudge._formats.operators import OPERATORS
from propjudge._formats.schema import Requirement, Schema, Structure, Table

_OUT_OF_ORDER = {"increasing": ">=", "nondecreasing": ">", "decreasing": "<=", "nonincreasing": "<"}


@dataclass(frozen=True)
class Violation:
    rule: Requirement | Structure
    table: Table
    rows: Sequence[int]
    cause: str = ""


def violations(schema: Schema, data: Data) -> Iterator[Violation]:
    """Give a violation for each broken rule. Structures are looked at only if all else holds."""
    holds = True
    for requirement in schema.requirements:
        if rows := failing_rows(requirement, data):
            holds = False
            yield Violation(requirement, requirement.table, rows)
    for structure in schema.structures if holds else ():
        yield from structure_violations(structure, data)


def is_valid(schema: Schema, data: Data) -> bool:
    return next(violations(schema, data), None) is None


def failing_rows(requirement: Requirement, data: Data) -> list[int]:
    results = evaluate(requirement.expression, data, requirement.table)
    if not isinstance(results, list):
        return [] if results else list(range(data.rows(requirement.table)))
    return [] if all(results) else list(compress(count(), map(not_, results)))


def structure_violations(structure: Structure, data: Data) -> Iterator[Violation]:
    columns = [data.columns[own] for own in structure.fields]
    sizes = column(structure.vertices or syntax.Constant(0), data, structure.within)
    bad_rows: list[int] = []
    bad_groups: list[int] = []
    row_cause = group_cause = ""
    for group, part in enumerate(data.groups(structure.table, structure.within)):
        rows, cause = _fault(structure, [values[part] for values in columns], sizes[group])
        if rows:
            bad_rows += [part.start + row for row in rows]
            row_cause = row_cause or cause
        elif cause:
            bad_groups.append(group)
            group_cause = group_cause or cause
    if bad_rows:
        yield Violation(structure, structure.table, bad_rows, row_cause)
    if bad_groups:
        yield Violation(structure, structure.within, bad_groups, group_cause)


def _fault(structure: Structure, columns: list[list[Any]], vertices: int) -> tuple[list[int], str]:
    """Give the rows at fault and the cause. A cause without rows is about the group as a whole."""
    rule, values = structure.rule, columns[0]
    if isinstance(rule, syntax.Graph):
        return _graph_fault(set(rule.traits), values, columns[1], vertices)
    if isinstance(rule, syntax.Ordered):
        wrong = map(OPERATORS[_OUT_OF_ORDER[rule.order]], values, values[1:])
        rows, cause = list(compress(count(1), wrong)), "this value is out of order"
    elif isinstance(rule, syntax.Parents):
        rows, cause = closing_edges(values, count(rule.first + 1)), "this parent closes a cycle"
    else:
        rows = _repeats(values if len(columns) == 1 else list(zip(*columns)))
        cause = f"this {'value' if len(columns) == 1 else 'row'} came before"
    return rows, cause if rows else ""


def _graph_fault(
    traits: set[str], tails: list[int], heads: list[int], vertices: int
) -> tuple[list[int], str]:
    if "simple" in traits:
        if rows := list(compress(count(), map(OPERATORS["="], tails, heads))):
            return rows, "this edge is a loop"
        ends: Iterable[tuple[int, int]] = zip(tails, heads)
        if "directed" not in traits:
            ends = ((a, b) if a < b else (b, a) for a, b in ends)
        if rows := _repeats(list(ends)):
            return rows, "this edge came before"
    if {"directed", "acyclic"} <= traits and (rows := edge_on_a_cycle(tails, heads)):
        return rows, "this edge lies on a cycle"
    is_forest = "tree" in traits or ("acyclic" in traits and "directed" not in traits)
    is_connected = bool(traits & {"tree", "connected"})
    rows = closing_edges(tails, heads) if is_forest or is_connected else []
    if is_forest and rows:
        return rows, "this edge closes a cycle"
    if is_connected and len(tails) - len(rows) < vertices - 1:
        return [], "the graph is not connected"
    return [], ""


def _repeats(values: list[Any]) -> list[int]:
    if len(set(values)) == len(values):
        return []
    first: dict[Any, int] = {}
    return [row for row, value in enumerate(values) if first.setdefault(value, row) != row]
