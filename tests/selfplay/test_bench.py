import os
import random
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import sapper
from sapper import SapperError, Size, Start
from sapper.generator.seeds import board_seeds
from sapper.guess import play_games
from sapper.position import cells_where
from sapper.selfplay.match import Match, read_player
from sapper.selfplay.result import paired, wilson
from sapper.selfplay.tally import Sums

EXAMPLE = f"{Path(__file__).parents[2] / 'examples' / 'lowest_risk.py'}:choose"
SMALL = Size(8, 8, 14)


def untimed(result):
    against = result.against and replace(result.against, games_per_cpu_second=0)
    return replace(result, games_per_cpu_second=0, against=against)


def match(player, rival=None):
    return Match(SMALL, Start.ZERO, 1, read_player(player), rival)


def test_any_number_of_workers_gives_the_result_of_one_plain_call():
    run = {"start": "safe", "effort": "fast", "against": "safest", "games": 1500, "seed": 5}
    so_far = []
    one = sapper.bench(SMALL, jobs=1, progress=so_far.append, **run)
    assert untimed(one) == untimed(sapper.bench(SMALL, jobs=2, **run))
    ours, theirs = (
        play_games(SMALL, Start.SAFE, effort, board_seeds(5, 0, 1500), scores=True)
        for effort in ("fast", "safest")
    )
    assert (one.wins, one.against.wins) == (ours.won.sum(), theirs.won.sum())
    assert one.against.difference.value == pytest.approx(ours.won.mean() - theirs.won.mean())
    without_luck = (ours.score - theirs.score).mean()
    assert one.against.luck_subtracted.value == pytest.approx(without_luck, abs=1e-5)
    assert len(so_far) > 1
    assert all(partial.wins == ours.won[: partial.games].sum() for partial in so_far)


def test_a_worker_that_grows_is_not_restarted(tmp_path):
    def heavy(position):
        if not list(tmp_path.iterdir()):
            sys.model = np.ones(40_000_000)
            time.sleep(1.1)  # loky looks at memory once a second
        (tmp_path / str(os.getpid())).touch()
        return cells_where(position.covered)[0]

    sapper.bench("4x4/2", player=heavy, games=10, seed=1, jobs=1)
    assert len(list(tmp_path.iterdir())) == 1


def test_a_script_needs_no_main_guard_and_may_define_its_bot(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import random, sapper\n"
        "def stab(position):\n"
        "    print('thinking')\n"
        "    return random.choice(sapper.position.cells_where(position.covered))\n"
        "result = sapper.bench('4x4/2', player=stab, games=200, seed=1, jobs=2)\n"
        "print(result.player, result.wins)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)

    def stab(position):
        return random.choice(cells_where(position.covered))

    here = Match(Size(4, 4, 2), Start.ZERO, 1, stab, None).play(0, 200).player.wins
    assert 0 < here < 200
    assert done.stdout == f"stab {here}\n"


def test_a_bot_plays_the_same_boards_as_our_own_players():
    tally = match(lambda position: sapper.best_move(position, "fast").cell, "fast").play(7, 60)
    assert 0 < tally.player.wins < 60
    assert tally.lead == Sums(0, 0)


def test_the_example_bot_is_ten_lines_and_plays_well():
    assert len(Path(EXAMPLE.rpartition(":")[0]).read_text().splitlines()) == 10
    assert match(EXAMPLE).play(0, 100).player.wins > 30


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda _: (0, 0), r"returned \(0, 0\), which is already open"),
        (lambda _: (8, 0), r"not a \(row, col\) of the board"),
        (lambda _: None, "returned None"),
        (lambda _: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_a_faulty_bot_is_shown_its_game(bot, message):
    with pytest.raises(SapperError, match=rf"{message}.*in the game of seed \d+:\n8x8x14\n"):
        match(bot).play(0, 5)


def test_a_worker_that_dies_is_reported():
    with pytest.raises(SapperError, match="worker stopped"):
        sapper.bench(SMALL, player=lambda _: __import__("os")._exit(3), games=1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "the least is 1"),
        ({"jobs": 0}, "choose from 1"),
        ({"jobs": 2, "scheduler": "tcp://127.0.0.1:8786"}, "not both"),
        ({"size": "3x3/5"}, "at most 0"),
        ({"effort": "best"}, "choose from safest, fast"),
        ({"against": "no_such_module:play"}, "No module named 'no_such_module'"),
        ({"player": "math:play"}, "no attribute 'play'"),
        ({"player": "math:pi"}, "not a function"),
    ],
)
def test_a_bad_request_is_refused_before_any_worker_starts(arguments, message):
    with pytest.raises(SapperError, match=message):
        sapper.bench(**arguments)


def test_runs_are_unrelated_and_do_not_depend_on_batches():
    runs = [board_seeds(seed, 0, 10_000) for seed in (-1, 0, 1, 2, 10_000)]
    assert len(np.unique(runs)) == 50_000
    assert np.array_equal(board_seeds(1, 123, 50), runs[2][123:173])


def test_wilsons_interval_has_its_known_values():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(20, 20)[1] == 1


@pytest.mark.parametrize(("games", "most"), [(20, 1.0), (2000, 0.97)])
def test_the_paired_interval_covers_the_truth(games, most):
    leads = np.random.default_rng(1).choice([1.0, 0.0, -1.0], (2000, games), p=[0.05, 0.93, 0.02])
    intervals = [paired(Sums.of(run), games).interval for run in leads]
    assert 0.935 < np.mean([low < 0.03 < high for low, high in intervals]) <= most
