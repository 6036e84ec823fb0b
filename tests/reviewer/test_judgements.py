"""Judgements against hand-made games, and against a reviewer that lists every layout."""

import itertools
import math
from collections import Counter, defaultdict
from functools import cache

import pytest

import sapper
from sapper.position import cells_where
from sapper.reviewer import Judgement, evidence
from tests.games import on_rows, wander


def reviewed(rows, script):
    """The review of moves such as `o11 f02 c13`: open, flag and chord, by row and column."""
    game = on_rows(rows)
    for kind, row, col in script.split():
        move = {"o": game.open, "f": game.toggle_flag, "c": game.chord}[kind]
        assert move((int(row), int(col)))
    return sapper.review(game)


def test_a_game_of_logic_alone():
    review = reviewed("*.. ... ...", "o22")
    assert [move.judgement for move in review.moves] == ["first-click"]
    assert (review.survival, review.verdict) == (1, "Won, with every move proved safe.")


@pytest.mark.parametrize(("rows", "won"), [(".* .. ..", True), ("*. .. ..", False)])
def test_a_fifty_fifty_is_judged_alike_however_it_falls(rows, won):
    review = reviewed(rows, "o20 o00")
    last = review.moves[-1]
    assert (review.won, last.judgement, last.risk, review.survival) == (
        won,
        "forced-guess",
        0.5,
        0.5,
    )
    assert review.verdict.startswith("Won, with no mistake" if won else "Bad luck")


def test_a_fifty_fifty_taken_early_is_no_mistake_but_another_guess_is():
    # The top row is a 50/50. Far more is unknown below than any exact search could settle.
    rows = "*. .. .. .. *. .. " + "*. .. .* .. " * 20
    early = reviewed(rows, "o20 o41 o51 o00")
    assert sapper.analyse(early.retry(3).position).safe
    assert early.moves[-1].judgement == "early-guess"
    assert early.moves[-1].risk == pytest.approx(0.5)
    needless = reviewed(rows, "o20 o41 o51 o90").moves[-1]
    assert (needless.judgement, needless.safe_proof.cell) == ("needless-guess", (5, 0))


def test_a_proved_mine_comes_with_both_proofs():
    review = reviewed("..... ..... .*.*.", "o00 o21")
    last = review.moves[-1]
    assert (last.judgement, last.risk, review.survival) == ("proved-mine", 1, 0)
    assert (last.mine_proof.cell, last.mine_proof.is_mine) == ((2, 1), True)
    assert last.safe_proof.cell in {(2, 0), (2, 2), (2, 4)}
    assert review.verdict == "A mistake: R3C2 could be proved a mine."
    assert review.missed == {last.mine_proof.rule: 1}


def test_a_chord_on_a_flag_that_was_provably_wrong():
    review = reviewed("..... ..... .*.*.", "o00 f20 c10")
    last = review.moves[-1]
    assert (last.judgement, last.safe_proof.cell, last.mine_proof.cell) == (
        "wrong-flag",
        (2, 0),
        (2, 1),
    )
    assert "the flag on R3C1 could be proved wrong" in review.verdict


@pytest.mark.parametrize("rows", [".* .. ..", "*. .. .."])
def test_a_chord_on_an_unproved_flag_is_a_guess(rows):
    last = reviewed(rows, "o20 f01 c10").moves[-1]
    assert (last.judgement, last.risk) == ("forced-guess", 0.5)
    assert "unproved flag" in last.text


def test_a_first_click_with_no_promise_is_a_guess():
    game = on_rows("*. ..", start=None)
    game.open((0, 0))
    assert sapper.review(game).moves[0].risk == pytest.approx(0.25)


class Lister:
    """Every layout of a tiny board that fits a position, and the best play over them."""

    def __init__(self, position):
        self.around = cache(position.neighbours)
        self.covered = cells_where(position.covered)
        clues = cells_where(position.cells >= 0)
        self.layouts = frozenset(
            layout
            for layout in map(frozenset, itertools.combinations(self.covered, position.mine_count))
            if all(self.number(layout, clue) == position.cells[clue] for clue in clues)
        )
        self.wins = cache(self.wins)

    def number(self, layout, cell):
        return len(layout.intersection(self.around(cell)))

    def risk(self, cells):
        return sum(not layout.isdisjoint(cells) for layout in self.layouts) / len(self.layouts)

    def outcomes(self, layouts, cell):
        groups = defaultdict(set)
        for layout in layouts:
            if cell not in layout:
                groups[self.number(layout, cell)].add(layout)
        return list(map(frozenset, groups.values()))

    def wins(self, layouts):
        splits = (self.outcomes(layouts, cell) for cell in self.covered)
        return max((sum(map(self.wins, s)) for s in splits if s != [layouts]), default=1) or 1

    def is_best(self, cell):
        return sum(map(self.wins, self.outcomes(self.layouts, cell))) == self.wins(self.layouts)


def test_every_judgement_agrees_with_listing_the_layouts():
    seen = Counter()
    for seed in range(90):
        game = wander(seed, (4, 4, 3), slips=0.15, start="safe")
        review, again = sapper.review(game), sapper.Game.from_layout(game.layout)
        assert [move.action for move in review.moves] == game.actions
        for move in review.moves:
            targets = again.targets(move.action)
            if targets and again.status == "playing":
                check(move, targets, Lister(again.position))
                seen[move.judgement] += 1
            again.play(move.action)
        assert review.survival == pytest.approx(math.prod(1 - m.risk for m in review.moves))
        assert review.verdict.count(". ") == 0
    assert set(Judgement) - set(seen) == {"first-click", "flag", "unjudged"}


def check(move, targets, lister):
    risk = lister.risk(targets)
    safe = [cell for cell in lister.covered if lister.risk([cell]) == 0]
    assert move.risk == pytest.approx(risk)
    if move.safe_proof:
        assert move.safe_proof.cell in safe
    if risk == 0:
        assert move.judgement == "safe"
    elif risk == 1:
        assert move.judgement == ("wrong-flag" if move.action.kind == "chord" else "proved-mine")
    else:
        sound, unsound = ("early", "needless") if safe else ("forced", "poor")
        assert move.judgement in (f"{sound}-guess", f"{unsound}-guess")
        assert bool(move.safe_proof) == (move.judgement == "needless-guess")
        if len(targets) == 1 and len(lister.layouts) < 50:
            assert move.is_mistake != lister.is_best(targets[0])


def test_the_engine_finds_no_mistake_in_its_own_play():
    guesses = 0
    for seed in range(6):
        game = sapper.Game(16, 16, 55, seed=seed)
        while not game.over:
            for cell in sapper.analyse(game.position).safe or [
                sapper.best_move(game.position).cell
            ]:
                game.open(cell)
        review = sapper.review(game)
        assert not review.mistakes
        guesses += sum(move.is_guess for move in review.moves)
    assert guesses > 5


def test_looking_only_nearby_changes_no_judgement(monkeypatch):
    for seed in range(3):
        game = wander(seed, (26, 22, 100), slips=0, most_moves=150)
        monkeypatch.setattr(evidence, "SMALL_BOARD", 10**9)
        whole = sapper.review(game).to_json()
        monkeypatch.setattr(evidence, "SMALL_BOARD", 0)
        assert sapper.review(game).to_json() == whole


def test_past_its_budget_a_review_says_so_and_still_judges_the_last_move(monkeypatch):
    monkeypatch.setattr(evidence, "WORK_BUDGET", 1)
    review = reviewed(".... .**. .**. ....", "o00 o33 o03 o11")
    assert [move.risk is None for move in review.moves] == [False, False, True, False]
    assert (review.moves[2].judgement, review.survival) == ("unjudged", None)
    assert "R2C2" in review.verdict
