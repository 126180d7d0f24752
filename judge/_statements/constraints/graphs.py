"""This finds the rows that are the edges of a graph, and joins all that is said of them."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Comparison, Expression, Name
from propjudge._statements import algebra
from propjudge._statements.constraints.facts import Fact, condition
from propjudge._statements.constraints.values import Value, Values
from propjudge._statements.formula_tree import NotUnderstood

_DIRECTED = re.compile(r"\b(?:directed|one-way|unidirectional|one-directional|oriented)\b", re.I)
_UNDIRECTED = re.compile(r"\b(?:undirected|bi-?directional(?:ly)?|two-way|both directions)\b", re.I)
_ORDER = ("simple", "connected", "directed", "acyclic")
_STRICTER = {"no multiple edges": "simple", "reachable": "connected"}
"""The language has no word for a graph with loops but no multiple edges, so it gets neither."""


@dataclass(frozen=True)
class Edges:
    ends: tuple[str, ...]
    count: Expression
    vertices: Expression
    first: int

    @property
    def could_be_a_tree(self) -> bool:
        return algebra.difference(self.vertices, self.count) == 1

    @property
    def counter(self) -> str:
        """Give the first letter of the value that counts them."""
        return "".join(algebra.names_in(self.count))[:1]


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
    rows = [value for value in values if len(value.counts) == 1 and not value.in_option]
    for _, line in itertools.groupby(rows, lambda value: value.line.names):
        pairs = (_as_edges(tail, head, values, facts) for tail, head in itertools.pairwise(line))
        yield from itertools.islice(filter(None, pairs), 1)


def _as_edges(tail: Value, head: Value, values: Values, facts: Sequence[Fact]) -> Edges | None:
    ends, count, bounds = (tail.name, head.name), tail.counts[0], bounds_of(tail.name, facts)
    if count is None or tail.is_word or head.is_word or bounds != bounds_of(head.name, facts):
        return None
    if bounds and algebra.names_in(bounds[1]):
        first, last = bounds
        return Edges(ends, count, algebra.shifted(last, 1 - first), first)
    if not bounds and _is_one_short(count, values):
        first = int("0" not in [*tail.tokens, *head.tokens])
        return Edges(ends, count, algebra.shifted(count, 1), first)
    return None


def _is_one_short(count: Expression | None, values: Values) -> bool:
    """Tell whether there is a row for each vertex of a tree but one."""
    sizes = [Name(value.name) for value in values if not value.counts]
    return count is not None and algebra.shifted(count, 1) in sizes


def located(said: syntax.Rule, values: Values, facts: Sequence[Fact], directed: bool) -> list[Fact]:
    """Turn what was said of "the graph" into rules for its edges."""
    assert isinstance(said, syntax.Graph)
    lists = [e for e in edge_lists(values, facts) if not said.names or {*said.names} == {*e.ends}]
    if "tree" in said.traits:
        return _trees(lists, values)
    traits = {*said.traits, *["directed"] * (directed and not said.names)}
    if not lists or {"reachable", "directed"} <= traits:
        raise NotUnderstood
    # Rows that are counted by M_2 are a second graph, but those counted by Q are queries.
    graphs = [edges for edges in lists if edges.counter == lists[0].counter]
    return [fact for edges in graphs for fact in _rules(edges, traits)]


def _trees(lists: Sequence[Edges], values: Values) -> list[Fact]:
    if trees := [edges for edges in lists if edges.could_be_a_tree]:
        return [fact for edges in trees for fact in _rules(edges, {"tree"})]
    for value in values:
        is_first = value.line.names[0] == value.name
        if is_first and len(value.counts) == 1 and _is_one_short(value.counts[0], values):
            return [Fact(syntax.Parents((value.name,), int("0" not in value.tokens)))]
    raise NotUnderstood


def _rules(edges: Edges, said: set[str]) -> Iterator[Fact]:
    traits = {_STRICTER.get(trait, trait) for trait in said}
    if edges.could_be_a_tree and "connected" in traits and "directed" not in traits:
        traits = {"tree"}
    if "no loops" in traits:
        yield condition(algebra.compare(Name(edges.ends[0]), "!=", Name(edges.ends[1])))
    if (known := graph_traits(traits)) not in ((), ("directed",)):
        yield Fact(syntax.Graph(edges.ends, edges.vertices, known, edges.first))


def graph_traits(traits: set[str]) -> tuple[str, ...]:
    """Keep the traits that the language has, in its order. A tree needs no others."""
    return ("tree",) if "tree" in traits else tuple(trait for trait in _ORDER if trait in traits)
