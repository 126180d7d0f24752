"""These functions look for cycles in a list of edges, whose vertices may have any numbers."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable


def closing_edges(tails: Iterable[int], heads: Iterable[int]) -> list[int]:
    """List the edges whose ends the earlier edges already join, whatever their directions."""
    leader: dict[int, int] = {}
    closing = []
    for edge, (a, b) in enumerate(zip(tails, heads)):
        # Each step points a vertex at its leader's leader, which keeps the paths short.
        while a in leader:
            leader[a] = a = leader.get(leader[a], leader[a])
        while b in leader:
            leader[b] = b = leader.get(leader[b], leader[b])
        if a == b:
            closing.append(edge)
        else:
            leader[b] = a
    return closing


def edge_on_a_cycle(tails: list[int], heads: list[int]) -> list[int]:
    """List one edge that lies on a directed cycle, or none if there is no cycle."""
    leaving = defaultdict(list)
    for tail, head in zip(tails, heads):
        leaving[tail].append(head)
    entering = Counter(heads)
    free = [vertex for vertex in leaving if not entering[vertex]]
    for vertex in free:
        for head in leaving.get(vertex, ()):
            entering[head] -= 1
            if not entering[head]:
                free.append(head)
    # Each vertex that is left has an edge from another, so walking backward must come round.
    back = {head: edge for edge, head in enumerate(heads) if entering[tails[edge]]}
    seen: set[int] = set()
    vertex = next(iter(back), 0)
    while back and vertex not in seen:
        seen.add(vertex)
        vertex = tails[back[vertex]]
    return [back[vertex]] if back else []
