"""How commands end when their output or their user goes away, and what a first run says."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from sapper import warm
from sapper.cli import progress

PATIENCE = 300  # seconds: only a hang takes this long
BOARD = "9x9:4,4,m00b7d48a3e0231c419200"


@pytest.fixture
def start(tmp_path):
    """Starts a command in its own process group, as a shell would."""
    started = []

    def start(arguments, stdout=subprocess.PIPE, **env):
        process = subprocess.Popen(
            [sys.executable, "-m", "sapper", *arguments.split()],
            stdin=subprocess.PIPE,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"SAPPER_DATA_DIR": str(tmp_path)} | env,
            start_new_session=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with process:
            process.kill()


def ending(process):
    status, errors = process.wait(PATIENCE), process.stderr.read()
    assert "Traceback" not in errors and "Exception" not in errors and "Warning" not in errors
    return status, errors


@pytest.mark.parametrize("arguments", ["--help", "solve -"])
def test_a_pipe_that_is_closed_from_the_start_is_no_impossible_position(start, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(arguments, writer)
    os.close(writer)
    assert ending(process)[0] == 141


@pytest.mark.parametrize("arguments", ["generate --count 999999999", "play --no-browser --port 0"])
def test_an_endless_command_ends_when_its_reader_leaves(start, arguments):
    process = start(arguments)
    assert process.stdout.readline()
    process.stdout.close()
    assert ending(process)[0] in (141, -signal.SIGINT)


@pytest.mark.parametrize(
    ("arguments", "stop"),
    [
        ("generate --count 999999999", "ctrl-c"),
        ("generate --count 999999999", "pipe"),
        ("bench --jobs 1 --games 999999999", "pipe"),
    ],
)
def test_a_first_run_says_that_it_compiles_and_can_be_stopped(start, tmp_path, arguments, stop):
    process = start(arguments, SAPPER_CACHE_DIR=str(tmp_path))
    assert any("Compiling the engine" in line for line in process.stderr)
    if stop == "pipe":
        process.stdout.close()
    else:
        os.killpg(process.pid, signal.SIGINT)
    assert ending(process)[0] in (130, 141, -signal.SIGINT)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
@pytest.mark.parametrize("arguments", ["--help", "history export -", f"solve {BOARD}"])
def test_a_full_disk_is_named(start, arguments):
    with Path("/dev/full").open("w") as full:
        status, errors = ending(start(arguments, full))
    assert status == 2
    assert errors.endswith("No space left on device.\n")


def test_compiling_is_announced_once_and_only_while_it_lies_ahead(monkeypatch, tmp_path, capsys):
    warm.warm()
    assert not progress.announce_compiling(*warm.Part)
    monkeypatch.setattr(warm, "cache_folder", lambda: tmp_path)
    progress._say_once.cache_clear()
    assert all(progress.announce_compiling(part) for part in warm.Part)
    assert capsys.readouterr().err.count("Compiling") == 1
