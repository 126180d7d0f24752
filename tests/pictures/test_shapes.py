import pytest

WORDS = "h w  in 1..99\nrepeat h\n    s  of [.#a-z], length w"
CELLS = "h w n  in 1..9\nrepeat n\n    r c  with r in 1..h, c in 1..w"
PAIRS = "n  in 1..99\nrepeat n\n    a b  in -10^18..10^18"
RANGES = "n  in 1..99\nrepeat n\n    a b  with 1 <= a <= b <= 99"
FROM_THE_TOP = "Let $(i, j)$ be the cell in the $i$-th row from the top and the $j$-th column."


def test_words_of_one_length_are_a_grid_unless_the_statement_has_none(drawn):
    (panel,) = drawn(WORDS, "2 2\n.#\n#.\n")
    assert panel.matrix.cells == ((".", "#"), ("#", "."))
    assert drawn(WORDS, "2 2\nab\ncd\n", "Sort the names.") == ()


def test_each_case_has_its_own_matrix(drawn):
    format = "t  in 1..9\nrepeat t as cases\n    h w  in 1..9\n    repeat h\n        a[w]  in 0..99"
    first, second = drawn(format, "2\n1 2\n10 20\n2 1\n30\n40\n")
    assert (first.matrix.cells, second.matrix.cells) == ((("10", "20"),), (("30",), ("40",)))


def test_a_triangle_is_not_a_matrix(drawn):
    assert drawn("n  in 1..9\nrepeat n\n    a[i]  in 0..9", "2\n1\n2 3\n") == ()


def test_a_large_grid_is_only_described(drawn):
    (panel,) = drawn(WORDS, "1 31\n" + "." * 31)
    assert "1×31 cells" in panel.omitted


def test_cells_are_marked_only_if_the_statement_says_how_rows_run(drawn):
    text, story = "2 3 1\n2 3\n", " A rock lies on $(r_i, c_i)$."
    (panel,) = drawn(CELLS, text, FROM_THE_TOP + story)
    assert panel.matrix.cells == (("", "", ""),) * 2
    assert [(box.row, box.column, box.label) for box in panel.matrix.marks] == [(1, 2, "1")]
    assert drawn(CELLS, text, FROM_THE_TOP.replace("top", "bottom") + story) == ()


def test_points_keep_their_exact_coordinates(drawn):
    story = "On a plane, tower $i$ stands at $(a_i, b_i)$."
    (panel,) = drawn(PAIRS, "2\n999999999999999999 -1\n0 5\n", story)
    assert [(p.label, p.x, p.y) for p in panel.plane.points] == [
        ("1", "999999999999999999", "-1"),
        ("2", "0", "5"),
    ]
    assert panel.plane.outlines == ()


@pytest.mark.parametrize(
    "story", ["", "You are given pairs $(a_i, b_i)$.", "A line in the plane is $a_i x + b_i = y$."]
)
def test_other_pairs_are_not_points(drawn, story):
    assert drawn(PAIRS, "2\n1 2\n3 4\n", story) == ()


def test_names_alone_ask_for_points_and_intervals(drawn):
    assert drawn("n  in 1..9\nrepeat n\n    x y  in 0..9", "1\n1 2\n")[0].plane
    assert drawn("n  in 1..9\nrepeat n\n    l r  with 0 <= l <= r <= 9", "1\n1 2\n")[0].intervals
    assert drawn("n  in 1..9\nrepeat n\n    x y z  in 0..9", "1\n1 2 3\n") == ()
    assert drawn("n  in 1..9\nrepeat n\n    x y  in 1..n", "1\n1 1\n") == ()
    assert drawn("n  in 1..9\nrepeat n\n    l r  in 0..9", "1\n1 2\n") == ()


def test_points_make_polygons_segments_and_circles(drawn):
    story = "The vertices $(a_i, b_i)$ of the polygon are given clockwise."
    assert drawn(PAIRS, "3\n0 0\n0 1\n1 0\n", story)[0].plane.outlines == ((0, 1, 2),)
    story = "Segment $i$ of the plane joins the points $(a_i, b_i)$ and $(c_i, d_i)$."
    (panel,) = drawn("repeat 2\n    a b c d  in 0..9", "0 0 1 1\n2 2 3 3\n", story)
    assert panel.plane.outlines == ((0, 2), (1, 3))
    story = "A circle in the plane has the centre $(x_i, y_i)$ and the radius $r_i$."
    (panel,) = drawn("repeat 1\n    x y r  in 0..9", "1 2 3\n", story)
    assert panel.plane.points[0].radius == "3"


@pytest.mark.parametrize(
    ("story", "brackets"),
    [
        ("Paint $[a_i, b_i)$.", ["[)"]),
        ("Paint $[a_i, b_i]$.", ["[]"]),
        ("Guest $i$ stays from day $a_i$ to day $b_i$.", [""]),
        ("Item $i$ costs $a_i$ and sells for $b_i$.", []),
    ],
)
def test_intervals_and_their_ends_are_as_the_statement_says(drawn, story, brackets):
    panels = drawn(RANGES, "1\n2 5\n", story)
    assert [each.brackets for panel in panels for each in panel.intervals] == brackets


def test_the_ranges_of_all_kinds_of_query_share_a_picture(drawn):
    format = (
        "repeat 3\n    one of\n        1 l r x\n        2 l r\n1 <= l <= r <= 9\nwith x in 0..9"
    )
    (panel,) = drawn(format, "2 1 2\n1 3 4 7\n2 5 6\n")
    assert [(each.label, each.low, each.values) for each in panel.intervals] == [
        ("l₁, r₁", "1", ""),
        ("l₂, r₂", "3", "x=7"),
        ("l₃, r₃", "5", ""),
    ]
