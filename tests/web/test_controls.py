"""Each control, by real mouse, touch, pen and keyboard input."""

import pytest
from playwright.sync_api import expect

from sapper import Game
from tests.web.driving import cell, wait_until
from tests.web.playing import AFTER_CHORD, centre, visit


def moves(page, game):
    """All that the page has played so far. A last flag, set and taken off, shows that all came."""
    corner = (game.height - 1, game.width - 1)

    def markers():
        return [action.cell for action in game.actions].count(corner)

    before = markers()
    for key in "PageDown", "End", "f", "f":
        page.keyboard.press(key)
    wait_until(lambda: markers() == before + 2)
    return [(action.kind, *action.cell) for action in game.actions[1:] if action.cell != corner]


def flag_mode(page):
    return page.get_by_role("button", name="Flag mode")


def picture(page, row, col):
    """One cell's pixels, two frames from now."""
    return page.evaluate(
        """async ([row, col]) => {
          for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
          const canvas = document.querySelector(".board canvas"), side = canvas.width / 6;
          const pen = canvas.getContext("2d");
          return pen.getImageData(col * side, row * side, side, side).data.join();
        }""",
        [row, col],
    )


def test_left_opens_or_chords_and_right_flags(page, server):
    game = visit(page, server)
    cell(page, 3, 3).click()
    for _ in range(3):
        cell(page, 0, 0).click(button="right")
    cell(page, 1, 0).click()
    assert moves(page, game) == [("open", 3, 3), *[("flag", 0, 0)] * 3, ("chord", 1, 0)]
    expect(page.get_by_label("Mines left")).to_have_text("8")


def test_middle_chords_and_never_opens(page, server):
    game = visit(page, server)
    cell(page, 3, 3).click(button="middle")
    cell(page, 0, 0).click(button="right")
    cell(page, 1, 0).click(button="middle")
    assert moves(page, game) == [("flag", 0, 0), ("chord", 1, 0)]


def test_flag_mode_by_mouse_and_that_a_new_game_turns_it_off(page, server):
    game = visit(page, server)
    flag_mode(page).click()
    cell(page, 0, 0).click()
    cell(page, 1, 0).click()
    assert moves(page, game) == [("flag", 0, 0)]
    cell(page, 1, 0).click(button="middle")
    assert moves(page, game) == [("flag", 0, 0), ("chord", 1, 0)]
    expect(flag_mode(page)).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="New game").click()
    expect(flag_mode(page)).to_have_attribute("aria-pressed", "false")


def test_both_buttons_chord_and_open_nothing_else(page, server):
    game = visit(page, server)
    cell(page, 0, 0).click(button="right")
    for target, released in ((3, 3), ["right", "left"]), ((1, 0), ["left", "right"]):
        page.mouse.move(**centre(page, *target))
        page.mouse.down()
        page.mouse.down(button="right")
        for button in released:
            page.mouse.up(button=button)
    assert moves(page, game) == [("flag", 0, 0), ("chord", 1, 0)]


def test_flag_then_chord_without_letting_go(page, server):
    game = visit(page, server)
    page.mouse.move(**centre(page, 0, 0))
    page.mouse.down(button="right")
    page.mouse.move(**centre(page, 1, 0))
    page.mouse.down()
    page.mouse.up(button="right")
    page.mouse.up()
    assert moves(page, game) == [("flag", 0, 0), ("chord", 1, 0)]


def test_cells_sink_while_pressed_and_a_release_off_the_board_does_nothing(page, server):
    game = visit(page, server)
    raised = picture(page, 3, 3)
    page.mouse.move(**centre(page, 3, 3))
    page.mouse.down()
    sunk = picture(page, 3, 3)
    assert sunk != raised
    page.mouse.move(**centre(page, 1, 0))
    assert [picture(page, *each) for each in [(3, 3), (0, 0), (2, 1)]] == [raised, sunk, sunk]
    page.mouse.move(5, 500)
    page.mouse.up()
    assert picture(page, 0, 0) == raised
    assert moves(page, game) == []


def test_the_browsers_menu_never_opens_on_the_board(page, server):
    visit(page, server)
    page.evaluate("addEventListener('contextmenu', (e) => { window.kept = !e.defaultPrevented })")
    cell(page, 0, 0).click(button="right")
    assert page.evaluate("window.kept") is False


class Stylus:
    """A finger or a pen, through the browser's own input pipeline."""

    def __init__(self, page, kind):
        self.page, self.kind = page, kind
        self.devtools = page.context.new_cdp_session(page)

    def touch(self, phase, *points):
        self.devtools.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})

    def _pen(self, phase, buttons):
        pen = {"pointerType": "pen", "button": "left", "buttons": buttons, "clickCount": 1}
        self.devtools.send("Input.dispatchMouseEvent", {"type": phase, **pen, **self.at})

    def down(self, row, col):
        self.at = centre(self.page, row, col)
        self._pen("mousePressed", 1) if self.kind == "pen" else self.touch("touchStart", self.at)

    def slide(self, across):
        for _ in range(4):
            self.at["x"] += across / 4
            self._pen("mouseMoved", 1) if self.kind == "pen" else self.touch("touchMove", self.at)

    def up(self):
        self._pen("mouseReleased", 0) if self.kind == "pen" else self.touch("touchEnd")

    def tap(self, row, col):
        self.down(row, col)
        self.up()


def visit_with_time_stopped(page, server, game=None):
    """Or a slow machine would turn a tap into a hold."""
    page.clock.install(time=0)
    game = visit(page, server, game)
    page.clock.pause_at(3600)
    return game


@pytest.mark.parametrize("kind", ["touch", "pen"])
def test_tap_hold_and_flag_mode(phone, server, kind):
    game, stylus = visit_with_time_stopped(phone, server), Stylus(phone, kind)
    stylus.tap(3, 3)
    for _ in range(2):  # the second hold takes the flag off, and must not then open the mine
        stylus.down(0, 0)
        phone.clock.run_for(500)
        stylus.up()
    flag_mode(phone).tap()
    stylus.tap(0, 0)
    stylus.tap(1, 0)
    phone.get_by_role("grid").focus()
    assert moves(phone, game) == [("open", 3, 3), *[("flag", 0, 0)] * 3]
    flag_mode(phone).tap()
    stylus.tap(1, 0)
    wait_until(lambda: game.actions[-1].kind == "chord")


def test_a_hold_takes_450_ms(phone, server):
    game, finger = visit_with_time_stopped(phone, server), Stylus(phone, "touch")
    finger.down(0, 0)
    phone.clock.run_for(449)
    assert moves(phone, game) == []
    phone.clock.run_for(1)
    assert moves(phone, game) == [("flag", 0, 0)]


def test_a_scroll_or_a_pinch_moves_expert_on_a_phone_and_opens_nothing(phone, server):
    game, finger = visit_with_time_stopped(phone, server, Game(seed=1)), Stylus(phone, "touch")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    before = cell(phone, 5, 5).bounding_box()
    assert before["width"] >= 30

    x, y = centre(phone, 5, 5).values()
    for step, phase in enumerate(["touchStart", "touchMove", "touchMove", "touchMove"]):
        reach = 40 + 10 * step
        finger.touch(phase, {"x": x - reach, "y": y, "id": 0}, {"x": x + reach, "y": y, "id": 1})
    finger.up()
    zoomed = cell(phone, 5, 5).bounding_box()
    assert zoomed["width"] > 1.3 * before["width"]
    assert centre(phone, 5, 5) == pytest.approx({"x": x, "y": y}, abs=4)
    assert phone.evaluate("visualViewport.scale") == 1

    for stylus in Stylus(phone, "pen"), finger:
        stylus.down(5, 5)
        stylus.slide(-100)
        stylus.up()
    wait_until(lambda: cell(phone, 5, 5).bounding_box()["x"] < zoomed["x"] - 40)
    phone.get_by_role("grid").focus()
    moves(phone, game)
    assert len(game.actions) == 2


def test_keyboard_play_and_what_a_screen_reader_hears(page, server):
    game = visit(page, server)
    voice = page.locator(".board [aria-live]")
    page.keyboard.press("ArrowUp")  # the cursor starts on the last move
    page.keyboard.press("f")
    expect(voice).to_have_text("R1C1, flagged. 8 mines left.")
    page.keyboard.press("ArrowDown")
    current = page.get_by_role("grid").get_attribute("aria-activedescendant")
    expect(page.locator(f"#{current}")).to_have_accessible_name("R2C1, 1")
    page.keyboard.press("s")
    expect(voice).to_contain_text("R1C1, flagged; R1C2, covered")
    page.keyboard.press("Space")
    expect(voice).to_have_text("R2C1, 1. 4 cells opened.")
    assert game.position.rows == AFTER_CHORD
    cell(page, 3, 3).dispatch_event("click")  # as assistive technology clicks
    expect(cell(page, 3, 3)).to_have_accessible_name("R4C4, 3")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(voice).to_have_text("You hit a mine.")
