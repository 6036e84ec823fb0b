"""The game screen in Chromium: whole games, sizes, pause, reloads, sharing and the look."""

import re

import pytest
from playwright.sync_api import expect

from sapper import Game, analyse
from sapper.generator import Board
from sapper.store import Store
from tests.web.driving import DESKTOP, PHONE, cell, wait_until
from tests.web.playing import centre, game_on, press, visit


def expect_cell(page, row, col, words):
    expect(cell(page, row, col)).to_have_accessible_name(f"R{row + 1}C{col + 1}, {words}")


def game_in_view(server):
    sessions = server.app.state.services.sessions
    return sessions.resume(None).record.game


def test_a_win_flags_the_mines_and_shows_the_figures(page, server, axe):
    visit(page, server, game_on(["*.*.", "...."], [(1, 0)]))
    expect(page.get_by_text("3BV", exact=True)).to_have_count(0)
    for each in (0, 1), (0, 3), (1, 1), (1, 2), (1, 3):
        cell(page, *each).click()
    expect(page.get_by_role("heading", name="You won")).to_contain_text("Best time")
    expect_cell(page, 0, 2, "flagged")
    expect(page.get_by_label("Mines left")).to_have_text("0")
    expect(page.get_by_label("Result")).to_contain_text("3BV6")
    review = page.get_by_role("link", name="Review this game")
    expect(review).to_have_attribute("href", re.compile(r"#/review\?game=\w+"))
    axe(page)


def test_a_loss_then_the_same_board_again_and_by_its_link(new_page, server):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    visit(page, server)
    cell(page, 0, 1).click(button="right")
    cell(page, 1, 0).click()
    expect_cell(page, 0, 0, "exploded mine")
    expect_cell(page, 0, 1, "wrong flag")
    expect_cell(page, 0, 3, "mine")
    press(page, "Copy link")
    expect(page.get_by_text("Link copied.")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    for begin, why in (
        (lambda: page.keyboard.press("r"), "second try"),
        (lambda: page.goto(link), "known"),
    ):
        begin()
        expect(page.get_by_role("button", name="Assisted")).to_have_attribute(
            "title", re.compile(why)
        )
        expect_cell(page, 1, 0, "1")
        cell(page, 0, 0).click()
        expect_cell(page, 0, 0, "exploded mine")


def test_a_link_to_a_deleted_game_says_so_on_that_screen_alone(page):
    page.goto("/#/play?game=deleted")
    expect(notice := page.get_by_text("That game is not in the history")).to_be_visible()
    page.get_by_role("link", name="Learn").click()
    expect(notice).to_be_hidden()


def test_levels_custom_sizes_and_the_largest_board(page, server, axe):
    page.goto("/")
    grid = page.get_by_role("grid")
    for level, width, height, mines in ("Expert", 30, 16, 99), ("Intermediate", 16, 16, 40):
        page.get_by_role("radio", name=level).check()
        expect(page.get_by_role("gridcell")).to_have_count(width * height)
        expect(page.get_by_label("Mines left")).to_have_text(str(mines))
    press(page, "Custom")
    page.get_by_label("Width").fill("256")
    page.get_by_label("The first click").select_option("safe")
    press(page, "Start")
    expect(page.get_by_role("dialog")).to_contain_text("each side is 1 to 255 cells")
    axe(page)
    for name, value in ("Width", "255"), ("Height", "255"), ("Mines", "20000"):
        page.get_by_role("spinbutton", name=name).fill(value)
    press(page, "Start")
    expect(grid).to_have_attribute("aria-colcount", "255")
    expect(grid).to_be_focused()
    for key in "End", "PageDown", "Space":
        page.keyboard.press(key)
    expect(cell(page, 254, 254)).to_have_accessible_name(re.compile(r"R255C255, (\d|empty)"))
    expect(cell(page, 254, 254)).to_be_in_viewport()
    assert game_in_view(server).start == "safe"


def test_pause_hides_the_board_and_stops_the_clock(page, server, clock):
    visit(page, server)
    page.keyboard.press("o")
    expect(page.get_by_role("timer")).not_to_have_text("0:00")
    clock.now += 67
    press(page, "Pause")
    expect_cell(page, 1, 0, "covered")
    expect_cell(page, 0, 0, "covered")
    clock.now += 100
    page.reload()
    expect(page.get_by_role("timer")).to_have_text("1:07")
    press(page, "Resume")
    expect_cell(page, 1, 0, "1")


def test_a_page_out_of_sight_stops_the_clock_until_it_is_back(page, server):
    visit(page, server)
    sessions = server.app.state.services.sessions
    hide = """(value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(hide, True)
    wait_until(lambda: len(sessions) == 0)
    page.evaluate(hide, False)
    cell(page, 3, 3).click()
    expect_cell(page, 3, 3, "3")


def test_fast_clicks_survive_a_dropped_connection_and_a_reload(page, server):
    visit(page, server)
    spots = [centre(page, 4, col) for col in range(6)]
    for turn in range(30):
        page.mouse.click(**spots[turn % 6], button="right")
        if turn % 10 == 5:
            for connection in list(server.server_state.connections):
                connection.loop.call_soon_threadsafe(connection.transport.abort)
    expect(page.get_by_label("Mines left")).to_have_text("3")

    def played():
        with Store() as store:
            return [action.cell for action in store.unfinished().game.actions[1:]]

    wait_until(lambda: len(played()) >= 30)
    assert played() == [(4, turn % 6) for turn in range(30)]
    page.reload()
    expect_cell(page, 4, 5, "flagged")


def test_a_no_guess_game_begins_anywhere_and_logic_clears_it(page, server):
    page.goto("/")
    page.get_by_role("radio", name="Expert").check()
    expect(page.get_by_label("Mines left")).to_have_text("99")
    page.get_by_label("Kind of board").select_option(label="No-guess: pairs and patterns")
    expect(page.get_by_text("No-guess", exact=True)).to_be_visible()
    cell(page, 15, 29).click(button="right")
    cell(page, 0, 7).click()
    expect_cell(page, 0, 7, "empty")
    expect_cell(page, 15, 29, "flagged")
    board = Board(game_in_view(server).layout, (0, 7))
    assert board.grade == "pairs"
    game = board.game()
    while safe := analyse(game.position).safe:
        for each in safe:
            game.open(each)
    assert game.status == "won"


def test_a_history_that_cannot_be_saved_is_said_while_play_goes_on(page, server):
    store = server.app.state.services.store
    visit(page, server)
    store._writer.execute("PRAGMA query_only = ON")
    cell(page, 3, 3).click()
    expect_cell(page, 3, 3, "3")
    expect(page.get_by_role("alert")).to_contain_text("not being saved")


@pytest.mark.parametrize(("device", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_it_is_sharp_themed_and_accessible(new_page, server, axe, device, scheme):
    page = new_page(**device | {"device_scale_factor": 1.75}, color_scheme=scheme)
    visit(page, server, Game(9, 9, 10, seed=1))
    cell(page, 4, 4).click()
    press(page, "Odds")
    press(page, "Hint")
    expect(page.get_by_role("button", name="Show where")).to_be_visible()
    axe(page)
    press(page, "Close")
    measure = """async (canvas) => {
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      const side = canvas.width / 9, pen = canvas.getContext("2d");
      const stretch = canvas.getBoundingClientRect().width * devicePixelRatio - canvas.width;
      return [side, stretch, pen.getImageData(4.5 * side, 4.5 * side, 1, 1).data[0]];
    }"""
    side, stretch, red = page.locator(".board canvas").evaluate(measure)
    assert (side % 1, abs(stretch) < 0.1, red > 128) == (0, True, scheme == "light")
    press(page, "Zoom out")
    press(page, "Switch between light and dark")
    smaller, stretch, red = page.locator(".board canvas").evaluate(measure)
    assert (smaller < side, abs(stretch) < 0.1, red > 128) == (True, True, scheme == "dark")


def test_a_final_time_is_rounded_as_the_commands_round_it(page, server, clock):
    visit(page, server)
    clock.now += 59.996
    cell(page, 0, 0).click()
    expect(page.get_by_label("Result")).to_contain_text("1:00.00")


def test_rounding_never_shows_certainty(page):
    page.goto("/")
    shown = page.evaluate(
        """async () => {
          const { chanceText, percent } = await import("/lib/format.js");
          return [
            [0, 1e-9, 0.004, 0.5, 0.996, 1].map((chance) => percent(chance, { digits: 0 })),
            [0, 0.5, 1].flatMap((chance) => [chanceText(chance, true), chanceText(chance, false)]),
          ];
        }"""
    )
    assert shown[0] == ["<1%", "<1%", "<1%", "50%", ">99%", ">99%"]
    assert shown[1] == ["0%", "<0.1%", "50.0%", "~50.0%", "100%", ">99.9%"]
