import json

import numpy as np
import pytest
from typer.testing import CliRunner

import sapper
from sapper.cli.app import app
from sapper.formats.replay import Clicks
from sapper.reviewer.figures import measure
from sapper.reviewer.playback import opening_moves
from sapper.store import Record, Store
from tests.formats.replays import Tape, avf, evf
from tests.games import on_rows, wander


def run(*words, **options):
    return CliRunner().invoke(app, ["review", *map(str, words)], **options)


def test_openings_that_share_a_border_are_two():
    game = on_rows("..* ... *..")
    game.open((0, 0))
    figures = measure(game, Clicks(3, 1, 0), 0.0)
    assert (figures.openings, figures.islands, figures.bbbv, figures.solved_bbbv) == (2, 0, 2, 1)
    assert (figures.bbbv_per_second, figures.ioe) == (None, 0.25)


def test_3bv_is_the_fewest_clicks_that_win():
    for seed in range(10):
        game = wander(seed, (12, 9, 18), most_moves=1)
        fewest = sapper.Game.from_layout(game.layout)
        safe = [tuple(cell) for cell in np.argwhere(~game.layout)]
        for cell in sorted(
            safe, key=lambda c: any(game.layout[n] for n in game.position.neighbours(c))
        ):
            fewest.open(cell)
        figures = measure(fewest, Clicks(), 1.0)
        assert figures.bbbv == figures.solved_bbbv == len(fewest.actions)


def test_a_game_in_play_shows_no_3bv_and_is_left_alone():
    game = wander(1, most_moves=5, slips=0)
    review = sapper.review(game)
    assert (review.figures, review.to_json()["bbbv"], len(game.actions)) == (None, None, 5)
    assert review.verdict.startswith("Unfinished")
    with pytest.raises(sapper.SapperError, match="nothing to review"):
        sapper.review(sapper.Game())


def test_playback_knows_the_board_at_every_move():
    for seed in range(6):
        game = wander(seed)
        review, opened = sapper.review(game), opening_moves(game)
        for place in range(len(game.actions) + 1):
            seen = review.retry(place).position.cells >= 0
            assert (seen == ((opened >= 0) & (opened < place))).all()


def test_guesses_are_not_judged_where_the_program_decides_them():
    review = sapper.review(evf(Tape.typed(".* .. ..", "lr20 lr00", mode=10), 4))
    assert (review.moves[-1].judgement, review.moves[-1].risk) == ("unjudged", None)
    assert (review.survival, review.mistakes, review.bbbv) == (None, [], 2)
    assert '"lucky"' in review.verdict


def test_the_command_on_every_real_replay(reference_data):
    folder = reference_data / "replays"
    for expected in map(json.loads, (folder / "expected.jsonl").read_text().splitlines()):
        answer = json.loads(run(folder / expected["file"], "--json").stdout)
        keys = {"width": "width", "height": "height", "mine_count": "mines", "seconds": "time"}
        for ours, theirs in (keys | {"won": "won", "bbbv": "bbbv"}).items():
            assert answer[ours] == expected[theirs]
        assert list(answer["clicks"].values()) == [expected[k] for k in ("left", "right", "double")]
        assert answer["moves"]


def test_the_command_explains_a_mistake():
    data = avf(Tape.typed("..... ..... .*.*.", "lr00 lr21"))
    text = run("-", "--explain", input=data).stdout
    assert text.startswith("A mistake: R3C2 could be proved a mine.\n")
    assert sapper.review(data).moves[-1].mine_proof.steps[-1].text in text


def test_a_folder_is_summed_up_past_a_bad_file(tmp_path):
    (tmp_path / "more").mkdir()
    won, unlucky = (avf(Tape.typed(rows, "lr20 lr00")) for rows in (".* .. ..", "*. .. .."))
    (tmp_path / "a [bold]\x1b.avf").write_bytes(won[:30])
    (tmp_path / "b.AVF").write_bytes(won)
    (tmp_path / "c.avf").write_bytes(unlucky)
    (tmp_path / "more" / "d.evf").write_bytes(evf(Tape.typed("..... ..... .*.*.", "lr00 lr21"), 3))
    (tmp_path / "notes.txt").write_text("not a replay")
    result = run(tmp_path)
    assert result.exit_code == 0
    assert result.stderr.startswith("a [bold]?.avf: The replay is cut short")
    assert "3 games: 1 won, 2 lost\nLosses: 1 by bad luck, 1 by a mistake" in result.stdout
    answer = json.loads(run(tmp_path, "--json").stdout)
    assert (answer["games"], len(answer["reviews"]), len(answer["unreadable"])) == (3, 3, 1)
    assert answer["best_seconds"] == {"2x3/1": 0.1}


def test_the_command_reviews_the_history(tmp_path, monkeypatch):
    monkeypatch.setenv("SAPPER_DATA_DIR", str(tmp_path))
    over, in_play = Record(wander(2), clicks=Clicks(77)), Record(wander(1, most_moves=2))
    with Store() as store:
        store.save(over)
        store.save(in_play)
    assert json.loads(run("--game", "last", "--json").stdout)["clicks"]["left"] == 77
    assert "not over" in str(run("--game", in_play.id).exception)
