"""A screenshot in the analyser: its reading, corrections, and the copied answer."""

import re

import pytest
from PIL import ImageDraw
from playwright.sync_api import expect

from tests.formats.picture.screens import GAME, SIZE, encoded, window
from tests.web.driving import cell
from tests.web.playing import screenshot


def upload(page):
    """The game, with its 3 at R5C5 blotted out."""
    image, left, top = window(GAME.cells)
    x, y = left + 4.5 * SIZE, top + 4.5 * SIZE
    pen = ImageDraw.Draw(image)
    pen.rectangle((x - 13, y - 13, x + 13, y + 13), "white")
    pen.text((x, y), "Ad", "black", font_size=18, anchor="mm")
    page.goto("/#/analyse")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open file").click()
    chooser.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": encoded(image)})
    expect(page.get_by_role("button", name="Check R5C5")).to_be_visible()


@pytest.mark.parametrize("device", ["page", "phone"])
def test_an_unclear_cell_counts_only_once_checked(device, request, axe):
    page = request.getfixturevalue(device)
    upload(page)
    expect(cell(page, 4, 4)).to_have_accessible_name(re.compile("R5C5, covered"))
    axe(page)
    page.get_by_role("button", name="Check R5C5").click()
    dialog = page.get_by_role("dialog", name="What does R5C5 show?")
    expect(dialog).to_be_visible()
    axe(page)
    dialog.get_by_role("button", name="3").click()
    expect(cell(page, 4, 4)).to_have_accessible_name(re.compile("R5C5, 3"))
    expect(page.get_by_role("button", name="Check R5C5")).to_be_hidden()


def test_a_click_on_the_screenshot_corrects_that_cell(page):
    upload(page)
    canvas = screenshot(page)
    size = canvas.bounding_box()["width"] / (GAME.width + 1)
    canvas.click(position={"x": 4 * size, "y": 4 * size})
    expect(page.get_by_role("dialog", name="What does R4C4 show?")).to_be_visible()
    page.keyboard.press("f")
    expect(cell(page, 3, 3)).to_have_accessible_name(re.compile("R4C4, flag"))


def test_the_answer_is_copied_as_a_png(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/#/analyse?rows=1.._1..")
    page.get_by_role("button", name="Copy picture").click()
    expect(page.get_by_text("Picture copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.read().then((all) => all[0].types)") == ["image/png"]


def test_with_no_clipboard_the_answer_is_saved(page):
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto("/#/analyse?rows=1.._1..")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Copy picture").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
