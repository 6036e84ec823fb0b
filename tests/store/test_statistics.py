from collections import Counter

import pytest

from sapper import Action, Size, Start
from sapper.store import Clicks, Mode, Record, statistics
from tests.games import on_rows

MODE = Mode(Size(3, 1, 1), Start.SAFE)


def play(store, results, **options):
    """W is a win and L a loss, marked if small, and ? is unfinished. Each takes a second less."""
    first = len(store.ids())
    for number, result in enumerate(results, first):
        game = on_rows(".*.")
        game.open((0, 0))
        if result != "?":
            game.play(Action("open", (0, 2 if result in "Ww" else 1), 100.0 - number))
        marks = {"hint"} if result.islower() else set()
        fields = {"marks": marks, "clicks": Clicks(4), "id": str(number), "started": number}
        store.save(Record(game, **(fields | options)))


def test_marked_and_unfinished_games_set_no_records(store):
    play(store, "WWWLWwl?Ww")
    found = statistics.statistics(store, MODE)
    assert (found.games, found.wins, found.marked_games, found.marked_wins) == (6, 5, 3, 2)
    assert (found.streak, found.best_streak) == (2, 3)
    assert [entry.seconds for entry in found.best_times] == [92, 96, 98, 99, 100]


def test_modes_are_kept_apart(store):
    play(store, "WL")
    play(store, "W", no_guess=True)
    play(store, "LLL", no_guess=True, grade="cases")
    graded = Mode(MODE.size, Start.SAFE, True, "cases")
    plain = Mode(MODE.size, Start.SAFE, True)
    assert statistics.modes(store) == [(graded, 3), (plain, 1), (MODE, 2)]
    assert statistics.statistics(store, plain).games == 1
    assert statistics.statistics(store, Mode(Size(9, 9, 10))).best_streak == 0


def test_the_trend_ends_with_the_newest_game(store):
    play(store, "WW" + "LLLLL" + "WLwLLW")
    old, new = statistics.statistics(store, MODE).trend
    assert (old.started, old.games, old.wins, old.seconds) == (2, 5, 0, None)
    assert (new.games, new.wins, new.seconds) == (5, 2, (93 + 88) / 2)
    assert new.bbbv_per_second == pytest.approx((2 / 93 + 2 / 88) / 2)


def test_a_list_hides_the_3bv_of_an_unfinished_game(store):
    play(store, "WL?")
    unfinished, lost = statistics.entries(store, limit=2)
    assert (unfinished.bbbv, unfinished.solved_bbbv, unfinished.ioe) == (None, None, None)
    assert (lost.bbbv, lost.solved_bbbv, lost.ioe) == (2, 1, 0.25)
    assert [entry.id for entry in statistics.entries(store, MODE, skip=2)] == ["0"]


def test_missed_deductions_add_up(store):
    play(store, "WLl?")
    play(store, "L", marks={"retry"})
    statistics.note_missed(store, "0", Counter({"1-2": 1, "cases": 1}))
    statistics.note_missed(store, "2", Counter({"cases": 2}))
    assert statistics.missed(store, MODE) == statistics.Missed([("cases", 3), ("1-2", 1)], 2, ["1"])
