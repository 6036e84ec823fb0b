"""`sapper` as a process: starting, stopping, and being killed."""

import signal
import sys
from contextlib import suppress
from types import SimpleNamespace

import numpy as np
import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner
from websockets.exceptions import ConnectionClosed

from sapper.cli.app import app
from sapper.generator import Board
from sapper.web import server as servers
from tests.web.driving import PATIENCE, cell, wait_until
from tests.web.playing import EXPERT, Tab, game_on, launched

QUIETLY = "play", "--port", "0", "--no-browser"

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def command(monkeypatch):
    """Runs the command as far as serving, and notes the links that it opens."""
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("sys.setswitchinterval", lambda seconds: None)
    monkeypatch.setattr(servers.Server, "serve_forever", lambda server: server.listener.close())
    monkeypatch.setattr(servers, "lan_addresses", lambda: ["phone-side.test"])
    return SimpleNamespace(opened=opened, run=lambda *words: CliRunner().invoke(app, words).output)


def test_with_no_command_it_opens_the_game(command):
    printed = command.run("--port", "0")
    (link,) = wait_until(lambda: command.opened)
    assert link.startswith("http://127.0.0.1:")
    assert link in printed


def test_it_opens_a_board_file_to_play(command, tmp_path):
    board = Board(game_on().layout)
    (tmp_path / "board.mbf").write_bytes(bytes([6, 5, 0, 9, *np.fliplr(board.mines).flat]))
    command.run("play", "--port", "0", str(tmp_path / "board.mbf"))
    assert wait_until(lambda: command.opened)[0].endswith(f"/#/play?board={board.code}")


def test_lan_prints_a_link_with_a_token_and_a_qr_code(command):
    printed = command.run(*QUIETLY, "--lan")
    assert "http://phone-side.test:" in printed
    assert "/?token=" in printed
    assert printed.count("█") > 100
    assert not command.opened


@posix_only
def test_after_kill_9_the_game_resumes_with_every_confirmed_move(server, tmp_path):
    with launched(tmp_path, *QUIETLY) as first, Tab(first) as tab:
        tab.send("new", setup=EXPERT)
        game = tab.move("reveal", 8, 8)
        covered = tab.rows[0].index(".")
        for _ in range(200):
            tab.post("move", kind="flag", cell=[0, covered])
        while (confirmed := tab.hear()["game"]["moves"]) == 1:
            pass
        first.process.kill()
        with suppress(ConnectionClosed):
            while True:
                confirmed = tab.hear()["game"]["moves"]
    with launched(tmp_path, *QUIETLY) as second, Tab(second) as tab:
        assert tab.game["id"] == game["id"]
        assert tab.game["moves"] >= confirmed > 1


@posix_only
def test_a_first_run_plays_while_it_compiles_and_ctrl_c_ends_it_quietly(page, tmp_path):
    with launched(tmp_path, *QUIETLY, SAPPER_CACHE_DIR=str(tmp_path / "empty")) as first:
        page.goto(first.link)
        cell(page, 4, 4).click()
        expect(cell(page, 4, 4)).to_have_accessible_name("R5C5, empty")
        expect(page.get_by_text("The engine is compiling")).to_be_visible()
        page.get_by_role("button", name="Odds").click()
        expect(page.get_by_text("Working out the odds")).to_be_visible()
        first.process.send_signal(signal.SIGINT)
        (only_line,) = first.process.communicate(timeout=PATIENCE)[1].splitlines()
        assert only_line.startswith("Compiling the engine")
    expect(page.get_by_text("Is Sapper still running?")).to_be_visible()
