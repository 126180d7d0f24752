import pytest

GRAPH = "n m  in 1..99\nrepeat m\n    u v  as graph on n"
PAIRS = "n m  in 1..99\nrepeat m\n    u v  in 1..n"
TREE = "n  in 1..99\nrepeat n-1\n    u v  as tree on n"
PATH = "3\n1 2\n2 3\n"


def edges(panel):
    return [(edge.tail, edge.head) for edge in panel.graph.edges]


def marks(panel):
    return {vertex.number: vertex.marks for vertex in panel.graph.vertices if vertex.marks}


def test_a_format_alone_gives_weights_values_direction_and_a_start(drawn):
    format = (
        "n m  in 1..9\ns k  in 1..n\na[n]  in 0..9\n"
        "repeat m\n    u v w  with u v as directed graph on n, w in 0..9"
    )
    (panel,) = drawn(format, "3 3\n2 1\n7 8 9\n1 2 4\n1 2 5\n2 2 6\n")
    assert panel.graph.directed
    assert edges(panel) == [(1, 2), (1, 2), (2, 2)]
    assert [edge.label for edge in panel.graph.edges] == ["4", "5", "6"]
    assert [vertex.values for vertex in panel.graph.vertices] == ["a=7", "a=8", "a=9"]
    assert marks(panel) == {2: ("s",)}


@pytest.mark.parametrize(
    ("story", "arrow"),
    [
        ("Road $i$ is one-way, and leads from town $u_i$ to town $v_i$.", (1, 2)),
        ("There is a directed edge from $v_i$ to $u_i$.", (2, 1)),
        ("A directed edge goes from $u$ to $v$. You may turn it into one from $v$ to $u$.", (1, 2)),
        ("Road $i$ runs from $u_i$ to $v_i$. All roads are bidirectional.", None),
        ("An edge joins $u_i$ and $v_i$. The graph is undirected. Make it directed.", None),
        ("A road leads from $u_i$ to $v_i$, and from $v_i$ to $u_i$.", None),
        ("By road $i$ you can go from town $u_i$ to town $v_i$, but not vice versa.", (1, 2)),
        ("Road $i$ runs from $u_i$ to $v_i$. The roads are not bidirectional.", (1, 2)),
        ("Road $i$ runs from $u_i$ to $v_i$. The roads are not directed.", None),
    ],
)
@pytest.mark.parametrize("format", [GRAPH, PAIRS])
def test_arrows_are_drawn_only_as_the_statement_says(drawn, format, story, arrow):
    (panel,) = drawn(format, "2 1\n1 2\n", story)
    assert (edges(panel)[0] if panel.graph.directed else None) == arrow


def test_it_says_when_the_direction_is_unknown(drawn):
    (panel,) = drawn(GRAPH, "3 1\n1 2\n", "The edges are $u_i$, $v_i$.")
    assert not panel.graph.directed
    assert "not clear" in panel.caption
    mixed = "There is an undirected edge between $u$ and $v$, or a directed one from $u$ to $v$."
    assert "not clear" in drawn(TREE, PATH, mixed)[0].caption


@pytest.mark.parametrize(
    "story",
    [
        "",
        "Swap the cards $u_i$ and $v_i$.",
        "The road is long enough that $u_i + v_i \\le n$.",
        "Each query asks how many roads lie between $u_i$ and $v_i$.",
        "An edge joins vertex $u_i$ of the left part and vertex $v_i$ of the right part.",
    ],
)
def test_other_pairs_are_not_edges(drawn, story):
    assert drawn(PAIRS, "3 1\n1 2\n", story) == ()


@pytest.mark.parametrize(
    ("story", "roots"),
    [
        ("", ()),
        ("The tree has an edge from $u_i$ to $v_i$.", ()),
        ("The tree is rooted at vertex $1$.", (1,)),
        ("Vertex $1$ is the root.", (1,)),
        ("Choose any vertex as the root.", ()),
        ("The tree is rooted at vertex $10$ at first.", ()),
    ],
)
def test_a_tree_has_a_root_only_if_it_is_given_one(drawn, story, roots):
    (panel,) = drawn(TREE, PATH, story)
    assert (panel.title, panel.graph.roots, panel.graph.directed) == ("Tree", roots, False)


def test_the_root_may_be_a_value(drawn):
    format = "n  in 1..9\nr  in 1..n\nrepeat n-1\n    u v  as tree on n"
    (panel,) = drawn(format, "3\n2\n1 2\n2 3\n", "The tree is rooted at vertex $r$.")
    assert marks(panel) == {2: ("root", "r")}


@pytest.mark.parametrize(
    ("rule", "text", "story", "expected", "roots"),
    [
        ("p[n-1]  as parents", "3\n1 1\n", "", [(2, 1), (3, 1)], (1,)),
        ("p[n-1]  as parents from 0", "3\n0 1\n", "", [(1, 0), (2, 1)], (0,)),
        ("p[n-1]  as parents", "3\n1 1\n", "An edge joins $i$ and $p_i$.", [(2, 1), (3, 1)], ()),
        ("p[n]  in -1..n", "3\n-1 3 -1\n", "The boss of worker $i$ is $p_i$.", [(2, 3)], (1, 3)),
        ("p[n]  in 1..n", "2\n2 2\n", "An edge goes from $i$ to $p_i$.", [(1, 2), (2, 2)], ()),
    ],
)
def test_a_list_can_give_each_vertex_its_edge(drawn, rule, text, story, expected, roots):
    (panel,) = drawn(f"n  in 2..9\n{rule}", text, story)
    assert (edges(panel), panel.graph.roots) == (expected, roots)


def test_an_order_of_the_vertices_is_not_taken_for_their_values(drawn):
    format, text = TREE + "\na[n]  in 1..n", PATH + "3 1 2\n"
    (values,) = drawn(format, text, "Vertex $i$ has the colour $a_i$.")
    (order,) = drawn(format, text, "Each vertex is visited once, in the order $a$.")
    assert [vertex.values for vertex in values.graph.vertices] == ["a=3", "a=1", "a=2"]
    assert not any(vertex.values for vertex in order.graph.vertices)


def test_the_ends_of_a_journey_are_marked(drawn):
    (journey,) = drawn(TREE, PATH, "Go from city $1$ to city $n$.")
    (numbering,) = drawn(TREE, PATH, "They are numbered from city $1$ to city $n$.")
    assert (marks(journey), marks(numbering)) == ({1: ("start",), 3: ("goal",)}, {})


def test_each_of_the_first_cases_has_a_panel(drawn):
    format = (
        "t  in 1..9\nrepeat t as cases\n    n  in 1..9\n    repeat n-1\n        u v  as tree on n"
    )
    panels = drawn(format, "5\n1\n" + PATH + "2\n2 1\n1\n1\n")
    assert [panel.title for panel in panels[:2]] == ["Case 1: tree", "Case 2: tree"]
    assert list(map(edges, panels[:4])) == [[], [(1, 2), (2, 3)], [(2, 1)], []]
    assert "first 4 of 5" in panels[4].omitted


def test_a_large_graph_is_only_described(drawn):
    (panel,) = drawn(GRAPH, "31 1\n1 2\n")
    assert panel.graph is None
    assert "31 vertices" in panel.omitted


def test_a_guess_from_examples_gives_no_direction(drawn):
    connected = GRAPH.replace("as graph", "as connected directed graph")
    (panel,) = drawn(connected, "2 1\n1 2\n", guessed=True)
    assert not panel.graph.directed
    assert "guessed" in panel.caption
    assert drawn(GRAPH.replace("as graph", "as simple graph"), "2 1\n1 2\n", guessed=True) == ()
