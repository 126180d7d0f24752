"""This module makes the edges of the trees and graphs that a format names."""

from __future__ import annotations

from propjudge._formats.language import syntax
from propjudge._inputs.graphs import Edge, graph, tree
from propjudge._inputs.source import Source


def edges_of(
    source: Source, rule: syntax.Graph, vertices: int, count: int, shape: str | None, is_plain: bool
) -> list[Edge]:
    """Make exactly `count` edges. Where no such graph exists, they break the rule."""
    traits, first = set(rule.traits), rule.first
    is_directed, is_acyclic = "directed" in traits, "acyclic" in traits
    is_forest = "tree" in traits or (is_acyclic and not is_directed)
    is_connected = bool(traits & {"tree", "connected"}) and count >= vertices - 1
    pairs = vertices * (vertices - 1) // 2
    may_repeat = not (is_forest or "simple" in traits)
    if vertices < 2:
        edges = []
    elif is_forest or shape:
        edges = tree(source, vertices, shape=shape, first=first)[:count]
        if is_plain or (is_directed and not is_forest):
            edges = tree(source, vertices, shape=shape, first=first, rooted=True)[:count]
    else:
        simple = min(count, pairs)
        if count and (may_repeat or (is_directed and not is_acyclic)) and source.chance(0.5):
            simple = source.integer(vertices - 1 if is_connected else 1, max(1, simple))
        is_connected |= simple >= vertices - 1 and source.chance(0.3)
        edges = graph(
            source, vertices, simple, connected=is_connected, acyclic=is_acyclic, first=first
        )
    if len(edges) < count and not is_forest:
        if is_acyclic and not shape:
            edges += [source.choice(edges) for _ in range(count - len(edges) if edges else 0)]
        else:
            edges = _filled(source, rule, max(1, vertices), count, edges)
    return edges + [(first, first)] * (count - len(edges))


def _filled(
    source: Source, rule: syntax.Graph, vertices: int, count: int, edges: list[Edge]
) -> list[Edge]:
    """Add edges at random. Loops and repeats are among them unless the graph is simple."""
    first, last = rule.first, rule.first + vertices - 1
    tries = 2 * (count - len(edges)) + 8
    more = list(zip(source.integers(tries, first, last), source.integers(tries, first, last)))
    if "acyclic" in rule.traits:
        more = [(min(edge), max(edge)) for edge in more if edge[0] != edge[1]]
    if "simple" not in rule.traits:
        return source.shuffled([*edges, *more][:count])
    is_directed = "directed" in rule.traits
    found = {edge if is_directed else (min(edge), max(edge)): edge for edge in edges}
    every = ((a, b) for a in range(first, last + 1) for b in range(first, last + 1))
    for candidates in (more, every):
        for a, b in candidates:
            if len(found) == count:
                return source.shuffled(found.values())
            if a < b or (a > b and "acyclic" not in rule.traits):
                found.setdefault((a, b) if is_directed or a < b else (b, a), (a, b))
    return list(found.values())


def parents_of(
    source: Source, count: int, first: int, shape: str | None, *, relabel: bool
) -> list[int]:
    """Give the parents of `count` vertices below the root. They come first unless relabelled."""
    parents = [parent for parent, _ in tree(source, count + 1, shape=shape, first=0, rooted=True)]
    label = [0, *(source.shuffled(range(1, count + 1)) if relabel else range(1, count + 1))]
    relabelled = [0] * count
    for child, parent in enumerate(parents, 1):
        relabelled[label[child] - 1] = label[parent] + first
    return relabelled
