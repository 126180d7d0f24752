"""The report in real Chromium. Every test also fails on a console error or a network request."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from propjudge._model.result import Submission
from propjudge._problems.hotel.picture import draw as draw_hotel


def names(page):
    return page.locator("#submissions tbody tr:visible th").all_inner_texts()


def test_the_table_sorts_and_filters(visit, examples):
    page = visit(examples["class"])
    page.get_by_role("button", name="Cases").click()
    assert names(page)[3:] == [
        "my dir/背包 (1).cpp",
        "alice/sol.cpp",
        "bob/sol.cpp",
        "carol.py",
        "dave.cpp",
    ]
    page.keyboard.press("Enter")
    assert names(page)[0] == "dave.cpp"
    expect(page.locator("[aria-sort=descending]")).to_have_text("Cases")

    page.get_by_role("combobox").select_option("WA")
    assert len(names(page)) == 3
    page.get_by_role("searchbox").fill("BOB")
    assert names(page) == ["bob/sol.cpp"]
    expect(page.locator(".filters output")).to_have_text("1 of 8 shown")


def test_a_link_opens_its_submission(visit, examples):
    page = visit(examples["class"], "#s-carol-py")
    expect(page.get_by_text("Traceback")).to_be_visible()
    expect(page.locator("#s-bob-sol-cpp .diff")).to_be_hidden()
    page.locator("#submissions").get_by_role("link", name="bob/sol.cpp").click()
    expect(page.locator("#s-bob-sol-cpp .diff")).to_be_in_viewport()


def test_a_picture_steps_by_mouse_and_by_keyboard(visit, examples):
    page = visit(examples["opttile"])
    output = page.locator(".panels figure").last
    tiles = output.locator(".box:visible")
    expect(tiles).to_have_count(4)
    page.get_by_role("button", name="Back").click()
    expect(tiles).to_have_count(3)

    page.keyboard.press("Tab")
    page.keyboard.press("Home")
    expect(tiles).to_have_count(0)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(tiles).to_have_text(["A", "B"])
    expect(output.locator(".now")).to_have_text("B (3×3) goes to row 1, column 4.")
    page.keyboard.press("End")
    expect(output.locator(".now")).to_contain_text("dropped")


def test_the_input_is_downloaded_and_copied_exactly(visit, examples):
    text = "2 \r\n\té 背\x00</pre>\n" + "7\n" * 1000 + "no final newline"
    (submission,) = examples["hotel"].submissions
    submission = replace(submission, failure=replace(submission.failure, input=text))
    result = replace(examples["hotel"], submissions=(submission,))
    page = visit(result, permissions=["clipboard-read", "clipboard-write"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Download", exact=True).click()
    assert re.fullmatch(r"sol-\w{6}\.in", download.value.suggested_filename)
    assert download.value.path().read_bytes() == text.encode()

    page.get_by_text("Without downloading").click()
    for kind, wanted in (("input", text), ("stored", submission.failure.replay)):
        page.locator(f"[data-copy={kind}]").click()
        expect(page.locator(f"[data-copy={kind}]")).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == wanted


def test_hostile_names_and_output_stay_text(visit, examples):
    page = visit(examples["hostile"])
    assert page.evaluate("window.hacked") is None
    assert page.locator("script").count() == 1
    assert page.locator("img, [onerror]").count() == 0
    assert names(page)[0].endswith("onerror=hacked=1>\"'\\x1b\\u202e")


def test_no_page_is_wider_than_a_phone(visit, examples, hostile):
    for kind, result in (examples | {"long words": hostile("W" * 400)}).items():
        page = visit(result, viewport={"width": 340, "height": 700})
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, kind


def test_the_colours_follow_the_system(visit, examples):
    page = visit(examples["pass"], color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(15, 18, 25)")
    page.emulate_media(color_scheme="light")
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 247, 249)")


def test_the_page_is_readable_without_javascript(visit, examples):
    page = visit(examples["class"], java_script_enabled=False)
    assert len(names(page)) == 8
    section = page.locator("#s-bob-sol-cpp")
    section.locator("summary").first.click()
    expect(section.locator("mark")).to_have_text(["ABCGDFE", "ABCDFEG"])
    expect(section.locator(".box:visible")).to_have_count(14)
    section.get_by_text("All steps").last.click()
    expect(section.get_by_text("fits nowhere")).to_be_visible()
    expect(section.get_by_role("link", name="Download")).to_be_visible()
    assert page.locator("button:visible, input:visible").count() == 0


PHONE = {"viewport": {"width": 390, "height": 664}}


def test_a_packing_opens_where_the_orders_part_with_all_in_view_on_a_phone(visit, examples):
    page = visit(examples["opttile"], "#s-bob-sol-cpp--picture", **PHONE)
    expect(page.locator(".parting")).to_have_text("The two first differ at step 4 of 7.")
    expect(page.locator(".stepper output")).to_have_text("Step 4 of 7")
    expect(page.locator(".box.current")).to_have_text(["G✓", "D"])
    for part in page.locator(".parting, .stepper button, figure > svg, .now").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_hotel_path_that_wraps_round_is_drawn(visit, examples):
    (alice,) = examples["hotel"].submissions
    picture = tuple(draw_hotel(["HOTELABCD", "ELWXYZHOT"], "LABCD\n", "LWXYZ\n"))
    alice = replace(alice, failure=replace(alice.failure, picture=picture))
    output = visit(replace(examples["hotel"], submissions=(alice,))).locator("figure").last
    expect(output).to_contain_text("If a step over the edge comes back on the far side")
    expect(output.locator(".legend li")).to_have_text(["HOTEL", "LWXYZ ✗"])
    expect(output.locator("g.route")).to_have_count(3)
    expect(output.locator("circle")).to_have_count(2)


def test_on_a_phone_every_column_of_the_class_is_in_sight_and_sorts(visit, examples):
    page = visit(examples["class"], **PHONE)
    edges = "cells => cells.map(cell => cell.getBoundingClientRect().right)"
    assert max(page.locator("#submissions :is(th, td)").evaluate_all(edges)) <= 390
    page.get_by_role("button", name="Cases").click()
    assert names(page)[-1] == "dave.cpp"
    expect(page.locator(".sideways:visible")).to_have_count(0)


def test_a_table_says_so_while_it_has_columns_out_of_sight(visit, examples):
    page = visit(examples["suite"], **PHONE)
    hint = page.locator(".sideways:has(+ [aria-label='Tests against solutions'])")
    expect(hint).to_be_visible()
    page.set_viewport_size({"width": 1400, "height": 800})
    expect(hint).to_be_hidden()


def test_after_back_the_table_agrees_with_its_filter(visit, examples):
    page = visit(examples["class"])
    page.get_by_role("combobox").select_option("WA")
    page.get_by_role("searchbox").fill("bob")
    visit(examples["pass"])
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("bob")
    expect(page.locator(".filters output")).to_have_text("1 of 8 shown")
    assert names(page) == ["bob/sol.cpp"]


def test_a_search_ignores_accents_and_the_order_of_words(visit, examples):
    paths = "José_García.py", "Jose\u0301.c", "Łukasz.py", "Søren.py", "IŞIK.py"
    page = visit(replace(examples["class"], submissions=tuple(Submission(path=p) for p in paths)))
    wanted = {"jose": paths[:2], "garcia JOSÉ": paths[:1], "lukasz": paths[2:3], "isik": paths[4:]}
    for words, found in (wanted | {"soren": paths[3:4]}).items():
        page.get_by_role("searchbox").fill(words)
        assert names(page) == list(found)
