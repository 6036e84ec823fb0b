import re

from playwright.sync_api import expect

import sapper
from sapper.generator import puzzle
from sapper.position import cell_name, cells_where
from tests.web.driving import call, cell
from tests.web.playing import holding, press

SEED = 3


def visit(page, topic):
    """Open practice with a known puzzle. Returns a safe cell, and one that could be a mine."""
    wish = {"topic": topic, "seed": SEED}
    page.route("**/practice/puzzle", lambda route: route.continue_(post_data=wish))
    page.goto(f"/#/practice?kind={topic}")
    expect(page.get_by_role("heading", name="Open a safe cell")).to_be_visible()
    made = puzzle(topic, SEED)
    risks = sapper.analyse(made.position).mine_probability
    return made.solution.cell, cells_where(made.position.covered & (risks > 0))[0]


def test_a_wrong_answer_is_refuted_and_a_right_one_proved(page, axe):
    safe, unsafe = visit(page, "1-2-1")
    expect(page.get_by_label("Pattern", exact=False).last).to_have_value("1-2-1")
    axe(page)
    cell(page, *unsafe).click()
    expect(page.get_by_text(f"{cell_name(unsafe)} could be a mine")).to_be_visible()
    expect(cell(page, *unsafe)).to_have_accessible_name(re.compile("exploded mine"))
    axe(page)
    page.get_by_role("button", name="Try again").click()
    cell(page, *safe).click()
    expect(page.get_by_role("region", name="Proof")).to_contain_text("1-2-1 pattern")
    expect(page.get_by_text("0 of 1 right first time")).to_be_visible()
    axe(page)
    page.keyboard.press("Enter")  # on "Next puzzle"
    expect(page.get_by_role("region", name="Proof")).to_be_hidden()
    expect(page.get_by_role("heading", name="Open a safe cell")).to_be_visible()
    cell(page, *safe).click()
    expect(page.get_by_text("1 of 2 right first time")).to_be_visible()


def test_an_answer_counts_though_the_next_puzzle_is_asked_for_before_its_verdict(page):
    safe, _ = visit(page, "1-2-1")
    with holding(page, "practice/answer"):
        cell(page, *safe).click()
        press(page, "Next puzzle")
    expect(page.get_by_text("1 of 1 right first time")).to_be_visible()
    expect(page.get_by_role("heading", name="Open a safe cell")).to_be_visible()


def test_a_flag_is_only_a_note_and_the_answer_can_be_shown(page):
    safe, unsafe = visit(page, "cases")
    cell(page, *unsafe).click(button="right")
    cell(page, *unsafe).click()
    expect(cell(page, *unsafe)).to_have_accessible_name(re.compile("flagged"))
    page.get_by_role("button", name="Show answer").click()
    expect(page.get_by_text(f"Why {cell_name(safe)} is safe")).to_be_visible()


def test_on_a_phone_a_tap_answers_and_nothing_overflows(phone):
    safe, _ = visit(phone, "mine-count")
    cell(phone, *safe).tap()
    expect(phone.get_by_text(f"Right: {cell_name(safe)} is safe.")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390


def test_choosing_a_kind_changes_the_puzzle_and_the_link(page):
    page.goto("/#/practice?kind=no-such-thing")
    expect(page.get_by_role("radio", name="One clue")).to_be_checked()
    page.get_by_role("radio", name="Mine count").check()
    expect(page).to_have_url(re.compile("kind=mine-count$"))
    page.get_by_role("button", name="Show answer").click()
    expect(page.get_by_role("region", name="Proof")).to_be_visible()


def test_an_unknown_topic_is_refused(server):
    status, answer = call(server, "practice/puzzle", {"topic": "1-3-1"})
    assert status == 422
    assert "choose from" in answer["error"]
