"""This module places the vertices of a small graph, the same way every time.

It uses no library: NetworkX's layouts need NumPy, which would outweigh all that propjudge installs,
and igraph and grandalf are under the GPL or the EPL. An edge's ideal length here is 1.
"""

import cmath
import math
import random
from collections.abc import Mapping, Sequence
from itertools import combinations, count

Places = dict[int, complex]
Neighbours = Mapping[int, Sequence[int]]

_ROUNDS = 40
_OVERSHOOT = 1.6
"""A vertex moves this much further than it is pulled, so that chains straighten sooner."""
_EFFORT = 2400
"""A component gets this many starts, divided by the square of its size."""
_MOST_STARTS = 8
_CLOSEST = 0.62


def hang(neighbours: Neighbours, roots: Sequence[int]) -> Places:
    """Place a forest in levels, with a column for each leaf and each parent in the middle."""
    places: Places = {}
    columns, seen = count(), set(roots)

    def place(vertex: int, depth: int) -> float:
        children = [child for child in neighbours[vertex] if child not in seen]
        seen.update(children)
        below = [place(child, depth + 1) for child in children] or [next(columns)]
        places[vertex] = complex((below[0] + below[-1]) / 2, depth)
        return places[vertex].real

    for root in roots:
        place(root, 0)
    return places


def spread(neighbours: Neighbours, width: float) -> Places:
    """Place each component by itself, and put them in rows of about this width."""
    places: Places = {}
    corner, bottom = 0j, 0.0
    for component in _components(neighbours):
        own = _winding(component, neighbours, width)
        own = own or _turned(_best_of_several(component, neighbours), width)
        low, high = _box(own)
        if corner.real and corner.real + (high - low).real > width:
            corner = complex(0, bottom + 0.8)
        places |= {vertex: place - low + corner for vertex, place in own.items()}
        bottom = max(bottom, (corner + high - low).imag)
        corner += (high - low).real + 0.8
    return places


def distance_to_segment(point: complex, a: complex, b: complex) -> float:
    along = ((point - a) / (b - a)).real if a != b else 0
    return abs(point - a - (b - a) * min(1, max(0, along)))


def _components(neighbours: Neighbours) -> list[list[int]]:
    """List each component's vertices depth first, with the largest component first."""
    components: list[list[int]] = []
    seen: set[int] = set()
    for start in neighbours:
        pending, component = [start], []
        while pending:
            if (vertex := pending.pop()) not in seen:
                seen.add(vertex)
                component.append(vertex)
                pending += reversed(neighbours[vertex])
        components += [component] * bool(component)
    return sorted(components, key=len, reverse=True)


def _winding(vertices: list[int], neighbours: Neighbours, width: float) -> Places | None:
    """Lay a path to and fro in rows, since straight it would be too long. Give None for others."""
    ends = [vertex for vertex in vertices if len(neighbours[vertex]) < 2]
    if not ends or any(len(neighbours[vertex]) > 2 for vertex in vertices):
        return None
    across, places = max(2, int(width) + 1), {min(ends): 0j}
    for vertex, distance in _distances(min(ends), neighbours).items():
        row, column = divmod(distance, across)
        places[vertex] = complex(across - 1 - column if row % 2 else column, row * 0.8)
    return places


def _best_of_several(vertices: list[int], neighbours: Neighbours) -> Places:
    """Start from a circle, and then from random places, until the drawing has no flaw."""
    distances = {vertex: _distances(vertex, neighbours) for vertex in vertices}
    edges = [(a, b) for a in vertices for b in neighbours[a] if a < b]
    places = {v: cmath.rect(1, math.tau * i / len(vertices)) for i, v in enumerate(vertices)}
    chance, tried = random.Random(0), []
    for _ in range(min(_MOST_STARTS, _EFFORT // len(vertices) ** 2 + 1)):
        _relax(places, distances)
        tried.append((_flaws(places, edges), places))
        if not tried[-1][0]:
            break
        places = {vertex: complex(chance.random(), chance.random()) for vertex in vertices}
    best = min(tried, key=lambda each: each[0])[1]
    closest = min(abs(a - b) for a, b in combinations(best.values(), 2))
    return {vertex: place * max(1, _CLOSEST / closest) for vertex, place in best.items()}


def _distances(start: int, neighbours: Neighbours) -> dict[int, int]:
    found, pending = {start: 0}, [start]
    for vertex in pending:
        for other in neighbours[vertex]:
            if other not in found:
                found[other] = found[vertex] + 1
                pending.append(other)
    del found[start]
    return found


def _relax(places: Places, distances: Mapping[int, Mapping[int, int]]) -> None:
    """Bring distances on the page close to those in the graph, by stress majorization."""
    for _ in range(_ROUNDS):
        for vertex, others in distances.items():
            here, pull, weight = places[vertex], 0j, 0.0
            for other, distance in others.items():
                away = here - places[other] or 1e-6
                pull += (places[other] + distance * away / abs(away)) / distance**2
                weight += 1 / distance**2
            places[vertex] += _OVERSHOOT * (pull / weight - here)


def _flaws(places: Places, edges: Sequence[tuple[int, int]]) -> int:
    """Count the crossings, and more heavily the vertices that lie on an edge of others."""

    def parts(edge: tuple[int, int], other: tuple[int, int]) -> bool:
        a, b = places[edge[0]], places[edge[1]]
        left, right = (((places[end] - a) * (b - a).conjugate()).imag for end in other)
        return left * right < -1e-9

    crossings = sum(parts(e, f) and parts(f, e) for e, f in combinations(edges, 2))
    return crossings + 3 * sum(
        distance_to_segment(place, places[a], places[b]) < 0.25
        for a, b in edges
        for vertex, place in places.items()
        if vertex not in (a, b)
    )


def _turned(places: Places, width: float) -> Places:
    """Turn it to be as low as the width allows, with its first vertex towards the top left."""

    def badness(turned: Places) -> tuple[float, float, float]:
        low, high = _box(turned)
        first = turned[min(turned)] - low
        size = high - low
        return (
            round(max(width, size.real), 1),
            round(size.imag, 1),
            round(first.real + first.imag, 1),
        )

    first, second, *_ = places.values()
    level = -cmath.phase(second - first)
    turns = [cmath.rect(1, level + math.tau * step / 24) for step in range(24)]
    return min(({v: p * turn for v, p in places.items()} for turn in turns), key=badness)


def _box(places: Places) -> tuple[complex, complex]:
    xs, ys = [p.real for p in places.values()], [p.imag for p in places.values()]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))
