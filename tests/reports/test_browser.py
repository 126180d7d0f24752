"""The report in real Chromium. Every test also fails on a console error or a network request."""

from dataclasses import replace

from playwright.sync_api import expect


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
    expect(tiles).to_have_count(7)
    page.get_by_role("button", name="Back").click()
    expect(tiles).to_have_count(6)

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
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "alice-sol-cpp.in"
    assert download.value.path().read_bytes() == text.encode()

    for kind, wanted in (("input", text), ("replay", submission.failure.replay)):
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
