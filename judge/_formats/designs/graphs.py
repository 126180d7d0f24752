"""A design's graph is a spanning tree and further edges, which are then numbered and listed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import chain, repeat
from math import isqrt
from typing import NamedTuple

from propjudge._formats.language import syntax
from propjudge._inputs.graphs import Edge, tree
from propjudge._inputs.source import Source

_NARROW = 8


def _at_gap(vertices: int, gap: int) -> Iterable[Edge]:
    return zip(range(vertices - gap), range(gap, vertices))


def _nearest_first(vertices: int) -> Iterable[Edge]:
    return chain.from_iterable(_at_gap(vertices, gap) for gap in range(1, vertices))


FURTHER_EDGES: dict[str, Callable[[int], Iterable[Edge]]] = {
    "further edges at the first vertex": lambda n: zip(repeat(0), range(2, n)),
    "further edges at the last vertex": lambda n: zip(range(n - 2), repeat(n - 1)),
    "further edges as in a narrow grid": lambda n: _at_gap(n, _NARROW),
    "further edges as in a square grid": lambda n: _at_gap(n, isqrt(n)),
    "further edges between near vertices": _nearest_first,
    "further edges in a clique": lambda n: ((a, b) for b in range(n) for a in range(b)),
}
WEIGHTS: dict[str, Callable[[Source, int, int, int], int]] = {
    "growing with the edge's span": lambda _, span, low, high: max(low, 1) + 3 * (span - 1),
    "low only between neighbours": lambda source, span, low, high: (
        max(low, 1) if span == 1 else source.integer(low, high)
    ),
}
"""On a path, these make the routes of fewest edges the longest, which queues find too early."""

IN_ORDER, BACKWARDS = "numbered in order", "numbered backwards"
LISTED, LISTED_BACKWARDS = "listed in order", "listed backwards"
DOWNWARD, UPWARD = "pointing away from the root", "pointing to the root"


class Edges(NamedTuple):
    tails: list[int]
    heads: list[int]
    spans: list[int]
    """These say how far apart the ends of each edge were before the vertices were numbered."""


def designed_edges(
    source: Source, rule: syntax.Graph, vertices: int, count: int, chosen: Mapping[str, str]
) -> Edges:
    """Make exactly `count` edges. Where no such graph exists, they break the rule."""
    edges = tree(source, vertices, shape=chosen.get("shape", "random"), first=0, rooted=True)
    edges = _with_further(source, rule, vertices, count, edges[:count], chosen.get("further"))
    edges += [(0, 0)] * (count - len(edges))
    if (listing := chosen.get("listing")) != LISTED:
        edges = edges[::-1] if listing else source.shuffled(edges)
    is_one_way = {"directed", "acyclic"} <= set(rule.traits) or any(a > b for a, b in edges)
    if (direction := chosen.get("direction")) == UPWARD:
        edges = [(b, a) for a, b in edges]
    elif not (direction or is_one_way):
        edges = [e[::-1] if turn else e for e, turn in zip(edges, source.integers(count, 0, 1))]
    labels = list(range(rule.first, rule.first + max(1, vertices)))
    if (numbering := chosen.get("numbering")) != IN_ORDER:
        labels = labels[::-1] if numbering else source.shuffled(labels)
    tails, heads = ([labels[edge[end]] for edge in edges] for end in (0, 1))
    return Edges(tails, heads, [abs(a - b) for a, b in edges])


def _with_further(
    source: Source, rule: syntax.Graph, n: int, count: int, edges: list[Edge], kind: str | None
) -> list[Edge]:
    if len(edges) == count or n < 2:
        return edges
    tries = 2 * (count - len(edges))
    pairs = zip(source.integers(tries, 0, n - 1), source.integers(tries, 0, n - 1))
    drawn = ((a, b) if a < b else (b, a) for a, b in pairs if a != b)
    found = dict.fromkeys(edges)
    for edge in chain(FURTHER_EDGES[kind](n) if kind else (), drawn, _nearest_first(n)):
        found[edge] = None
        if len(found) == count:
            return list(found)
    edges = list(found)
    if "simple" in rule.traits:  # Only a directed graph has room for more.
        return [*edges, *((b, a) for a, b in edges)][:count]
    return edges + [source.choice(edges) for _ in range(count - len(edges))]
