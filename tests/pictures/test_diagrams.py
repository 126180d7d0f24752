import random
import re
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from propjudge._model.picture import Edge, Graph, Interval, Matrix, Panel, Plane, Point, Vertex
from propjudge.reports.diagrams.graphs import draw_graph
from propjudge.reports.diagrams.intervals import draw_intervals
from propjudge.reports.diagrams.layout import distance_to_segment
from propjudge.reports.diagrams.panels import figures
from propjudge.reports.diagrams.planes import draw_plane


def graph(count, pairs, **fields):
    vertices = tuple(Vertex(number=number) for number in range(1, count + 1))
    return Graph(vertices=vertices, edges=tuple(Edge(tail=a, head=b) for a, b in pairs), **fields)


def centres(diagram):
    numbers = (label for label in diagram.labels if label.kind == "number")
    return {int(label.text): complex(float(label.x), float(label.y)) for label in numbers}


def lines(diagram, kind):
    paths = (shape.path for shape in diagram.shapes if shape.kind.startswith(kind))
    return [
        [complex(float(x), float(y)) for x, y in re.findall(r"[ML](\S+) (-?[\d.]+)", path)]
        for path in paths
    ]


@pytest.mark.parametrize("seed", range(30))
def test_each_edge_has_a_line_of_its_own_that_touches_only_its_ends(seed):
    chance = random.Random(seed)
    count = chance.randint(1, 9)
    pairs = [(chance.randint(1, count), chance.randint(1, count)) for _ in range(count + seed % 5)]
    diagram = draw_graph(graph(count, pairs, directed=True))
    places, edges = centres(diagram), lines(diagram, "edge")

    def nearest(point):
        return min(places, key=lambda vertex: abs(places[vertex] - point))

    assert diagram == draw_graph(graph(count, pairs, directed=True))
    assert all(abs(a - b) > 34 for a, b in combinations(places.values(), 2))
    assert sorted((nearest(line[0]), nearest(line[-1])) for line in edges) == sorted(pairs)
    assert [arrow[0] for arrow in lines(diagram, "arrow")] == [line[-1] for line in edges]
    assert len({frozenset(line) for line in edges}) == len(pairs)
    for line in edges:
        for vertex in set(places) - {nearest(line[0]), nearest(line[-1])}:
            assert min(distance_to_segment(places[vertex], *piece) for piece in pairwise(line)) > 16


def test_a_rooted_tree_hangs_in_levels():
    places = centres(draw_graph(graph(4, [(1, 2), (2, 3), (3, 4)], roots=(2,))))
    assert places[2].imag < places[1].imag == places[3].imag < places[4].imag


def test_a_long_path_is_folded_to_fit_a_phone():
    diagram = draw_graph(graph(30, pairwise(range(1, 31))))
    assert diagram.width < 390 and diagram.height < 390


def test_points_keep_their_shape_far_from_the_origin():
    far = 10**18
    corners = [(far, far), (far + 2, far), (far, far + 2)]
    points = tuple(Point(x=str(x), y=str(y)) for x, y in corners)
    corner, east, north = (dot[0] for dot in lines(draw_plane(Plane(points=points)), "dot"))
    assert (east - corner).real > 50
    assert north - corner == (east - corner) * -1j


def test_points_that_run_together_are_pointed_out():
    points = tuple(Point(x=x, y="0") for x in ("0", "1", "1000000"))
    assert "too close" in draw_plane(Plane(points=points)).note


def test_a_slight_overlap_of_long_intervals_is_still_seen():
    diagram = draw_intervals(
        [Interval(low="1", high="500001"), Interval(low="500000", high="999999")]
    )
    first, second = lines(diagram, "stretch")
    assert first[1].real - second[0].real >= 7
    assert "not to scale" in diagram.note


@pytest.mark.parametrize(
    "damage",
    [
        {"graph": graph(1, [(1, 2)])},
        {"graph": graph(0, [])},
        {"graph": graph(5000, [])},
        {"matrix": Matrix(cells=())},
        {"plane": Plane(points=(Point(x="nan", y="1"),))},
        {"plane": Plane(points=(Point(x="1e999999999", y="1"),))},
        {"intervals": (Interval(low="1", high="2", brackets="["),)},
    ],
)
def test_a_damaged_panel_is_left_out(damage):
    (figure,) = figures([replace(Panel(title="Picture"), **damage)])
    assert (figure.diagram, figure.caption) == (None, "It could not be drawn.")
