"""Presses made before the answer to an earlier one has come."""

import asyncio
import re
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from sapper import Game
from sapper.proof import next_proof
from sapper.web.play.socket import Connection
from tests.web.driving import PATIENCE, cell, wait_until
from tests.web.playing import game_on, holding, press, visit


@pytest.fixture
def stalled(monkeypatch):
    """Within `with stalled():` the server carries out no command of a game."""
    gate, obey = threading.Event(), Connection._obey
    gate.set()

    async def obey_later(connection, text):
        await asyncio.to_thread(gate.wait, PATIENCE)
        await obey(connection, text)

    @contextmanager
    def stall():
        gate.clear()
        try:
            yield
        finally:
            gate.set()

    monkeypatch.setattr(Connection, "_obey", obey_later)
    return stall


def begun():
    game = Game(9, 9, 10, seed=1)
    game.open((4, 4))
    return game


def test_a_level_a_kind_of_board_and_a_new_game_add_up(page, server, stalled):
    visit(page, server, begun())
    with stalled():
        page.get_by_role("radio", name="Expert").check()
        page.get_by_label("Kind of board").select_option("any")
        press(page, "New game")
        cell(page, 0, 0).click(button="right")
    expect(cell(page, 0, 0)).to_have_accessible_name("R1C1, flagged")
    expect(page.get_by_label("Mines left")).to_have_text("98")
    expect(page.get_by_label("Kind of board")).to_have_value("any")


def test_flag_mode_chosen_for_a_game_that_has_not_come_is_kept(page, server, stalled):
    visit(page, server, begun())
    with stalled():
        page.keyboard.type("ng")
    expect(page.get_by_role("button", name="Pause")).to_be_disabled()
    expect(page.get_by_role("button", name="Flag mode")).to_have_attribute("aria-pressed", "true")


def test_a_click_after_a_new_game_is_not_in_the_flag_mode_of_the_old_one(page, server, stalled):
    visit(page, server, begun())
    with stalled():
        page.keyboard.type("gn")
        cell(page, 0, 0).click()
    expect(cell(page, 0, 0)).to_have_accessible_name("R1C1, empty")


def test_pause_straight_after_the_first_click_and_twice_over(page, server, stalled):
    game = visit(page, server, Game(9, 9, 10, seed=1))
    with stalled():
        cell(page, 4, 4).click()
        page.keyboard.press("p")
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    with stalled():
        page.keyboard.type("pppf")
        for key in "Home", "PageUp", "f":
            page.keyboard.press(key)
    wait_until(lambda: game.flags == {(0, 0)})


def test_a_hint_is_about_the_position_after_the_last_move(page, server, stalled):
    visit(page, server, Game(9, 9, 10, seed=1))
    with stalled():
        cell(page, 4, 4).click()
        press(page, "Hint")
    expect(page.locator(".coach")).to_contain_text("There is a safe move")


def test_the_analyser_is_given_the_position_after_the_last_move(page, server, stalled):
    visit(page, server)
    with stalled():
        cell(page, 3, 3).click()
        press(page, "Analyse")
    expect(page).to_have_url(re.compile(r"#/analyse\?rows=.*_\.\.\.3\.\._"))


def test_ask_why_straight_after_a_move_does_not_play_the_cell(page, server, stalled):
    game = visit(page, server, game_on([".*.*.", ".....", "....."], [(2, 2)]))
    press(page, "Odds")
    expect(cell(page, 0, 1)).to_have_accessible_name("R1C2, covered, proved mine")
    with stalled():
        cell(page, 0, 0).click()
        press(page, "Ask why")
    expect(cell(page, 0, 0)).to_have_accessible_name("R1C1, 1")
    cell(page, 0, 1).click()
    expect(page.get_by_text("Why R1C2 is a mine")).to_be_visible()
    assert game.status == "playing"


def test_each_press_for_a_hint_is_a_stage(page, server):
    game = visit(page, server, begun())
    with holding(page, "game/hint"):
        page.keyboard.type("hhh")
    expect(page.get_by_text(f"Why {next_proof(game.position).name} is safe")).to_be_visible()


def test_a_step_asked_for_early_is_taken(page, server):
    game = visit(page, server, begun())
    with holding(page, "game/step"):
        press(page, "Watch")
        press(page, "Step")
    wait_until(lambda: len(game.actions) > 1)


def test_a_step_asked_for_early_takes_no_unseen_guess(page, server):
    game = visit(page, server)
    with holding(page, "game/step"):
        press(page, "Watch")
        press(page, "Step")
    expect(page.get_by_label("Best guess")).to_be_visible()
    cell(page, 4, 5).click(button="right")
    wait_until(lambda: (4, 5) in game.flags)
    assert len(game.actions) == 2


def test_sapper_plays_no_move_of_the_old_game_in_a_new_one(page, server, stalled):
    page.clock.install(time=0)
    visit(page, server, begun())
    page.clock.pause_at(3600)
    press(page, "Watch")
    expect(page.locator(".coach .badge")).to_be_visible()
    press(page, "Play")
    with stalled():
        press(page, "New game")
        page.clock.run_for(5000)
    expect(page.locator(".coach")).to_be_hidden()
    for key in "PageDown", "End", "f":
        page.keyboard.press(key)
    game = server.app.state.services.sessions.resume(None).record.game
    wait_until(lambda: (8, 8) in game.flags)
    assert len(game.actions) == 1


def test_leaving_a_game_ends_the_wait_for_its_moves(page, server, stalled):
    visit(page, server)
    progress = page.get_by_role("progressbar", name="Working")
    with stalled():
        cell(page, 3, 3).click()
        expect(progress).to_be_visible()
        page.get_by_role("link", name="Learn").click()
        expect(page.get_by_role("heading", name="Learn Minesweeper")).to_be_visible()
        expect(progress).to_be_hidden()


def test_the_progress_bar_spans_the_page_at_every_moment(phone, server, stalled):
    visit(phone, server)
    spans = """(bar) => [0, 300, 600, 800].map((time) => {
      bar.getAnimations({ subtree: true })[0].currentTime = time;
      const { left, right } = bar.getBoundingClientRect();
      return [left, right];
    })"""
    with stalled():
        cell(phone, 3, 3).click()
        assert phone.get_by_role("progressbar").evaluate(spans) == [[0, 390]] * 4


def test_a_screen_that_is_being_left_cannot_rewrite_the_next_address(page):
    page.goto("/#/analyse")
    expect(cell(page, 0, 0)).to_be_attached()
    address = page.evaluate(
        """async () => {
          const { setParams } = await import("/lib/router.js");
          location.hash = "#/learn?topic=1-2";
          setParams({ rows: "1." });
          return location.hash;
        }"""
    )
    assert address == "#/learn?topic=1-2"
