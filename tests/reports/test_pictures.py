import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from propjudge._model.picture import Box, Panel, Route
from propjudge._problems.hotel import picture as hotel_picture
from propjudge._problems.opttile.picture import draw as draw_opttile
from propjudge._problems.tile.picture import draw as draw_tile
from propjudge.generators.tile_sets import TileSet
from propjudge.reports.diagrams.drawing import drawings

GRID = ["CCCCCCCCC", "CHOTCCCCC", "CCCELILCC", "CCCCCCIAC", "CCCCCCCCC"]
SEVEN = TileSet(10, (3, 3, 2, 4, 4, 6, 2))
FIVE = TileSet(10, (4, 3, 4, 6, 3))
junk = st.text() | st.text("ABCDEL.I \n", max_size=30)


def labels(panel, tone):
    return [box.label for box in panel.boxes if box.tone == tone]


def test_hotel_shows_the_path_and_its_repeat():
    (panel,) = hotel_picture.draw(GRID, "LILIA\n", "")
    hotel, name = panel.routes
    assert hotel.cells == ((1, 1), (1, 2), (1, 3), (2, 3), (2, 4))
    assert name.cells == ((2, 4), (2, 5), (2, 6), (3, 6), (3, 7))
    assert (name.label, name.tone) == ("LILIA", "good")


@pytest.mark.parametrize(("word", "diagonal"), [("LETOH", False), ("LIIAC", True)])
def test_hotel_traces_a_wrong_word(word, diagonal):
    _, panel = hotel_picture.draw(GRID, "LILIA\n", word + "\n")
    assert "".join(GRID[row][column] for row, column in panel.routes[-1].cells) == word
    assert ("diagonal" in panel.caption) == diagonal


def test_a_large_grid_is_cropped_round_its_paths():
    grid = ["X" * 100] * 99 + ["X" * 91 + "HOTELABCD"]
    (drawing,) = drawings(hotel_picture.draw(grid, "LABCD", "QQQQQ"))
    assert drawing.letters[-1].text == "XXHOTELABCD"
    assert drawing.notes == ("Cropped to rows 90–100 and columns 90–100 of the 100×100 grid.",)


def test_opttile_draws_the_first_case_that_differs_with_its_dropped_tile():
    right, wrong = draw_opttile([FIVE, SEVEN], "ABEDC\nABCGDFE\n", "ABEDC\nABCDFEG\n")
    assert (right.title, wrong.title) == ("Expected, case 2 of 2", "Output, case 2 of 2")
    assert [box.label for box in right.boxes] == list("ABCGDFE")
    assert labels(wrong, "bad") == ["G"]
    assert wrong.boxes[-1].row > 10
    assert (
        wrong.steps[3] == "D (4×4) goes to row 3, column 7. The cursor leaves 4 empty cells behind."
    )


@pytest.mark.parametrize(
    ("output", "words"),
    [("BA", "not the first"), ("A", "each tile once"), ("ABB", "each tile once")],
)
def test_opttile_says_what_is_wrong_with_an_order(output, words):
    assert words in draw_opttile([TileSet(2, (1, 1))], "AB", output)[1].caption


def test_tile_reads_the_tiles_from_the_printed_grid():
    right, wrong = draw_tile(
        [TileSet(1, (1,)), TileSet(2, (1, 1))], "A\n\nAB\n..\n", "A\n\nA.\nB.\n"
    )
    assert labels(right, "good") == ["B"]
    assert wrong.boxes[1] == Box(row=1, column=0, label="B", tone="bad", step=2)


def test_tile_shows_a_grid_of_junk_as_letters():
    _, wrong = draw_tile([TileSet(2, (2,))], "AA\nAA\n", "AA\nA?\n")
    assert wrong.letters == ("AA", "A?")
    assert wrong.boxes == (Box(row=1, column=1, tone="bad"),)


@given(junk)
def test_any_output_leaves_the_expected_panel(output):
    for picture in (
        hotel_picture.draw(GRID, "LILIA\n", output),
        draw_opttile([FIVE, SEVEN], "ABEDC\nABCGDFE\n", output),
        draw_tile([TileSet(1, (80, 1)), TileSet(2, (1, 1))], "B\n\nAB\n..\n", output),
    ):
        assert drawings(picture)[0].title.startswith("Expected")


odd = st.integers(-3, 40) | st.sampled_from([10**9, -(10**9), 10**400])
boxes = st.builds(Box, row=odd, column=odd, height=odd, width=odd, label=st.text(max_size=3))
routes = st.builds(Route, cells=st.lists(st.tuples(odd, odd), max_size=4).map(tuple))


@given(odd, odd, st.lists(st.text(), max_size=3), st.lists(boxes), st.lists(routes))
def test_a_panel_with_any_numbers_has_a_sensible_size(rows, columns, letters, boxes, routes):
    parts = {"letters": tuple(letters), "boxes": tuple(boxes), "routes": tuple(routes)}
    (drawing,) = drawings([Panel(title="", rows=rows, columns=columns, **parts)])
    assert 0 < drawing.width < 500
    assert 0 < drawing.height < 700
    assert len(drawing.rules) < 5000


def test_arrows_between_the_same_cells_do_not_hide_each_other():
    there, back = Route(cells=((0, 0), (0, 1))), Route(cells=((0, 1), (0, 0)))
    (drawing,) = drawings([Panel(title="", rows=1, columns=2, routes=(there, back))])
    assert len({route.shafts.split()[-1] for route in drawing.routes}) == 2


def test_drawing_a_case_does_not_load_the_page_libraries():
    code = "import sys, propjudge._problems.hotel.picture, propjudge._problems.tile.picture\n"
    code += "print({'jinja2', 'pygments'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("grid", "word", "words"),
    [
        (["HOTELABCD", "ELWXYZHOT"], "LWXYZ", "comes back on the far side, HOTEL can also"),
        (["HOTELABCD", "QQQQQQHOT", "ELWXYZQQQ"], "LWXYZ", "joins the start of the next, HOTEL"),
        (["HOTELABCD", "QQQQQQQQQ", "YZQQQQLWX"], "LWXYZ", "can be read if a step over the edge"),
    ],
)
def test_hotel_follows_a_path_over_the_edge(grid, word, words):
    _, panel = hotel_picture.draw(grid, "LABCD", word)
    cells = [cell for route in panel.routes if route.tone == "bad" for cell in route.cells]
    assert "".join(grid[r][c] for r, c in cells if 0 <= c < 9) == word
    assert words in panel.caption


@pytest.mark.parametrize(
    ("picture", "why"),
    [
        (hotel_picture.draw(GRID, "LILIA", "QQQQQ"), "no path of two to six cells"),
        (hotel_picture.draw(GRID, "LILIA", ""), "no output"),
        (draw_opttile([FIVE], "ABEDC", "None"), "does not start with the name of a tile"),
        (draw_tile([TileSet(1, (1,))], "A", ""), "no grid"),
    ],
)
def test_a_picture_says_why_the_output_is_not_drawn(picture, why):
    (panel,) = picture
    assert why in panel.caption


def test_packings_part_at_the_first_tile_that_differs_and_not_at_one_that_both_leave_out():
    picture = draw_tile([TileSet(2, (3, 1, 1))], "BC\n..\n", "B.\nC.\n")
    assert [drawing.parting for drawing in drawings(picture)] == [3, 3]
