"""Help during a game: odds, hints, proofs, the best guess, and watching Sapper play."""

import re

from playwright.sync_api import expect

import sapper
from sapper.proof import next_proof
from sapper.store import Store
from tests.web.driving import call, cell
from tests.web.playing import game_on, press, visit


def one_two_one():
    return game_on([".*.*.", ".....", "....."], [(2, 2)])


def marks():
    with Store() as store:
        return store.load(store.ids()[-1]).marks


def test_the_odds_follow_each_move_and_can_be_switched_off(page, server):
    visit(page, server)
    press(page, "Odds")
    expect(cell(page, 0, 0)).to_have_accessible_name("R1C1, covered, 20.0% chance of a mine")
    assert marks() == {"odds"}
    cell(page, 0, 1).click()
    expect(cell(page, 0, 0)).to_have_accessible_name(re.compile(r"R1C1, covered, (?!20\.0)\d"))
    press(page, "Odds")
    expect(cell(page, 0, 0)).to_have_accessible_name("R1C1, covered")


def test_a_certain_cell_can_be_asked_why_without_playing_it(page, server):
    game = visit(page, server, one_two_one())
    press(page, "Odds")
    expect(cell(page, 0, 1)).to_have_accessible_name("R1C2, covered, proved mine")
    press(page, "Ask why")
    cell(page, 0, 1).click()
    expect(page.get_by_text("Why R1C2 is a mine")).to_be_visible()
    cell(page, 0, 2).hover()
    page.keyboard.press("w")
    expect(page.get_by_text("Why R1C3 is safe")).to_be_visible()
    assert len(game.actions) == 1


def test_a_hint_says_whether_then_where_then_why(page, server):
    game = visit(page, server, one_two_one())
    proof = next_proof(game.position)
    panel = page.locator(".coach")
    press(page, "Hint")
    expect(panel).to_contain_text("There is a safe move")
    expect(panel).not_to_contain_text(proof.name)
    expect(page.locator(".highlight")).to_have_count(0)
    assert marks() == {"hint"}
    press(page, "Show where")
    expect(panel).to_contain_text(f"{proof.name} is safe")
    page.keyboard.press("h")
    expect(panel).to_contain_text(proof.steps[0].sentences[0].text)
    expect(page.locator(".highlight").first).to_be_attached()
    cell(page, *proof.cell).click()
    expect(panel).to_be_hidden()
    expect(page.locator(".highlight")).to_have_count(0)


def test_a_wrong_flag_is_pointed_out_with_its_proof(page, server):
    visit(page, server, one_two_one())
    cell(page, 0, 2).click(button="right")
    expect(cell(page, 0, 2)).to_have_accessible_name("R1C3, flagged")
    press(page, "Hint")
    expect(page.locator(".coach")).to_contain_text("The flag on R1C3 is wrong")
    press(page, "Why?")
    expect(page.get_by_text("Why R1C3 is safe")).to_be_visible()


def test_a_forced_guess_is_said_with_the_best_one_and_its_rivals(page, server, axe):
    game = visit(page, server)
    best = sapper.best_move(game.position)
    press(page, "Hint")
    expect(page.locator(".coach")).to_contain_text("a guess is forced")
    press(page, "Show the best guess")
    card = page.get_by_label("Best guess")
    expect(card).to_contain_text(f"The best guess is {game.position.name(best.cell)}.")
    expect(card.locator("tbody tr")).to_have_count(min(4, 1 + len(best.rivals)))
    expect(card.locator("tbody tr").first).to_contain_text(f"{best.safety:.1%}")
    axe(page)


def test_the_first_click_is_no_guess_and_asking_costs_no_record(page, server):
    game = visit(page, server, sapper.Game(9, 9, 10, seed=1))
    press(page, "Hint")
    expect(page.locator(".coach")).to_contain_text("The first click is safe anywhere.")
    cell(page, 4, 4).click()
    expect(page.locator(".coach")).to_be_hidden()
    assert (game.status, marks()) == ("playing", set())


def test_one_click_takes_the_game_to_the_analyser(page, server):
    visit(page, server, one_two_one())
    press(page, "Analyse")
    expect(page).to_have_url(re.compile(r"#/analyse\?rows=\.{5}_11211_00000&mines=2"))
    assert marks() == {"analyser"}


def test_watching_steps_through_a_game_to_its_end(page, server):
    game = sapper.Game(9, 9, 10, seed=1)
    game.open((4, 4))
    visit(page, server, game)
    press(page, "Watch")
    *groundwork, step = next_proof(game.position).steps
    assert groundwork  # so each mine that the last step leans on is explained, and flagged, first
    for played, each in enumerate([*groundwork, step]):
        expect(page.locator(".coach")).to_contain_text(each.text)
        assert game.flags == {mine for done in groundwork[:played] for mine in done.mines}
        press(page, "Step")
    expect(cell(page, *min(step.safe))).not_to_have_accessible_name(re.compile("covered"))
    page.get_by_role("radio", name="Fast").check()
    page.locator(".watch-controls").get_by_role("button", name="Play").click()
    expect(page.get_by_role("heading", name="Won")).to_be_visible()  # this board needs no guess
    assert "auto" in marks()


def test_sapper_guesses_as_best_move_does(server):
    position = game_on().position
    _, plan = call(server, "game/step", {"position": {"rows": position.rows, "mine_count": 9}})
    assert plan["moves"] == [{"kind": "open", "cell": list(sapper.best_move(position).cell)}]


def test_sapper_takes_a_wrong_flag_off_before_it_opens_the_cell(server):
    position = {"rows": ["F.", "00"], "mine_count": 0}
    _, plan = call(server, "game/step", {"position": position})
    assert [(move["kind"], move["cell"]) for move in plan["moves"]] == [
        ("flag", [0, 0]),
        ("open", [0, 0]),
        ("open", [0, 1]),
    ]
