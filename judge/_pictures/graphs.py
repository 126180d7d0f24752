"""This module draws trees and graphs, with the values that belong to their vertices and edges."""

import re
from collections import defaultdict
from collections.abc import Iterator

from propjudge._formats.graphs import closing_edges
from propjudge._formats.language import syntax
from propjudge._formats.schema import Field, Kind, fields_in
from propjudge._model.picture import Edge, Graph, Panel, Vertex
from propjudge._pictures.edge_lists import VERTEX, EdgeList, edge_lists
from propjudge._pictures.story import mention
from propjudge._pictures.subjects import (
    Grounds,
    Instance,
    is_listed,
    ith,
    listed,
    too_large,
    too_many,
)

MOST_VERTICES, MOST_EDGES = 30, 45
_MOST_MARKS = 8
_NAMES_OF_VERTICES = {"s", "t", "start", "finish", "source", "target", "sink", "root"}
_OF_EACH_VERTEX = (
    rf"\b{VERTEX} (?:number )?[ijvu]\b|\b[ijvu]\W*th {VERTEX}|\b(?:each|every) {VERTEX}"
    rf"|\b(?:of|on|in|at|for) (?:the |all )?(?:corresponding )?{VERTEX}"
)


def graphs(grounds: Grounds) -> Iterator["GraphSubject"]:
    lists = list(edge_lists(grounds))
    grounds.taken.update(own for each in lists for own in each.ends)
    for each in lists:
        if each.skips_root and not grounds.story.says(r"\bi\+1", *each.ends):
            grounds.first_subscripts |= dict.fromkeys(each.ends[0].table.fields, each.first + 1)
    # With two graphs, nothing tells to which of them a vertex's value belongs.
    return (GraphSubject(each, grounds, is_alone=len(lists) == 1) for each in lists)


class GraphSubject:
    def __init__(self, edges: EdgeList, grounds: Grounds, *, is_alone: bool) -> None:
        self.home, self._edges, self._grounds = edges.home, edges, grounds
        story, in_row = grounds.story, grounds.others_in_row(*edges.ends)
        self._sizes = {size for last in edges.lasts for size in fields_in(last)}
        self._weights = in_row
        if len(edges.ends) == 1 and story:
            self._weights = [own for own in in_row if story.says(r"\b(?:edge|road|length)", own)]
        self._values = [own for own in in_row if own not in self._weights]
        grounds.taken.update(in_row)
        free = grounds.fields_within(self.home) if is_alone and not grounds.is_guessed else []
        self._values += [own for own in free if self._is_of_each_vertex(own)]
        self._pointers = [o for o in free if o not in self._values and self._is_a_vertex(o)]
        grounds.taken.update(self._pointers)

    def _is_of_each_vertex(self, own: Field) -> bool:
        grounds, count = self._grounds, own.table.count
        if not is_listed(own):
            is_as_long = bool(own.length and self._sizes & {*grounds.tops(own.length, self.home)})
        else:
            is_as_long = count in self._sizes and own.table.parent is self.home
        if not (is_as_long and grounds.story):
            orders = (
                s for s in grounds.schema.structures if isinstance(s.rule, syntax.Permutation)
            )
            return is_as_long and not any(own in order.fields for order in orders)
        is_an_order = grounds.story.says(r"\b(?:order|sequence of vertices|quer(?:y|ies))\b", own)
        return grounds.story.says(_OF_EACH_VERTEX, own) and not is_an_order

    def _is_a_vertex(self, own: Field) -> bool:
        grounds = self._grounds
        tops = grounds.tops(own, self.home)
        if own.kind is not Kind.INTEGER or own in self._sizes:
            return False
        if not any(set(fields_in(top)) == self._sizes for top in tops):
            return False
        if not grounds.story:
            return own.name.lower() in _NAMES_OF_VERTICES and not is_listed(own)
        return grounds.story.says(
            rf"\b(?:{VERTEX}|root|rooted at) (?:number(?:ed)? )?(?:«\w+»(?:,| and| to) ?)?"
            rf"{mention(own)}|{mention(own)}\W*th {VERTEX}"
        )

    def draw(self, instance: Instance) -> Panel | None:
        given = self._edges
        last = max(map(instance.number, given.lasts))
        count = last - given.first + 1
        edges = self._edges_of(instance, last)
        if count < 1 or edges is None:
            return None
        is_forest = not closing_edges((e.tail for e in edges), (e.head for e in edges))
        is_tree = is_forest and len(edges) == count - 1
        title = "Tree" if is_tree and self._is_called_a_tree() else "Graph"
        title = f"Directed {title.lower()}" if given.directed else title
        if count > MOST_VERTICES:
            return too_large(title, f"{count:,} vertices", str(MOST_VERTICES))
        if len(edges) > MOST_EDGES:
            return too_many(title, len(edges), "edge", MOST_EDGES)
        numbers = range(given.first, last + 1)
        roots = self._roots(instance, numbers, edges) if is_forest else []
        roots = roots if len(roots) == count - len(edges) else []
        values, marks = self._vertex_values(instance, numbers), self._marks(instance, last)
        for root in roots:
            marks[root] = list(dict.fromkeys(["root", *marks[root]]))
        vertices = (Vertex(number=n, values=values[n], marks=tuple(marks[n])) for n in numbers)
        graph = Graph(
            vertices=tuple(vertices),
            edges=tuple(edges),
            directed=bool(given.directed),
            roots=tuple(roots),
        )
        return Panel(title=title, caption=self._caption(graph, is_tree), graph=graph)

    def _is_called_a_tree(self) -> bool:
        rules = (s.rule for s in self._grounds.schema.structures if self._edges.ends[0] in s.fields)
        is_declared = any("tree" in getattr(rule, "traits", ()) for rule in rules)
        return is_declared or (len(self._edges.ends) == 1 and not self._edges.directed)

    def _edges_of(self, instance: Instance, last: int) -> list[Edge] | None:
        """Give None if some end is not a vertex, since the reading of it must then be wrong."""
        given = self._edges
        ends = [[entry.value for entry in instance.entries(own)] for own in given.ends]
        if len(ends) == 1:
            ends.insert(0, list(range(last + 1 - len(ends[0]), last + 1)))
        labels = instance.described(self._weights, named=self._names_weights) or [""] * len(ends[0])
        edges = [Edge(tail=a, head=b, label=c) for a, b, c in zip(*ends, labels, strict=True)]
        if given.gives_parents:  # A root's parent is written as 0, as -1 or as itself.
            edges = [edge for edge in edges if edge.head >= given.first and edge.head != edge.tail]
        are_vertices = all(given.first <= end <= last for e in edges for end in (e.tail, e.head))
        return edges if are_vertices else None

    @property
    def _names_weights(self) -> bool:
        return len(self._weights) > 1 and not self._grounds.is_guessed

    def _roots(self, instance: Instance, numbers: range, edges: list[Edge]) -> list[int]:
        if self._edges.gives_parents:
            return sorted(set(numbers) - {edge.tail for edge in edges})
        one = r"(?:the )?(?:vertex|node|city)? ?(?:(?:with )?(?:the )?(?:number|index)(?:ed)? )?"
        which = r"([01]\b|«\w+»)"
        told = self._grounds.story.matches(
            rf"\broot(?:ed)?(?: of the tree| vertex| node)?(?: is)? (?:is|at|in) {one}{which}"
            rf"|\b(?:vertex|node) {which} (?:is|as|being) (?:the|its) root"
        )
        scalars = {f"«{own.name}»": own for own in self._pointers if not is_listed(own)}
        found = {match[1] or match[2] for match in told}
        if not self._grounds.story:
            found = {name for name in scalars if name == "«root»"}
        if len(found) != 1 or self._grounds.story.says(r"\bre-?root|\bchange the root|\bunrooted"):
            return []
        (name,) = found
        if name in scalars:
            return [entry.value for entry in instance.entries(scalars[name])]
        return [int(name)] if name.isdecimal() and int(name) in numbers else []

    def _vertex_values(self, instance: Instance, numbers: range) -> dict[int, str]:
        parts: dict[int, list[str]] = {number: [] for number in numbers}
        for own in self._values:
            texts = [entry.text for entry in instance.entries(own)]
            texts = texts if is_listed(own) else list("".join(texts))
            if len(texts) == len(numbers) or own.table is self._edges.ends[0].table:
                for number, text in zip(reversed(numbers), reversed(texts), strict=False):
                    parts[number].append(f"{own.name}={text}")
        return {number: " ".join(each) for number, each in parts.items()}

    def _marks(self, instance: Instance, last: int) -> dict[int, list[str]]:
        marks: dict[int, list[str]] = defaultdict(list)
        entries = [entry for own in self._pointers for entry in instance.entries(own)]
        if len(entries) > _MOST_MARKS:
            entries = [entry for entry in entries if not entry.name.subscripts]
        for entry in entries:
            marks[entry.value].append(entry.name.label)
        for size in self._sizes:
            journeys = self._grounds.story.matches(
                rf"\bfrom (?:the )?{VERTEX} 1 to (?:the )?{VERTEX} {mention(size)}(?![-+])"
            )
            is_told = any(not re.search("numbered|label|called", j.string) for j in journeys)
            if is_told and self._edges.first == 1 and instance.number(size) == last:
                marks[1].append("start")
                marks[last].append("goal")
        return marks

    def _caption(self, graph: Graph, is_tree: bool) -> str:
        """Say what the edges are, since a story may have others that the input does not list."""
        *tail, head = map(ith, self._edges.ends)
        sign = "→" if graph.directed else "–"
        said = f"The edges are {tail[0] if tail else 'i'} {sign} {head}"
        if self._edges.gives_parents or not (tail or graph.directed):
            said = f"The edges are given by {self._edges.ends[0].name}"
        said += f", labelled with {listed(self._weights)}." if self._weights else "."
        if self._grounds.is_guessed:
            said = "That the input lists edges is guessed from examples."
        if self._edges.directed is None and not (is_tree and self._grounds.is_guessed):
            said += " It is not clear whether they have a direction, so none is drawn."
        return said if graph.edges else ""
