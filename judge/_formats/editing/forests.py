"""A spanning forest says which vertices form a subtree, and what a removed vertex merges into."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Forest:
    order: list[int]
    """Each vertex comes after its parent, and each subtree is a consecutive part."""
    parents: list[int]
    """A root is its own parent."""

    @classmethod
    def spanning(cls, vertices: int, edges: Iterable[tuple[int, int]]) -> Forest:
        neighbours: list[list[int]] = [[] for _ in range(vertices)]
        for a, b in edges:
            neighbours[a].append(b)
            neighbours[b].append(a)
        order, parents = [], [-1] * vertices
        for root in range(vertices):
            if parents[root] >= 0:
                continue
            parents[root], pending = root, [root]
            while pending:
                order.append(vertex := pending.pop())
                for other in neighbours[vertex]:
                    if parents[other] < 0:
                        parents[other] = vertex
                        pending.append(other)
        return cls(order, parents)

    def heirs(self, keep: Sequence[bool]) -> list[int]:
        """Give each vertex its nearest kept ancestor, or else the first kept vertex of its tree."""
        heirs, adopter = list(range(len(keep))), -1
        orphans: list[int] = []
        for vertex in self.order:
            parent = self.parents[vertex]
            if parent == vertex:
                orphans, adopter = [], -1
            if keep[vertex]:
                if adopter < 0:
                    adopter = vertex
                    for orphan in orphans:
                        heirs[orphan] = vertex
            elif adopter < 0:
                orphans.append(vertex)
            else:
                heirs[vertex] = heirs[parent]
        return heirs
