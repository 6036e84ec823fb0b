import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import sapper
from sapper.cli.app import app


def run(arguments):
    return CliRunner().invoke(app, ["generate", *arguments.split()], catch_exceptions=False).stdout


def test_json_is_a_line_a_board():
    lines = run("--size 30x16/170 --no-guess --count 3 --seed 1 --start r2c30 --json").splitlines()
    boards = sapper.generate_many("30x16/170", count=3, no_guess=True, start=(1, 29), seed=1)
    assert [json.loads(line) for line in lines] == [
        {
            "width": 30,
            "height": 16,
            "mine_count": 170,
            "start": [1, 29],
            "mines": [list(cell) for cell in board.mines],
            "uniform": False,
            "grade": board.grade,
            "code": board.code,
        }
        for board in boards
    ]


def test_text_shows_the_board_and_its_code():
    title, *rows, code = run("--level beginner --grade pairs --seed 2").splitlines()
    assert title == "9x9/10, start at R5C5, no guess, graded pairs and patterns"
    mined = [[symbol == "*" for symbol in row.split()] for row in rows]
    assert sapper.Board(mined, (4, 4)).code == code


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--start 3,4", "as R4C12"),
        ("--start R17C1", "R1C1 to R16C30"),
        ("--level expert --size 9x9/10", "not both"),
    ],
)
def test_a_bad_option_is_named(arguments, message):
    with pytest.raises(sapper.SapperError, match=message):
        run(arguments)


def test_a_closed_pipe_ends_it_quietly():
    command = [sys.executable, "-m", "sapper", "generate", "--count", "1000000000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["mine_count"] == 99
        process.stdout.close()
        assert process.stderr.read() == b""
