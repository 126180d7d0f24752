"""This finds the rows that are the edges of a graph, and joins all that is said of them."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from propjudge._formats import syntax
from propjudge._formats.syntax import Comparison, Expression, Name
from propjudge._statements import algebra
from propjudge._statements.constraints.facts import Fact, condition
from propjudge._statements.constraints.values import Value, Values
from propjudge._statements.formulas import NotUnderstood

_DIRECTED = re.compile(r"\b(?:directed|one-way|unidirectional|one-directional|oriented)\b", re.I)
_UNDIRECTED = re.compile(r"\b(?:undirected|bi-?directional(?:ly)?|two-way|both directions)\b", re.I)
_ORDER = ("tree", "simple", "connected", "directed", "acyclic")


@dataclass(frozen=True)
class Edges:
    ends: tuple[str, ...]
    count: Expression
    vertices: Expression
    first: int

    @property
    def could_be_a_tree(self) -> bool:
        return algebra.difference(self.vertices, self.count) == 1


def is_directed(text: str) -> bool:
    return bool(_DIRECTED.search(text)) and not _UNDIRECTED.search(text)


def bounds_of(name: str, facts: Sequence[Fact]) -> tuple[int, Expression] | None:
    """Find the ends of a chain such as `1 <= u < v <= n` that has the name in it."""
    for fact in facts:
        match fact.rule:
            case syntax.Condition(Comparison((low, *middle, high), signs)) if Name(name) in middle:
                first = algebra.integer(algebra.shifted(low, signs[0] == "<"))
                if first in (0, 1) and set(signs) <= {"<", "<="}:
                    return first or 0, algebra.shifted(high, -(signs[-1] == "<"))
    return None


def edge_lists(values: Values, facts: Sequence[Fact]) -> Iterator[Edges]:
    """Give each line of a repeat that has two values side by side which number the same things."""
    sizes = [Name(value.name) for value in values if not value.counts]
    rows = [value for value in values if len(value.counts) == 1 and not value.in_option]
    for _, group in itertools.groupby(rows, lambda value: value.line.names):
        for tail, head in itertools.pairwise(group):
            count, (low, high) = tail.counts[0], (bounds_of(v.name, facts) for v in (tail, head))
            if count is None or tail.is_word or head.is_word:
                continue
            if low and low == high and algebra.names_in(low[1]):
                yield Edges(
                    (tail.name, head.name),
                    count,
                    algebra.extent(syntax.Constant(low[0]), low[1]),
                    low[0],
                )
                break
            if not low and not high and (vertices := algebra.shifted(count, 1)) in sizes:
                yield Edges(
                    (tail.name, head.name),
                    count,
                    vertices,
                    int("0" not in [*tail.tokens, *head.tokens]),
                )
                break


def parent_lists(values: Values) -> Iterator[Value]:
    """Give each list of one value for every vertex but the root."""
    sizes = [Name(value.name) for value in values if not value.counts]
    for value in values:
        count = value.counts[0] if len(value.counts) == 1 else None
        if count and algebra.shifted(count, 1) in sizes and value.line.names[0] == value.name:
            yield value


def located(said: syntax.Rule, values: Values, facts: Sequence[Fact], directed: bool) -> list[Fact]:
    """Turn what was said of "the graph" into rules for its edges."""
    assert isinstance(said, syntax.Graph)
    traits = set(said.traits) | ({"directed"} if directed and "tree" not in said.traits else set())
    lists = [
        e for e in edge_lists(values, facts) if not said.names or set(said.names) == set(e.ends)
    ]
    if "tree" in traits:
        trees = [edges for edges in lists if edges.could_be_a_tree]
        if not trees and (parents := next(parent_lists(values), None)):
            return [Fact(syntax.Parents((parents.name,), int("0" not in parents.tokens)))]
        lists, traits = trees, {"tree"}
    else:
        # Rows with a count of their own, such as Q, are more likely queries than a second graph.
        lists = [
            e
            for e in lists
            if algebra.names_in(e.count)[:1]
            and algebra.names_in(e.count)[0][0] == algebra.names_in(lists[0].count, Name("?"))[0][0]
        ] or lists[:1]
    if not lists or ({"reachable", "directed"} <= traits):
        raise NotUnderstood
    if said.names:
        traits -= {"directed"}
    return [fact for edges in lists for fact in _rules(edges, traits)]


def _rules(edges: Edges, traits: set[str]) -> Iterator[Fact]:
    # The language has no word for a graph with loops but no multiple edges, so it gets neither.
    if "no multiple edges" in traits:
        traits = traits | {"simple"}
    if "reachable" in traits:
        traits = traits | {"connected"}
    if "no loops" in traits and "simple" not in traits:
        yield condition(algebra.compare(Name(edges.ends[0]), "!=", Name(edges.ends[1])))
    if traits & {*_ORDER} - {"directed"}:
        yield Fact(joined(syntax.Graph(edges.ends, edges.vertices, (), edges.first), traits, edges))


def joined(rule: syntax.Graph, traits: set[str], edges: Edges | None = None) -> syntax.Graph:
    """Add traits to a graph."""
    traits = traits | set(rule.traits)
    if "tree" in traits or (
        edges and edges.could_be_a_tree and traits & {"connected", "directed"} == {"connected"}
    ):
        traits = {"tree"}
    return syntax.Graph(
        rule.names, rule.vertices, tuple(t for t in _ORDER if t in traits), rule.first
    )
