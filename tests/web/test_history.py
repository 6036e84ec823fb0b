"""The review and statistics screens, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from sapper import Action
from sapper.store import Clicks, Record
from tests.formats.replays import Tape, avf
from tests.games import on_rows
from tests.web.driving import call, cell, request
from tests.web.playing import holding, press

ROWS = "..... ..... .*.*."  # a 1-1-2-1-1 over five covered cells

DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const options = { dataTransfer, bubbles: true, cancelable: true };
    document.body.dispatchEvent(new DragEvent("drop", options));
}"""


@pytest.fixture
def store(server):
    return server.app.state.services.store


def keep(store, name, cells, pace=0.1, **options):
    game = on_rows(ROWS, "zero")
    game.replay(Action("open", at, n * pace) for n, at in enumerate([(0, 0), *cells]))
    store.save(Record(game, clicks=Clicks.of(game), id=name, **options))


def test_a_loss_is_explained_and_tried_again(page, store, axe):
    keep(store, "lost", [(2, 0), (2, 3)])
    page.goto("/#/review?game=lost")
    moment = page.get_by_label("This move")
    expect(page.get_by_label("Verdict")).to_contain_text("A mistake: R3C4 could be proved a mine.")
    expect(moment).to_contain_text("Move 3 of 3")
    press(page, "Why R3C4 is a mine")
    expect(page.get_by_label("Proof", exact=True)).to_be_visible()
    axe(page)

    press(page, "First move")
    expect(cell(page, 0, 0)).to_have_accessible_name("R1C1, covered")
    page.keyboard.press("ArrowRight")
    expect(moment).to_contain_text("Safe move")
    press(page, "Odds")
    expect(cell(page, 2, 1)).to_have_accessible_name(re.compile("proved mine"))
    press(page, "Play back")
    expect(cell(page, 2, 3)).to_have_accessible_name("R3C4, exploded mine")
    page.get_by_role("slider").fill("0")
    expect(moment).to_contain_text("First click")
    press(page, "Next mistake")
    expect(moment).to_contain_text("Proved mine")

    press(page, "Try again from here")
    expect(page).to_have_url(re.compile("#/play"))
    expect(cell(page, 2, 0)).to_have_accessible_name("R3C1, 1")
    cell(page, 2, 2).click()
    cell(page, 2, 4).click()
    expect(page.get_by_role("heading", name="You won")).to_be_visible()
    assert store.last_finished().marks == {"retry"}


def test_a_retry_that_comes_late_does_not_take_over_another_screen(page, store):
    keep(store, "lost", [(2, 0), (2, 3)])
    page.goto("/#/review?game=lost")
    with holding(page, "review/retry"):
        press(page, "Try again from here")
        page.get_by_role("link", name="Learn").click()
        expect(page.get_by_role("heading", name="Learn Minesweeper")).to_be_visible()
    assert page.evaluate("held.signal?.aborted")


def test_a_replay_can_be_dropped_on_any_screen(phone, axe):
    data = list(avf(Tape.typed("*. .. ..", "lr20 lr00")))
    phone.goto("/#/stats")
    expect(phone.get_by_text("No games yet")).to_be_visible()
    phone.evaluate(DROP, ["<b>cut.avf", data[:-20]])
    expect(phone.get_by_role("alert")).to_contain_text("<b>cut.avf: The replay is cut short")
    axe(phone)
    phone.evaluate(DROP, ["whole.avf", data])
    expect(phone.get_by_label("Verdict")).to_contain_text("Bad luck")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    press(phone, "Open in the analyser")
    expect(phone).to_have_url(re.compile("#/analyse"))
    phone.go_back()
    expect(phone.get_by_label("Verdict")).to_contain_text("50.0%")


def test_an_unfinished_game_gives_nothing_away(server, store):
    keep(store, "going", [(2, 0)])
    status, answer = call(server, "review/stored", {"game": "going"})
    assert (status, set(answer)) == (422, {"error", "kind"})
    assert call(server, "history/games")[1]["games"][0]["bbbv"] is None
    assert b"layout" not in request(server, "POST", "/api/history/export", "{}").body


def test_statistics_export_delete_and_import(page, store, axe, tmp_path):
    for number in range(16):
        cells = [(2, 0), (2, 2), (2, 4)] if number % 4 else [(2, 1)]
        keep(store, f"game-{number}", cells, pace=20 - number, started=number)
    keep(store, "helped", [(2, 0), (2, 2), (2, 4)], marks={"hint"}, started=20)
    keep(store, "other", [(2, 1)], no_guess=True, started=0)
    page.goto("/#/stats")
    headline = page.locator(".headline dd")
    expect(headline).to_have_text(["0:15.00", "75.0%", "12", "16", "3", "3"])
    expect(page.get_by_role("img", name=re.compile("^Win rate"))).to_be_visible()
    practise = page.get_by_role("link", name=re.compile("^Practise"))
    expect(practise).to_have_attribute("href", re.compile(r"#/practice\?kind=\w"))
    press(page, "Show more")
    expect(page.get_by_label("Delete this game")).to_have_count(17)
    axe(page)

    with page.expect_download() as download:
        press(page, "Export")
    download.value.save_as(tmp_path / "games.jsonl")
    page.get_by_role("link", name="no-guess").click()
    expect(headline.nth(3)).to_have_text("1")
    press(page, "Delete this game")
    press(page, "Delete")
    expect(headline.nth(3)).to_have_text("16")
    press(page, "Delete all")
    press(page, "Cancel")
    assert len(store.ids()) == 17
    press(page, "Delete all")
    page.get_by_role("dialog").get_by_role("button", name="Delete all").click()
    expect(page.get_by_text("No games yet")).to_be_visible()
    page.locator("input[type=file]").set_input_files(tmp_path / "games.jsonl")
    expect(page.get_by_text("Added 18 games")).to_be_visible()
    expect(page.get_by_label("Levels and modes").get_by_role("link")).to_have_count(2)


def test_a_phone_shows_the_chosen_mode_and_fits_the_lists(phone, store):
    for number, grade in enumerate(["one-clue", "pairs", "cases", "mine-count"]):
        options = {"no_guess": True, "grade": grade, "marks": {"hint", "odds", "analyser"}}
        keep(store, grade, [(2, 1)], started=number, **options)
    phone.goto("/#/stats?size=5x3/2&start=zero&no_guess=true&grade=one-clue")
    expect(phone.get_by_role("link", name="one clue").first).to_be_in_viewport(ratio=0.95)
    for screen in "Stats", "Review":
        phone.get_by_role("link", name=screen, exact=True).tap()
        expect(phone.get_by_role("heading", name=screen, exact=True)).to_be_visible()
        expect(phone.get_by_text("assisted", exact=True).first).to_be_visible()
        assert phone.evaluate("document.documentElement.scrollWidth") == 390
