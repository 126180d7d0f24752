"""Pictures from an input format, and the names of values, as Chromium shows them."""

from dataclasses import replace
from pathlib import Path

import pytest

from propjudge._formats.interpreter import Interpreter
from propjudge._formats.reading import read
from propjudge._model.names import NamedValue
from propjudge._model.picture import Box, Edge, Graph, Interval, Matrix, Panel, Plane, Point, Vertex
from propjudge._model.result import Failure, Result, Submission, Verdict
from propjudge._pictures.illustrator import Illustrator
from support import need, result_of

PHONE = {"viewport": {"width": 390, "height": 800}, "java_script_enabled": False}
ARRAY = "n  in 1..9\nA[n]  in 0..999"
KINDS = [
    ("n  in 2..99\np[n-1]  as parents", "4\n1 1 2\n", "Vertex 1: root", "1 2 3 4 root"),
    ("n  in 2..99\np[n-1]  as parents", "30\n" + "1 " * 29, "30 vertices", "30"),
    (
        "n m  in 1..9\nrepeat m\n    u v w  with u v as directed graph on n, w in 0..10^9",
        "4 4\n1 2 1000000000\n2 1 70\n2 2 80\n1 2 90\n",
        "2 to 1 (70)",
        "1 2 3 4 1000000000 70 80 90",
    ),
    ("h w  in 1..9\nrepeat h\n    s  of [.#S], length w", "2 2\nS#\n..\n", "S #; . .", "S # ."),
    ("h w  in 1..9\nrepeat h\n    a[w]  in -99..99", "1 2\n-15 20\n", "1 by 2 cells", "-15 20"),
    ("repeat 2\n    x y  in -9..9", "-3 0\n4 5\n", "2 at (4, 5)", "x y"),
    ("repeat 2\n    l r  with 0 <= l <= r <= 99", "10 30\n20 20\n", "from 10 to 30", "10 20 30"),
]


def result_with(failure):
    submission = Submission(path="a.py", verdict=Verdict.WA, failure=failure)
    return Result(problem="p", submissions=(submission,))


def illustrated(format, text):
    interpreter = Interpreter(format)
    illustrator, data = (
        Illustrator(interpreter, "", is_guessed=False),
        read(interpreter.schema, text),
    )
    names, picture = illustrator.names(text, data), illustrator.picture(text, data)
    return Failure(input=text, expected="1\n", output="2\n", names=names, picture=picture)


@pytest.mark.parametrize("scheme", ["light", pytest.param("dark", marks=pytest.mark.slow)])
def test_each_kind_can_be_read_on_a_phone_without_javascript(visit, scheme):
    for format, text, words, labels in KINDS:
        page = visit(result_with(illustrated(format, text)), color_scheme=scheme, **PHONE)
        picture = page.locator(".diagrams svg")
        frame, texts = picture.bounding_box(), picture.locator("text")
        assert words in picture.get_attribute("aria-label")
        assert set(labels.split()) <= set(texts.all_text_contents())
        boxes = texts.evaluate_all("all => all.map(text => text.getBoundingClientRect().toJSON())")
        for box in boxes:
            assert box["height"] >= 10
            assert frame["x"] <= box["left"] and box["right"] <= frame["x"] + frame["width"]
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        ink = texts.first.evaluate("text => getComputedStyle(text).fill")
        assert (int(ink.removeprefix("rgb(").split(",")[0]) > 128) == (scheme == "dark")


def test_past_a_readable_size_the_page_says_so_and_shows_the_text(visit):
    page = visit(result_with(illustrated(KINDS[0][0], "31\n" + "1 " * 30)))
    assert "It has 31 vertices" in page.locator(".diagrams").inner_text()
    assert page.locator(".diagrams svg").count() == 0
    assert page.locator(".input code").inner_text().startswith("31\n1 1")


def test_names_stand_over_their_values_until_the_keyboard_hides_them(visit):
    page = visit(result_with(illustrated(ARRAY, "3\n10 200 3\n")), **PHONE)
    third = page.locator('[data-name="A₃"]')
    shown = "value => getComputedStyle(value, '::before').content"
    assert (third.inner_text(), third.evaluate(shown)) == ("3", '"A₃"')
    numbers, code = (each.bounding_box() for each in page.locator(".input .listing pre").all())
    assert numbers["height"] == pytest.approx(code["height"], abs=1)
    page.locator(".input .listing").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert third.evaluate(shown) == "none"


def test_copying_leaves_the_names_behind(visit):
    text = "3\n10 200 3\n"
    page = visit(
        result_with(illustrated(ARRAY, text)), permissions=["clipboard-read", "clipboard-write"]
    )
    page.locator(".input code").select_text()
    assert page.evaluate("getSelection().toString()").strip() == text.strip()
    page.locator(".input [data-copy]").click()
    assert page.evaluate("navigator.clipboard.readText()") == text
    with page.expect_download() as download:
        page.locator(".input a[download]").click()
    assert download.value.path().read_text() == text


def test_users_text_stays_text(visit):
    text = '"></text></svg><img src=x>\u202e'
    vertex, edge = Vertex(number=1, values=text, marks=(text,)), Edge(tail=1, head=1, label=text)
    shapes = {
        "graph": Graph(vertices=(vertex,), edges=(edge,)),
        "matrix": Matrix(cells=((text,),), marks=(Box(row=0, column=0, label=text),)),
        "plane": Plane(points=(Point(x="0", y="0", label=text),)),
        "intervals": (Interval(low="0", high="1", label=text, values=text),),
        "omitted": text,
    }
    panels = (replace(Panel(title=text, caption=text), **{k: v}) for k, v in shapes.items())
    names = (NamedValue(name=text, start=0, end=1),)
    failure = Failure(input="1\n", expected="", output="", picture=tuple(panels), names=names)
    page = visit(result_with(failure))
    assert page.locator("img").count() == 0
    assert "\u202e" not in page.content()
    for picture in page.locator(".diagrams svg").all():
        assert "<img src=x>" in picture.text_content()
    assert page.locator(".diagrams svg").count() == 4


@pytest.mark.slow
def test_the_readmes_command_draws_a_graph_beside_its_input(visit):
    need("g++")
    folder = Path(__file__).parents[2] / "examples" / "night_ferry"
    problem = "--ref", folder / "brute.py", "--statement", folder / "problem.txt"
    result = result_of("stress", folder / "wrong.cpp", *problem, "--seed", "1", "--jobs", "1")
    page = visit(Path(result["report"]))
    picture, listing = page.locator(".diagrams svg"), page.locator(".input").first.bounding_box()
    assert "3 vertices, 3 edges" in picture.get_attribute("aria-label")
    assert picture.locator(".tag").all_text_contents() == ["start", "goal"]
    assert picture.locator(".arrow").count() == 0
    assert picture.bounding_box()["x"] > listing["x"] + listing["width"]
    assert page.locator('.input [data-name="w₃"]').count() == 1
