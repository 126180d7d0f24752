"""This module makes the columns of permutations, parent arrays and graphs."""

from __future__ import annotations

from functools import partial

from propjudge._formats.blueprint import Step
from propjudge._formats.checking import failing_rows
from propjudge._formats.data import Data
from propjudge._formats.editing.settling import rules_of_edges, turn_edges
from propjudge._formats.evaluation import column
from propjudge._formats.generation.arranging import arranged
from propjudge._formats.generation.edges import edges_of, parents_of
from propjudge._formats.generation.styles import Style
from propjudge._formats.language import syntax
from propjudge._formats.schema import Schema, Structure
from propjudge._inputs.source import Source


def make_structure(
    source: Source, style: Style, step: Step, structure: Structure, data: Data
) -> None:
    rule, shape = structure.rule, style.plain_tree or style.family.graph
    counts = data.group_sizes(structure.table, structure.within)
    values: list[int] = []
    if isinstance(rule, syntax.Permutation):
        is_ordered = style.arrangement in ("increasing", "decreasing")
        for count in counts:
            part = source.shuffled(range(rule.first, rule.first + count))
            values += arranged(source, part, style.arrangement) if is_ordered else part
    elif isinstance(rule, syntax.Parents):
        for count in counts:
            relabel = step.stands_alone and source.chance(0.5)
            values += parents_of(source, count, rule.first, shape, relabel=relabel)
    else:
        assert isinstance(rule, syntax.Graph) and structure.vertices
        sizes = zip(column(structure.vertices, data, structure.within), counts)
        make = partial(edges_of, source, rule, shape=shape, is_plain=bool(style.plain_tree))
        edges = [edge for n, count in sizes for edge in make(n, count)]
        values = [tail for tail, _ in edges]
        data.set(structure.fields[1], [head for _, head in edges])
    data.set(structure.fields[0], values)


def mend_edges(source: Source, schema: Schema, graph: Structure, data: Data) -> None:
    """Mend the edges that break a rule about their two ends, such as `u < v` or `u != v`."""
    assert isinstance(graph.rule, syntax.Graph) and graph.vertices
    first, tails = graph.rule.first, data.columns[graph.fields[0]]
    for rule in rules_of_edges(schema, graph):
        heads = list(data.columns[graph.fields[1]])
        vertices = column(graph.vertices, data, graph.table)
        for row in failing_rows(rule, data):
            if tails[row] == heads[row] and vertices[row] > 1:
                away = source.integer(1, vertices[row] - 1)
                heads[row] = (heads[row] - first + away) % vertices[row] + first
        data.set(graph.fields[1], heads)
    turn_edges(schema, graph, data)
