import re

import pytest
from playwright.sync_api import expect

import sapper
from tests.web.driving import call, cell
from tests.web.playing import holding, press, screenshot

GAME_ID = "9x9:4,4,m00b7d48a3e0231c419200"
PATTERN = "...\n121"

TRANSFER = """([type, text, file]) => {
    const data = new DataTransfer();
    if (file) data.items.add(new File([new Uint8Array(text)], file));
    else data.setData("text/plain", text);
    const options = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
    const event = new (type === "paste" ? ClipboardEvent : DragEvent)(type, options);
    document.body.dispatchEvent(event);
}"""


def visit(page, query=""):
    page.goto(f"/#/analyse{query}")
    expect(cell(page, 0, 0)).to_be_attached()


def paste(page, text):
    page.evaluate(TRANSFER, ["paste", text, None])


def shows(page, row, col, words):
    expect(cell(page, row, col)).to_have_accessible_name(re.compile(words))


def has_rows(page, rows):
    expect(page).to_have_url(re.compile(re.escape(f"rows={rows}&")))


def answer(page):
    return page.get_by_role("region", name="Answer")


def test_painting_typing_and_undo(page, axe):
    visit(page, "?rows=..._...")
    has_rows(page, "..._...")
    shows(page, 1, 2, "covered")
    expect(cell(page, 2, 0)).not_to_be_attached()
    axe(page)
    cell(page, 1, 0).hover()
    page.mouse.down()
    cell(page, 1, 1).hover()
    cell(page, 1, 2).hover()
    page.mouse.up()
    shows(page, 0, 1, "proved mine")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("2")
    shows(page, 0, 1, "proved safe")
    cell(page, 0, 1).click(button="right")
    press(page, "Wrong flag at R1C2")
    expect(answer(page)).to_contain_text("Why R1C2 is safe")
    axe(page)
    for rows in ("..._121", "..._111", "..._..."):
        page.keyboard.press("Control+z")
        has_rows(page, rows)
    press(page, "Redo")
    has_rows(page, "..._111")


def test_a_pasted_diagram_is_answered_in_its_letters_and_its_link_reopens_it(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    visit(page)
    page.evaluate("text => navigator.clipboard.writeText(text)", "a\tb\tc\n1\t2'\t1")
    page.keyboard.press("Control+v")
    expect(answer(page)).to_contain_text("Why b is safe")
    expect(page.get_by_text("Read as diagram notation")).to_be_visible()
    cell(page, 0, 0).click()
    expect(answer(page)).to_contain_text("Why a is a mine")
    page.get_by_label("Mines", exact=True).fill("2")
    press(page, "Bottom")
    press(page, "Copy link")
    expect(page.get_by_text("Link copied.")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    position = sapper.read(link).position
    assert position == sapper.Position.parse(PATTERN, 2).replace(cut=["bottom"])
    assert position.labels == {(0, 0): "a", (0, 1): "b", (0, 2): "c", (1, 1): "2'"}
    other = new_page()
    other.goto(link)
    shows(other, 0, 0, "R1C1, a, covered, about")
    expect(other.get_by_role("button", name="Bottom")).to_have_attribute("aria-pressed", "true")


def test_the_total_the_size_and_conflicts(page):
    visit(page, "?rows=F1._...")
    expect(answer(page)).to_contain_text("With no mine total")
    page.get_by_label("Mines left").fill("0")
    expect(page.get_by_label("Mines", exact=True)).to_have_value("1")
    shows(page, 0, 2, "covered, 20.0% chance")
    page.get_by_label("Height").fill("1")
    page.keyboard.press("Tab")
    has_rows(page, "F1.")
    paste(page, "4.\n..")
    expect(answer(page)).to_contain_text("impossible: the 4 at R1C1")
    expect(page.locator(".highlight.tone-conflict")).to_be_attached()
    press(page, "Top")
    expect(answer(page)).to_contain_text("With a cut side")
    expect(page.locator(".highlight.tone-conflict")).not_to_be_attached()


def test_an_ambiguous_grid_asks_and_a_bad_one_loses_nothing(phone, axe):
    visit(phone)
    press(phone, "Paste")
    box = phone.get_by_role("textbox")
    box.fill("1.<b>")
    press(phone, "Analyse")
    expect(phone.get_by_role("dialog")).to_contain_text("Line 1, cell 3: '<'")
    expect(box).to_have_value("1.<b>")
    box.fill("x1.")
    press(phone, "Analyse")
    expect(phone.get_by_role("button", name="Use native")).to_be_visible()
    axe(phone)
    press(phone, "Use minesweepr")
    has_rows(phone, ".10")
    phone.get_by_role("radio", name="2", exact=True).tap()
    cell(phone, 0, 1).tap()
    has_rows(phone, ".20")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_a_game_id_is_proved_to_the_end_saved_and_played(page):
    visit(page)
    paste(page, GAME_ID)
    press(page, "Prove to the end")
    expect(answer(page)).to_contain_text("Cleared")
    press(page, "Undo")
    expect(answer(page)).to_contain_text("Why R")
    press(page, "Save")
    with page.expect_download() as saved:
        press(page, "MBF file")
    assert sapper.read(saved.value.path()).board.mines == sapper.read(GAME_ID).board.mines
    press(page, "Play this board")
    expect(page).to_have_url(re.compile("#/play"))
    shows(page, 2, 3, "R3C4, 4")


@pytest.mark.parametrize("name", ["Open safe cells", "Prove to the end"])
def test_a_wait_for_the_odds_is_shown_and_a_press_during_it_is_kept(page, name):
    visit(page)
    with holding(page, "analysis/odds"):
        paste(page, GAME_ID)
        press(page, name)
        shows(page, 5, 2, "R6C3, covered")
        expect(progress := page.get_by_role("progressbar", name="Working")).to_be_visible()
    shows(page, 5, 2, r"R6C3, \d")
    expect(progress).to_be_hidden()


def test_each_press_to_open_the_safe_cells_is_a_round(page):
    game = sapper.read(GAME_ID).board.game()
    for _ in range(2):
        for each in sapper.analyse(game.position).safe:
            game.open(each)
    visit(page)
    paste(page, GAME_ID)
    expect(answer(page)).to_contain_text("Why R")
    with holding(page, "analyser/uncover"):
        press(page, "Open safe cells")
        press(page, "Open safe cells")
    has_rows(page, "_".join(game.position.rows))


def test_proving_to_the_end_stops_at_a_fault(page):
    page.route("**/analyser/uncover", lambda route: route.abort())
    visit(page)
    paste(page, GAME_ID)
    press(page, "Prove to the end")
    expect(page.get_by_text("Cannot reach Sapper")).to_be_visible()
    expect(page.get_by_role("button", name="Prove to the end")).to_be_visible()


def test_a_proof_asked_for_before_the_odds_come_stays(page):
    visit(page)
    with holding(page, "analysis/odds"):
        paste(page, PATTERN)
        shows(page, 1, 1, "R2C2, 2")
        cell(page, 0, 0).click()
    shows(page, 0, 1, "proved safe")
    expect(answer(page)).to_contain_text("Why R1C1 is a mine")


def test_a_dropped_board_is_opened_by_hand_and_saved_as_a_position(page):
    visit(page)
    page.evaluate(TRANSFER, ["drop", [3, 2, 0, 1, 2, 0], "board.mbf"])
    expect(page.get_by_role("radio", name="Open a cell")).to_be_checked()
    cell(page, 0, 0).click()
    expect(answer(page)).to_contain_text("a guess is forced")
    expect(page.get_by_role("region", name="Best guess")).to_contain_text("50.0%")
    has_rows(page, "01._01.")
    page.reload()
    expect(page.get_by_role("button", name="Play this board")).to_be_visible()
    press(page, "Save")
    with page.expect_download() as saved:
        press(page, ".mine file")
    assert saved.value.path().read_text() == "3x2x1\n01H\n01H\n"


def test_a_screenshot_is_shown_with_its_reading_and_corrected(page, reference_data):
    path = reference_data / "screenshots" / "classic_untouched_expert.png"
    visit(page)
    page.evaluate(TRANSFER, ["paste", list(path.read_bytes()), "image.png"])
    expect(page.get_by_text("Read a picture of 30x16 cells.")).to_be_visible()
    picture = screenshot(page)
    side = picture.bounding_box()["width"] / 31
    picture.click(position={"x": side, "y": side})
    page.get_by_role("dialog").get_by_role("button", name="3").click()
    shows(page, 0, 1, "proved mine")


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("analyser/read", b"\x00\x01\x02", "not UTF-8 text"),
        ("analyser/read", b"positions/grid.txt", "no grid"),
        ("analyser/save", {"position": {"rows": ["1."]}, "suffix": ".mine"}, "mine total"),
        ("analyser/uncover", {"position": {"rows": ["."]}, "board": "?", "cells": []}, "share"),
    ],
)
def test_the_server_names_what_it_cannot_do(server, path, body, message):
    status, reply = call(server, path, body)
    assert status == 422
    assert message in reply["error"]


def test_an_unclear_cell_is_never_advised_until_it_is_checked(page, reference_data):
    """The reader's answer is supplied, so that the test does not depend on what it doubts."""
    reading = {
        "position": {"rows": ["0.", "00"]},
        "format": "picture",
        "summary": "Read a picture.",
        "notes": [],
        "board": None,
        "uncertain": [[0, 1]],
        "picture": {"box": [0, 0, 32, 32], "likeliest": ["00", "00"]},
    }
    page.route("**/analyser/read*", lambda route: route.fulfill(json={"readings": [reading]}))
    visit(page)
    path = reference_data / "screenshots" / "classic_untouched_expert.png"
    page.evaluate(TRANSFER, ["drop", list(path.read_bytes()), "image.png"])
    expect(answer(page)).to_contain_text("1 unclear cell")
    shows(page, 0, 1, "covered$")
    press(page, "Check R1C2")
    press(page, "Covered")
    shows(page, 0, 1, "proved safe")


def test_a_whole_board_of_a_standard_size_is_offered_its_mine_total(page):
    visit(page)
    offer = page.get_by_role("button", name="Use Beginner's 10 mines")
    paste(page, "\n".join(["1........", *["........."] * 8]))
    offer.click()
    expect(answer(page)).to_contain_text("The odds are exact, for 10 mines.")
    expect(offer).to_be_hidden()
