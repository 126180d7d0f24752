"""These tests find the structure that lists of integers share: orders, permutations and graphs."""

import itertools
import operator
from collections.abc import Iterable, Sequence

Lists = Sequence[Sequence[int]]

_ORDERS = {
    "increasing": operator.lt,
    "decreasing": operator.gt,
    "nondecreasing": operator.le,
    "nonincreasing": operator.ge,
}
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def say_enough(lists: Sequence[Sequence[object]]) -> bool:
    """Say whether these are long enough to show an order. Any two values are in some order."""
    return sum(len(values) - 1 for values in lists if values) >= 2


def order(lists: Lists) -> str:
    kept = [
        name
        for name, holds in _ORDERS.items()
        if all(all(map(holds, values, itertools.islice(values, 1, None))) for values in lists)
    ]
    return kept[0] if kept and kept != ["nondecreasing", "nonincreasing"] else ""


def are_distinct(lists: Iterable[Sequence[object]]) -> bool:
    return all(len(set(values)) == len(values) for values in lists)


def are_permutations(lists: Lists, first: int) -> bool:
    ends = all(min(p) == first and max(p) == first + len(p) - 1 for p in lists if p)
    return ends and are_distinct(lists)


def stay_below_their_rows(lists: Lists, first: int) -> bool:
    """Say whether the value in row i is one of the first i labels."""
    return all(
        all(map(operator.le, values, itertools.count(first))) and min(values) >= first
        for values in lists
        if values
    )


def are_parents(lists: Lists, first: int) -> bool:
    """Say whether each list gives the parents of all vertices of a tree but the first."""
    return all(
        first <= min(parents)
        and max(parents) <= first + len(parents)
        and _joins(parents, range(first + 1, first + 1 + len(parents))) == len(parents)
        for parents in lists
        if parents
    )


def graph_traits(tails: Lists, heads: Lists, orders: Sequence[int]) -> tuple[str, ...]:
    """Say what all these graphs are, given the ends of their edges and their vertex counts."""
    graphs = list(zip(tails, heads, orders, strict=True))
    joins = [_joins(us, vs) for us, vs, _ in graphs]
    connected = all(joined == n - 1 for joined, n in zip(joins, orders, strict=True))
    traits: tuple[str, ...] = ("connected",) if connected else ()
    if all(joined == len(us) for joined, us in zip(joins, tails, strict=True)):
        return ("tree",) if connected else ("acyclic",)
    if any(any(map(operator.eq, us, vs)) for us, vs, _ in graphs):
        return traits
    if are_distinct([(u, v) if u < v else (v, u) for u, v in _edges(g)] for g in graphs):
        traits = ("simple", *traits)
    elif are_distinct(list(_edges(graph)) for graph in graphs):
        return ("simple", "directed")
    # Edges that all point upward have no cycle anyway, and `u < v` says so.
    upward = any(
        all(all(map(holds, us, vs)) for us, vs, _ in graphs) for holds in (operator.lt, operator.gt)
    )
    if not upward and all(_has_no_directed_cycle(us, vs) for us, vs, _ in graphs):
        return (*traits, "directed", "acyclic")
    return traits


def _edges(graph: tuple[Sequence[int], Sequence[int], int]) -> Iterable[tuple[int, int]]:
    return zip(graph[0], graph[1], strict=True)


def _joins(tails: Sequence[int], heads: Sequence[int]) -> int:
    """Count the edges that join two components."""
    above: dict[int, int] = {}

    def root(vertex: int) -> int:
        while vertex in above:
            parent = above[vertex]
            above[vertex] = grandparent = above.get(parent, parent)
            vertex = grandparent
        return vertex

    for tail, head in zip(tails, heads, strict=True):
        if (tail := root(tail)) != (head := root(head)):
            above[head] = tail
    return len(above)


def _has_no_directed_cycle(tails: Sequence[int], heads: Sequence[int]) -> bool:
    leaving: dict[int, list[int]] = {}
    entering = dict.fromkeys(tails, 0)
    for tail, head in zip(tails, heads, strict=True):
        leaving.setdefault(tail, []).append(head)
        entering[head] = entering.get(head, 0) + 1
    free = [vertex for vertex, edges in entering.items() if not edges]
    for vertex in free:
        for head in leaving.get(vertex, ()):
            entering[head] -= 1
            if not entering[head]:
                free.append(head)
    return len(free) == len(entering)
