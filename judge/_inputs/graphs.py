"""Trees and graphs of varied shape, as lists of edges."""

from math import isqrt

from propjudge._inputs.source import Source

Edge = tuple[int, int]

TREE_SHAPES = ("random", "deep", "path", "star", "binary", "caterpillar", "broom")


def tree(
    source: Source, vertices: int, *, shape: str | None = None, first: int = 1, rooted: bool = False
) -> list[Edge]:
    """The edges of a tree on vertices numbered from `first`.

    `shape` is random, deep, path, star, binary, caterpillar or broom; by default any of them.
    `rooted` gives (parent, child) for each child in order, with every parent below its child.
    """
    shape = shape or source.choice(("random", *TREE_SHAPES))
    if shape not in TREE_SHAPES:
        raise ValueError(f"unknown shape {shape!r}; choose from {', '.join(TREE_SHAPES)}")
    spine = max(1, vertices // 2)

    def parent(child: int) -> int:
        if shape == "path" or (shape in ("caterpillar", "broom") and child < spine):
            return child - 1
        if shape in ("random", "caterpillar"):
            return source.integer(0, (child if shape == "random" else spine) - 1)
        if shape == "deep":
            return child - 1 - source.integer(0, min(child - 1, 2))
        return 0 if shape == "star" else spine - 1 if shape == "broom" else (child - 1) // 2

    edges = [(parent(child), child) for child in range(1, vertices)]
    return _numbered(edges if rooted else _disguised(source, vertices, edges, turn=True), first)


def graph(
    source: Source,
    vertices: int,
    edges: int,
    *,
    connected: bool = False,
    acyclic: bool = False,
    first: int = 1,
) -> list[Edge]:
    """Exactly `edges` edges, without loops or repeats: uniform, local, round a hub, or a clique.

    With `acyclic`, the edges, taken as directed, form no cycle.
    """
    pairs = vertices * (vertices - 1) // 2
    least = max(0, vertices - 1) if connected else 0
    if not least <= edges <= pairs:
        raise ValueError(f"such a graph of {vertices} vertices has {least} to {pairs} edges")
    found = dict.fromkeys(tree(source, vertices, first=0, rooted=True) if connected else ())
    style = source.choice(("uniform", "uniform", "local", "hub", "clique"))
    for _ in range(2 * edges):  # A bounded number of tries, whatever is drawn.
        if len(found) == edges:
            break
        top = min(vertices, isqrt(2 * edges) + 2) if style == "clique" else vertices
        high = source.integer(1, top - 1)
        near = min(high - 1, 2 * edges // vertices + 2)
        low = source.integer(0, near if style in ("local", "hub") else high - 1)
        found[high - 1 - low if style == "local" else low, high] = None
    spare = ((low, low + gap) for gap in range(1, vertices) for low in range(vertices - gap))
    while len(found) < edges:
        found[next(spare)] = None
    return _numbered(_disguised(source, vertices, list(found), turn=not acyclic), first)


def _disguised(source: Source, vertices: int, edges: list[Edge], *, turn: bool) -> list[Edge]:
    """Mostly with labels, order and directions shuffled, so that nothing can rely on them."""
    if not source.chance(0.75):
        return edges
    label = source.shuffled(range(vertices))
    turns = source.integers(len(edges), 0, int(turn))
    pairs = zip(edges, turns, strict=True)
    return source.shuffled(
        (label[b], label[a]) if t else (label[a], label[b]) for (a, b), t in pairs
    )


def _numbered(edges: list[Edge], first: int) -> list[Edge]:
    return [(a + first, b + first) for a, b in edges]
