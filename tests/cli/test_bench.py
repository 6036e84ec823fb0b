import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from typer.testing import CliRunner

import sapper
from sapper.cli.app import app

# Plays quickly until told to hang, as one very slow game would.
BOT = """
import pathlib, time, sapper
moves = 0
def choose(position):
    global moves
    moves += 1
    if moves > 2000:
        pathlib.Path("hanging").touch()
        time.sleep(1000)
    return sapper.position.cells_where(position.covered)[0]
"""


def run(arguments):
    return CliRunner().invoke(app, ["bench", *arguments.split()], catch_exceptions=False).stdout


def test_text_gives_both_players_and_both_differences():
    lines = run("--level beginner --effort fast --against safest --games 300 --seed 1 --jobs 1")
    title, ours, theirs, plain, without_luck = lines.splitlines()
    assert title == "9x9/10, zero start, seed 1"
    assert ours.startswith("fast won ") and theirs.startswith("safest won ")
    assert plain.startswith("fast less safest: ") and "95% interval" in without_luck


def test_an_effort_and_a_player_conflict():
    with pytest.raises(sapper.SapperError, match="use --against"):
        run("--effort fast --player bot:choose")


def test_a_failure_keeps_the_games_before_it(tmp_path):
    (tmp_path / "failing.py").write_text(BOT.replace('pathlib.Path("hanging").touch()', "1 / 0"))
    options = "bench --size 4x4/2 --games 9999 --jobs 1 --json --player"
    done = CliRunner().invoke(app, [*options.split(), f"{tmp_path}/failing.py:choose"])
    assert "raised ZeroDivisionError" in str(done.exception)
    assert 0 < json.loads(done.stdout)["games"] < 9999


@pytest.fixture
def hanging(tmp_path):
    """A run in its own process group, as a shell would start it, with a worker that hangs."""
    (tmp_path / "bot.py").write_text(BOT)
    options = "bench --size 4x4/2 --player bot:choose --games 1000000 --seed 1 --jobs 1 --json"
    with subprocess.Popen(
        [sys.executable, "-m", "sapper", *options.split()],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        while not (tmp_path / "hanging").exists():
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.05)
        yield process
        process.kill()


def test_ctrl_c_prints_the_result_so_far(hanging):
    os.killpg(hanging.pid, signal.SIGINT)
    out, errors = hanging.communicate(timeout=60)
    result = json.loads(out)
    assert hanging.returncode == 130
    assert errors == f"Stopped after {result['games']:,} of 1,000,000 games.\n"
    assert result["interrupted"] and result["size"] == "4x4/2" and result["against"] is None
    assert result["win_rate"] == result["wins"] / result["games"]
    assert result["interval"][0] <= result["win_rate"] <= result["interval"][1]
    assert result["games_per_cpu_second"] > 0


def test_no_worker_outlives_a_killed_run(hanging):
    assert psutil.Process(hanging.pid).children()
    hanging.kill()
    hanging.communicate(timeout=60)  # the pipes close only when every child has gone
