"""This module draws a tree or a graph."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from propjudge._model.picture import Edge, Graph, Vertex
from propjudge._model.text import counted
from propjudge.reports.diagrams.canvas import Canvas, Diagram, size_of
from propjudge.reports.diagrams.layout import Places, distance_to_segment, hang, spread

_RADIUS = 15
_WIDTH = 330
"""The vertices stay within so many pixels if they can, which suits a phone."""
_LANE = 24
_STEPS = 12
"""A curved edge is drawn in so many straight pieces."""

_Curve = list[complex]


def draw_graph(graph: Graph) -> Diagram:
    places, canvas = _places(graph), Canvas()
    curves = list(_curves(graph, places))
    for _, curve in curves:
        canvas.line("edge", curve)
        canvas.keep_clear(curve)
        if graph.directed:
            tip, back = curve[-1], 11 * _unit(curve[-2] - curve[-1])
            wings = [tip + back * (1 + 0.42j), tip + back * (1 - 0.42j)]
            canvas.line("arrow", [tip, *wings], closed=True)
    for vertex in graph.vertices:
        canvas.circle("vertex marked" if vertex.marks else "vertex", places[vertex.number], _RADIUS)
        canvas.write("number", str(vertex.number), places[vertex.number])
    for edge, curve in curves:
        if edge.label:
            canvas.write_on("weight", edge.label, curve)
    for vertex in graph.vertices:
        for kind, text in (("value", vertex.values), ("tag", " ".join(vertex.marks))):
            if text:
                canvas.write_beside(kind, text, places[vertex.number], _RADIUS + 3)
    return canvas.finish(_description(graph))


def _places(graph: Graph) -> Places:
    joined: dict[int, set[int]] = {vertex.number: set() for vertex in graph.vertices}
    for edge in graph.edges:
        joined[edge.tail].add(edge.head)
        joined[edge.head].add(edge.tail)
    neighbours = {vertex: sorted(others - {vertex}) for vertex, others in joined.items()}
    weight = max((size_of(edge.label).real for edge in graph.edges), default=0)
    value = max(size_of(text).real for v in graph.vertices for text in (v.values, *v.marks))
    if graph.roots:
        column = max(44, weight + 16, value + 26 if any(v.values for v in graph.vertices) else 0)
        level = 80 if weight else 62
        places = hang(neighbours, graph.roots)
        return {v: complex(p.real * column, p.imag * level) for v, p in places.items()}
    length = max(66 if len(joined) > 8 else 80, value + 44, weight + 76 if weight else 0)
    if len(joined) <= 4 and weight:
        length = max(length, 124)
    length *= max(1, math.sqrt(len(graph.edges) / len(joined)))
    return {v: place * length for v, place in spread(neighbours, _WIDTH / length).items()}


def _curves(graph: Graph, places: Places) -> Iterator[tuple[Edge, _Curve]]:
    """Give each edge a line of its own from rim to rim, which passes no other vertex."""
    bundles = defaultdict(list)
    for edge in graph.edges:
        bundles[min(edge.tail, edge.head), max(edge.tail, edge.head)].append(edge)
    for (low, high), edges in bundles.items():
        a, b = places[low], places[high]
        others = [place for vertex, place in places.items() if vertex not in (low, high)]
        if low == high:
            ends = (end for pair in bundles if low in pair for end in pair if end != low)
            way = _freest_way(a, [*others, *(a + 30 * _unit(places[end] - a) for end in ends)])
            least, step = (20, 14) if edges[0].label else (13, 8)
            yield from ((edge, _loop(a, way, least + step * i)) for i, edge in enumerate(edges))
            continue
        widest = max(size_of(edge.label).real for edge in edges)
        lane = max(_LANE, (widest + 8) * abs(_unit(b - a).imag))
        bends = [(i - (len(edges) - 1) / 2) * lane for i in range(len(edges))]
        choices = (
            [_arc(a, b, bend + shift) for bend in bends] for shift in (0, 14, -14, 28, -28, 44, -44)
        )
        curves = _first_that_is_clear(choices, others)
        for edge, curve in zip(edges, curves, strict=True):
            yield edge, curve if edge.tail == low else curve[::-1]


def _first_that_is_clear(choices: Iterator[list[_Curve]], others: list[complex]) -> list[_Curve]:
    tried = []
    for curves in choices:
        pieces = [curve[i : i + 2] for curve in curves for i in range(len(curve) - 1)]
        gap = min((distance_to_segment(o, *p) for o in others for p in pieces), default=math.inf)
        if gap > _RADIUS + 6:
            return curves
        tried.append((gap, curves))
    return max(tried, key=lambda each: each[0])[1]


def _arc(a: complex, b: complex, bend: float) -> _Curve:
    """Join two rims by a curve whose middle lies `bend` pixels to one side."""
    control = (a + b) / 2 + 2j * bend * _unit(b - a)
    a, b = (end + _RADIUS * _unit(control - end) for end in (a, b))
    shares = [step / _STEPS for step in range(_STEPS + 1)] if bend else [0, 1]
    return [(1 - t) ** 2 * a + 2 * t * (1 - t) * control + t**2 * b for t in shares]


def _loop(vertex: complex, way: complex, radius: float) -> _Curve:
    """Give the part of a circle, to one side of the vertex, that lies outside it."""
    apart = radius + _RADIUS * 0.55
    hidden = math.acos((apart**2 + radius**2 - _RADIUS**2) / (2 * apart * radius))
    angles = (hidden + (math.tau - 2 * hidden) * step / 24 for step in range(25))
    return [vertex + way * (apart - cmath.rect(radius, angle)) for angle in angles]


def _freest_way(place: complex, others: Sequence[complex]) -> complex:
    ways = [cmath.rect(1, math.tau * (step - 4) / 16) for step in range(16)]
    return max(ways, key=lambda w: round(min((abs(place + 35 * w - o) for o in others), default=0)))


def _unit(vector: complex) -> complex:
    return vector / abs(vector)


def _description(graph: Graph) -> str:
    def about(vertex: Vertex) -> str:
        return f"Vertex {vertex.number}: {', '.join(filter(None, [vertex.values, *vertex.marks]))}."

    count, word = len(graph.vertices), "to" if graph.directed else "and"
    edges = (f"{e.tail} {word} {e.head}" + f" ({e.label})" * bool(e.label) for e in graph.edges)
    return " ".join(
        [
            f"{count} {'vertex' if count == 1 else 'vertices'}, {counted(len(graph.edges), 'edge')}"
            + (f": {'; '.join(edges)}." if graph.edges else "."),
            *(about(vertex) for vertex in graph.vertices if vertex.values or vertex.marks),
        ]
    )
