import pytest
from hypothesis import given
from hypothesis import strategies as st

from propjudge import Source
from propjudge._inputs.graphs import TREE_SHAPES
from propjudge.generators import array, graph, grid, integer, lines, permutation, string, tree

sources = st.integers().map(Source)


class Simplest(Source):
    def _below(self, bound, simplest):
        return simplest


def components(vertices, edges):
    leader = list(range(vertices + 1))

    def find(vertex):
        while leader[vertex] != vertex:
            leader[vertex] = vertex = leader[leader[vertex]]
        return vertex

    for a, b in edges:
        leader[find(a)] = find(b)
    return len({find(vertex) for vertex in range(1, vertices + 1)})


@given(sources, st.integers(0, 30), st.integers(-(10**19), 10**19), st.integers(0, 10**19))
def test_values_stay_within_their_bounds(source, length, low, span):
    values = array(source, length, low, low + span)
    assert len(values) == length
    assert all(low <= value <= low + span for value in [*values, integer(source, low, low + span)])
    distinct = array(source, length, low, low + span + length, distinct=True)
    assert len({value for value in distinct if low <= value <= low + span + length}) == length


def test_integers_favour_their_bounds():
    drawn = [integer(Source(seed), -(10**9), 10**9) for seed in range(200)]
    assert {-(10**9), 0, 10**9} <= set(drawn) and len(set(drawn)) > 60


@given(sources, st.integers(0, 30))
def test_sequences_have_the_size_and_the_letters_asked_for(source, length):
    assert sorted(permutation(source, length)) == list(range(1, length + 1))
    text = string(source, length, "xyz")
    assert len(text) == length and set(text) <= set("xyz")
    rows = grid(source, 3, length)
    assert list(map(len, rows)) == [length] * 3 and set("".join(rows)) <= set(".#")


@given(sources, st.integers(1, 30), st.sampled_from(TREE_SHAPES))
def test_a_tree_is_a_tree(source, vertices, shape):
    edges = tree(source, vertices, shape=shape)
    assert (len(edges), components(vertices, edges)) == (vertices - 1, 1)
    assert all(parent < child for parent, child in tree(source, vertices, rooted=True))


@given(st.one_of(sources, st.just(Simplest(0))), st.integers(1, 12), st.data())
def test_a_graph_is_simple_and_has_exactly_its_edges(source, vertices, data):
    count = data.draw(st.integers(vertices - 1, vertices * (vertices - 1) // 2))
    edges = graph(source, vertices, count, connected=True)
    assert len({frozenset(edge) for edge in edges if edge[0] != edge[1]}) == len(edges) == count
    assert components(vertices, edges) == 1


@given(sources)
def test_an_acyclic_graph_has_a_topological_order(source):
    import graphlib

    sorter = graphlib.TopologicalSorter()
    for a, b in graph(source, 8, 20, acyclic=True):
        sorter.add(b, a)
    assert len(list(sorter.static_order())) >= 7


@pytest.mark.parametrize(
    "make",
    [
        lambda source, n: array(source, n, 1, 10**9, distinct=True),
        permutation,
        string,
        lambda source, n: tree(source, n + 1),
        lambda source, n: graph(source, n, n, connected=True),
    ],
)
def test_blocks_scale_to_200_000(make):
    assert len(make(Source(1), 200_000)) == 200_000


def test_lines_writes_edges_and_grids():
    assert lines([(1, 2), (2, 3)]) + lines(["..#"]) == "1 2\n2 3\n..#\n"
