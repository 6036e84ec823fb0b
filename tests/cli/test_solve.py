"""`sapper solve`, as text and as JSON."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
from PIL import Image
from typer.testing import CliRunner

import sapper
from sapper.cli.app import app
from sapper.cli.solve import board
from sapper.cli.solve.answer import Answer, Question
from sapper.cli.solve.ink import Ink
from sapper.cli.solve.text import answer as as_text
from tests.proof.test_diagrams import COLUMN, CORNER, DIAGRAMS

OPENING = "1F...\n12...\n012..\n001..\n"
GAME_ID = "9x9:4,4,m00b7d48a3e0231c419200"


def solve(text, *options, source="-", env=None):
    arguments = ["solve", source, *map(str, options)]
    env = {"NO_COLOR": None, "FORCE_COLOR": None} | (env or {})
    return CliRunner().invoke(app, arguments, input=text, env=env, catch_exceptions=False)


def solved(text, *options, **more):
    return json.loads(solve(text, "--json", *options, **more).stdout)


def test_json_has_the_position_its_odds_and_its_certain_cells():
    answer = solved(OPENING, "--mines", 5)
    assert (answer["width"], answer["height"], answer["rows"]) == (5, 4, OPENING.split())
    assert (answer["mine_count"], answer["mines_left"], answer["exact"]) == (5, 4, True)
    assert answer["probability"][2] == pytest.approx([None, None, None, 0.5, 0.4])
    assert (answer["safe"], answer["mines"]) == ([[0, 2], [1, 3]], [[0, 1], [1, 2]])
    assert answer["best_move"]["cell"] in answer["safe"]
    assert (answer["uncertain"], "proofs" in answer) == ([], False)
    assert solved(OPENING, "--mines-left", 4) == answer


def test_json_proves_each_certain_cell():
    answer = solved(OPENING, "--mines", 5, "--explain")
    assert [proof["cell"] for proof in answer["proofs"]] == sorted(answer["safe"] + answer["mines"])
    last = answer["proofs"][-1]["steps"][-1]
    assert last.keys() == {"rule", "clues", "uses_mine_count", "safe", "mines", "text"}
    assert (last["rule"], last["safe"]) == ("1-1", [[1, 3]])


def test_a_key_of_one_entry_cannot_be_taken_for_a_result():
    assert "\nKey:   25% chance of a mine\n" in solve("1.\n..", "--mines", 1).stdout


def test_the_text_reads_without_colour_and_says_what_it_assumed():
    result = solve(OPENING, "--mines", 5)
    assert "5x4, 5 mines in all, 4 left on the counter" in result.stdout
    assert "assumed to be walls" in result.stdout
    assert "R2 1 2 * S 40%" in " ".join(result.stdout.split())
    assert "Safe:  R1C3, R2C4\nMines: R1C2, R2C3" in result.stdout
    assert "native notation" in result.stderr
    assert "\x1b" not in result.stdout
    assert "\x1b[32m" in solve(OPENING, env={"FORCE_COLOR": "1"}).stdout


def test_a_board_wider_than_the_terminal_is_cut_into_panels():
    position = sapper.Position.parse("1" + "." * 29 + "\n" + "." * 30, 9)
    lines = list(board.solved(position, sapper.analyse(position), None, (), Ink(columns=60)))
    assert max(map(len, lines)) <= 60
    rulers = [word for line in lines if line.startswith(" C") for word in line.split()[1:]]
    assert rulers == [str(col) for col in range(1, 31)]


def test_odds_never_round_to_certainty():
    assert "<1%" in solve(".1...\n.....", "--density", 0.001).stdout
    assert ">99%" in solve(".1...\n.....", "--density", 0.999).stdout


@pytest.mark.parametrize(("text", "safe", "mines"), DIAGRAMS)
def test_a_diagram_is_answered_in_its_letters(text, safe, mines):
    lines = solve(text, "--explain", "--tables").stdout.splitlines()
    for start, letters in ("Safe:", safe), ("Mines:", mines):
        [names] = [line.removeprefix(start).split(",") for line in lines if line.startswith(start)]
        assert "".join(name.strip() for name in names if len(name.strip()) == 1) == letters


def test_tables_strike_out_cases_and_say_what_the_survivors_share():
    out = solve(COLUMN, "--tables").stdout
    assert "Must be true: {a and b}  ruled out: too many for the 1 at R1C1" in out
    assert "Must be false: {a and b and c}\n  All survivors: c is a mine" in out
    assert "The 2' needs 2 mines in b, c and d." in out
    assert solved(COLUMN, "--tables")["tables"][1]["mines"] == [[2, 1]]


def test_one_cell_can_be_asked_about_by_letter_or_by_place():
    assert "Why b is safe" in solve(CORNER, "--why", "B").stdout
    assert [p["cell"] for p in solved(OPENING, "--why", "r2c4")["proofs"]] == [[1, 3]]


def test_a_forced_guess_comes_with_its_rivals():
    text = "5x4x5\n.....\n.1...\n.3...\n....."
    move = solved(text, "--effort", "deep")["best_move"]
    assert (move["cell"], move["optimal"]) == ([0, 2], True)
    assert move["win_probability"] == pytest.approx(285 / 360)
    assert move["rivals"]
    assert "A guess is forced. The best is R1C3." in solve(text, "--effort", "deep").stdout


def test_with_no_total_the_odds_rest_on_a_stated_density():
    answer = solved(".1..", "--density", 0.3)
    assert (answer["exact"], answer["probability"][0][3]) == (False, pytest.approx(0.3))
    assert answer["best_move"]["win_probability"] is None
    assert "density of 30%" in solve(".1..", "--density", 0.3).stdout


def test_a_guess_in_too_wide_a_position_claims_only_its_estimated_safety():
    reading = sapper.read("1.\n..", mines=1)
    answer = Answer(Question(reading, False, None, "fast", False, None, False))
    answer.analysis.too_wide = True
    answer.move = replace(answer.move, progress=None, win_probability=None)
    assert as_text(answer, Ink()).endswith("at about 66.7%.")


def test_a_finished_board_has_no_move():
    assert solved("1.", "--mines", 1)["best_move"] is None
    assert "Every safe cell is open." in solve("1.", "--mines", 1).stdout


def test_flags_count_only_when_trusted_and_a_wrong_one_is_pointed_out():
    assert solved("F1.")["safe"] == []
    assert solved("F1.", "--trust-flags")["safe"] == [[0, 2]]
    assert "Flags are assumed to be mines" in solve("F1.", "--trust-flags").stdout
    assert "The flag on R2C3 is wrong\n 1. 1-1 pattern:" in solve("11-\n..F").stdout


def test_sides_can_be_cut():
    assert solved("11-\n...")["safe"] == [[1, 2]]
    assert solved("11-\n...", "--cut", "Left,right")["safe"] == []
    assert solved("11-\n...", "--cut", "all")["cut"] == ["bottom", "left", "right", "top"]


def test_the_answer_is_drawn_and_the_input_saved(tmp_path):
    solve(OPENING, "--mines", 5, "--image", tmp_path / "a.png", "--save", tmp_path / "a.mine")
    assert Image.open(tmp_path / "a.png").format == "PNG"
    assert sapper.read(tmp_path / "a.mine").position == sapper.Position.parse(OPENING, 5)
    assert "sapper prove" in solve("", "--save", tmp_path / "a.mbf", source=GAME_ID).stderr
    assert sapper.read(tmp_path / "a.mbf").board.size.mines == 35


def test_no_cell_that_a_picture_shows_open_is_called_safe(reference_data):
    path = reference_data / "screenshots" / "classic_jsm_endgame.jpg"
    answer = solved("", source=str(path))
    assert (answer["width"], answer["format"]) == (30, "picture")
    assert all(answer["rows"][row][col] in ".F" for row, col in answer["safe"])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--cut", "north"], "Unknown side 'north'"),
        (["--effort", "huge"], "Unknown effort"),
        (["--density", "20"], "fraction from"),
        (["--why", "here"], "Cannot read the cell"),
        (["--why", "R9C9"], "off the board"),
        (["--why", "R4C5"], "Nothing proves R4C5"),
        (["--image", "a.gif"], "end the name in .png"),
        (["--mines", "5", "--mines-left", "4"], "not both"),
    ],
)
def test_a_bad_option_is_named(options, words):
    with pytest.raises(sapper.SapperError, match=words):
        solve(OPENING, *options)


def test_an_impossible_position_exits_with_one_and_marks_its_conflict():
    command = [sys.executable, "-X", "importtime", "-m", "sapper", "solve", "-", "--json"]
    result = subprocess.run(command, input="1.1\n1.2\n1.1", text=True, capture_output=True)
    assert result.returncode == 1
    assert "both the 1 at R2C1 and the 2 at R2C3" in result.stderr
    assert json.loads(result.stdout)["conflict"]["clues"] == [[1, 0], [1, 2]]
    assert not {"cv2", "starlette", "PIL"} & set(result.stderr.split())
