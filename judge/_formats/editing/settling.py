"""After an edit, this module brings the other values back within the rules, where it can."""

from __future__ import annotations

from collections.abc import Sequence

from propjudge._formats.blueprint import Step
from propjudge._formats.checking import failing_rows, is_valid, structure_violations
from propjudge._formats.data import Data
from propjudge._formats.editing.rows import (
    counts_agree,
    drop_invalid_rows,
    drop_rows,
    has_free_count,
)
from propjudge._formats.evaluation import apply
from propjudge._formats.language import syntax
from propjudge._formats.ranges import range_of
from propjudge._formats.schema import Kind, Requirement, Schema, Structure, fields_in


def settled(schema: Schema, steps: Sequence[Step], data: Data) -> Data | None:
    """Mend the data in place, and give it if it is then valid."""
    if not counts_agree(schema, data):
        return None
    if is_valid(schema, data):
        return data
    edges = {own for s in schema.structures if isinstance(s.rule, syntax.Graph) for own in s.fields}
    for step in steps:
        own = step.target
        is_plain = own.kind is Kind.INTEGER and own in own.table.items and not own.members
        if is_plain and not step.is_size and own not in edges:
            low, high = range_of(step, data)
            data.set(own, apply(max, low, apply(min, high, data.columns[own])))
    for structure in schema.structures:
        if not counts_agree(schema, data):
            return None
        if isinstance(structure.rule, syntax.Graph):
            turn_edges(schema, structure, data)
        for violation in list(structure_violations(structure, data))[:1]:
            if violation.table is structure.table and has_free_count(structure.table):
                bad = set(violation.rows)
                keep = [row not in bad for row in range(data.rows(structure.table))]
                drop_rows(schema, data, structure.table, keep)
    if not counts_agree(schema, data):
        return None
    return data if drop_invalid_rows(schema, data, spared=[schema.root]) else None


def rules_of_edges(schema: Schema, graph: Structure) -> list[Requirement]:
    """List the conditions that are about the two ends of an edge, and nothing else."""
    on_edges = (rule for rule in schema.requirements if rule.table.twin is graph.table.twin)
    return [rule for rule in on_edges if set(fields_in(rule.expression)) == set(graph.fields)]


def turn_edges(schema: Schema, graph: Structure, data: Data) -> None:
    """Swap the ends of each edge that breaks a rule such as `u < v`."""
    for rule in rules_of_edges(schema, graph):
        tails, heads = (list(data.columns[own]) for own in graph.fields)
        for row in failing_rows(rule, data):
            tails[row], heads[row] = heads[row], tails[row]
        data.columns.update(zip(graph.fields, (tails, heads)))
