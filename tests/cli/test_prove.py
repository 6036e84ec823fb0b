import json
import subprocess
import sys

import numpy as np
import pytest
from typer.testing import CliRunner

import sapper
from sapper.cli.app import app
from sapper.generator import Board
from sapper.generator.playthrough import open_cells, prove

GAME_ID = "9x9:4,4,m00b7d48a3e0231c419200"
FIFTY_FIFTY = "03 02 00 01 02 00"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_the_board_that_was_reported_as_needing_a_guess_is_proved_to_the_end():
    board = sapper.read(GAME_ID).board
    game = board.game()
    for played in prove(board):
        assert np.array_equal(played.before.to_array(), game.position.to_array())
        certain = sapper.analyse(game.position)
        for step in played.steps:
            assert step.safe <= certain.safe and step.mines <= certain.mines
            for cell in step.safe:
                game.open(cell)
    assert (game.status, game.mine_count) == ("won", 35)


@pytest.mark.parametrize("seed", [3, 7])
def test_a_no_guess_board_is_proved_to_the_end(seed):
    *_, last = prove(sapper.generate("expert", no_guess=True, seed=seed))
    assert not last.after.covered.any()


def test_opening_cells_of_a_board_keeps_the_flags_and_shows_a_mine():
    board = Board([[1, 0, 0, 0, 1]])
    flagged = sapper.Position.parse("F....", 2)
    assert open_cells(board, flagged, [(0, 1), (0, 4)]).rows == ["F1..X"]
    assert open_cells(board, flagged, [(0, 2)]).rows == ["X101X"]
    with pytest.raises(sapper.InvalidBoardError, match="5x1/2"):
        open_cells(board, sapper.Position.parse(".."), [])


def test_prove_prints_each_step_and_the_end():
    text = run("prove", GAME_ID).stdout
    answer = json.loads(run("prove", GAME_ID, "--json", "--boards").stdout)
    steps = [step for played in answer["rounds"] for step in played["steps"]]
    assert text.endswith(f"Cleared by logic alone, in {len(steps)} steps.\n")
    assert all(step["text"] in " ".join(text.split()) for step in steps)
    assert (answer["cleared"], "".join(answer["rows"]).count("X")) == (True, 35)
    assert answer["rounds"][0]["rows"] == sapper.read(GAME_ID).position.rows


def test_prove_shows_where_a_guess_is_needed():
    assert "01.\n01.\n\nLogic stops here" in run("prove", FIFTY_FIFTY, "--start", "r1c1").stdout
    assert not json.loads(run("prove", FIFTY_FIFTY, "--start=R1C1", "--json").stdout)["cleared"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([FIFTY_FIFTY], "--start R5C5"),
        ([FIFTY_FIFTY, "--start", "R1C3"], "holds a mine"),
        ([FIFTY_FIFTY, "--start", "R9C1"], "off the board"),
        (["1.\n1."], "sapper solve"),
    ],
)
def test_prove_needs_a_board_and_a_safe_start(arguments, message):
    with pytest.raises(sapper.SapperError, match=message):
        run("prove", *arguments)


def test_saving_says_what_the_file_cannot_hold(tmp_path):
    assert "begin at R5C5" in run("solve", GAME_ID, "--save", tmp_path / "a.mbf").stderr
    assert sapper.read(tmp_path / "a.mbf").board.mine_count == 35
    options = ["--notation=native", "--mines-left=0", "--save", tmp_path / "a.mine"]
    assert "written as flags" in run("solve", "x1.\n", *options).stderr
    assert (tmp_path / "a.mine").read_text() == "3x1x1\nF1H\n"


def test_an_ambiguous_grid_ends_the_command_with_status_2():
    command = [sys.executable, "-m", "sapper", "solve", "-"]
    done = subprocess.run(command, input="x1.", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "--notation native or --notation minesweepr" in done.stderr
