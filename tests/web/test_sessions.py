"""Games as the socket plays them: what is sent, the clock, saving and resuming."""

import json
import sqlite3

import numpy as np
import pytest

from sapper import Game
from sapper.generator import Board
from sapper.store import Store
from tests.web.driving import call, serving, wait_until
from tests.web.playing import AFTER_CHORD, EXPERT, Tab, game_on, offer


@pytest.fixture
def tab(server, clock):
    with Tab(server, offer(server, game_on())) as connected:
        yield connected


def stored(tab):
    with Store() as store:
        return store.load(tab.game["id"])


def test_nothing_sent_depends_on_the_hidden_mines_until_the_game_ends(server):
    def heard(rows):
        with Tab(server, offer(server, game_on(rows))) as tab:
            tab.move("flag", 0, 0)
            tab.move("reveal", 1, 0)
            tab.send("retry")
            assert tab.refusals == ["The board stays hidden until the game ends."]
            return tab.hello, tab.game | {"id": None, "seconds": None}

    top = ["*..*..", "...*..", "..**.*", "**...."]
    assert heard([*top, "....*."]) == heard([*top, "*....."])


def test_a_loss_shows_the_fatal_mine_the_others_and_wrong_flags(tab):
    tab.move("flag", 0, 1)
    tab.move("flag", 0, 3)
    result = tab.move("reveal", 1, 0)["result"]
    assert result["rows"] == ["!W.F..", "1..*..", "..**.*", "**....", "....*."]


def test_each_move_is_saved_before_it_is_confirmed(tab):
    for kind, row, col in ("flag", 0, 0), ("chord", 1, 0), ("reveal", 4, 5):
        tab.move(kind, row, col)
        assert stored(tab).game.position.rows == tab.rows


def test_wasted_clicks_are_counted(tab):
    tab.move("reveal", 1, 0)
    tab.move("flag", 1, 0)
    clicks = stored(tab).clicks
    assert (clicks.left, clicks.right, clicks.chord) == (0, 1, 1)


def test_a_burst_of_moves_keeps_its_order(tab):
    for _ in range(101):
        tab.post("move", kind="flag", cell=[0, 0])
    tab.post("move", kind="reveal", cell=[1, 0])
    assert tab.wait()["moves"] == 103
    assert tab.rows == AFTER_CHORD


def test_a_command_sent_again_after_a_dropped_connection_runs_once(server, tab):
    tab.move("flag", 0, 0)
    tab.socket.close()
    with Tab(server, name=tab.name) as again:
        assert again.hello["known"]
        again.post("move", kind="flag", cell=[0, 0])
        again.move("reveal", 1, 0)
        assert again.rows == AFTER_CHORD


def test_two_tabs_share_one_game(server, tab):
    with Tab(server) as other:
        assert other.game["id"] == tab.game["id"]
        other.move("flag", 0, 0)
        tab.move("reveal", 1, 0)
        other.wait(lambda game: game["moves"] == 3)
        assert other.rows == tab.rows == stored(tab).game.position.rows == AFTER_CHORD


def test_the_clock_runs_from_the_first_open_to_the_end(server, clock):
    with Tab(server) as tab:
        tab.send("new", setup=EXPERT)
        assert not tab.move("flag", 0, 0)["running"]
        clock.now += 100
        assert tab.move("reveal", 8, 8)["running"]
        clock.now += 7
        game = tab.move("reveal", *np.argwhere(stored(tab).game.layout)[-1].tolist())
        times = [action.seconds for action in stored(tab).game.actions]
        assert times == [0, 0, 7]
        assert game["seconds"] == 7
        assert not game["running"]


def test_pause_stops_the_clock_and_the_moves(tab, clock):
    paused = tab.send("pause", paused=True)
    clock.now += 7
    assert tab.move("flag", 0, 0) == paused
    assert tab.send("pause", paused=False)["running"]


def test_a_pause_outlasts_the_server_and_so_does_its_end(tab):
    tab.send("pause", paused=True)
    with serving() as restarted, Tab(restarted) as again:
        assert (again.game["paused"], again.game["running"]) == (True, False)
        again.send("pause", paused=False)
    with serving() as restarted, Tab(restarted) as again:
        assert (again.game["paused"], again.game["running"]) == (False, True)


def test_closing_the_last_page_stops_the_clock_and_frees_the_game(server, tab, clock):
    clock.now += 7
    tab.socket.close()
    wait_until(lambda: len(server.app.state.services.sessions) == 0)
    clock.now += 100
    with Tab(server) as later:
        assert later.game["id"] == tab.game["id"]
        assert later.game["seconds"] == stored(tab).seconds == 7


def test_the_last_setup_is_kept_and_an_impossible_one_loses_nothing(server, tab):
    setup = EXPERT | {"start": "safe", "no_guess": False, "grade": None}
    game = tab.send("new", setup=setup)
    assert tab.send("new", setup=EXPERT | {"mines": 480})["id"] == game["id"]
    assert "at most 471 mines" in tab.refusals[0]
    with serving() as restarted, Tab(restarted, "no-such-game") as fresh:
        assert fresh.game["setup"] == setup


def test_help_marks_a_game_only_while_it_lasts(tab):
    tab.send("assist", mark="auto")
    tab.move("reveal", 0, 0)
    tab.send("assist", mark="analyser")
    assert stored(tab).marks == {"auto"}


@pytest.mark.parametrize(
    ("path", "mark"),
    [("analysis/odds", "odds"), ("analysis/guess", "hint"), ("game/step", "hint")],
)
def test_the_server_marks_a_game_that_it_is_asked_about(server, tab, path, mark):
    assert call(server, path, {"position": tab.game["position"]})[0] == 200
    assert stored(tab).marks == {mark}
    tab.wait(lambda game: game["marks"] == [mark])


def test_a_game_left_for_the_analyser_is_known_by_its_numbers_alone(server, tab):
    tab.move("flag", 0, 0)
    tab.move("chord", 1, 0)
    tab.socket.close()
    wait_until(lambda: len(server.app.state.services.sessions) == 0)
    rest = AFTER_CHORD[3:]
    for rows, marks in [
        ([".1....", "12....", "24....", *rest], set()),  # another game
        (["......", "1.....", "......", *rest], set()),  # too little to tell
        ([".1....", "1.....", "23....", *rest], {"analyser"}),  # a screenshot with a cell unread
    ]:
        assert call(server, "analysis/odds", {"position": {"rows": rows}})[0] == 200
        assert stored(tab).marks == marks
    assert len(server.app.state.services.sessions) == 0


def test_the_same_board_again_by_retry_or_by_code(tab):
    first = tab.move("reveal", 0, 0)
    assert Board.from_code(first["result"]["code"]).start == (1, 0)
    for command, fields, mark in [
        ("retry", {}, "retry"),
        ("board", {"text": first["result"]["code"]}, "known"),
    ]:
        game = tab.send(command, **fields)
        assert (game["status"], game["marks"], tab.rows[1]) == ("playing", [mark], "1.....")
        assert (stored(tab).game.layout == game_on().layout).all()


def test_a_no_guess_board_that_cannot_be_found_is_refused_and_never_replaced(tab):
    tab.send("new", setup={"width": 4, "height": 2, "mines": 1, "no_guess": True, "grade": "cases"})
    assert tab.move("reveal", 0, 0)["status"] == "ready"
    assert len(tab.refusals) == 1


def test_a_position_is_no_board_to_play(tab):
    tab.send("board", text="#/analyse?rows=1.._...")
    assert "no mines to play on" in tab.refusals[0]


def test_what_is_no_code_is_refused_with_no_advice_to_type_a_grid(tab):
    for text in "nonsense", "board.mbf", "1..\n...":
        tab.send("board", text=text)
    assert tab.refusals == ["That is not a share code, a link to a board or a game ID."] * 3
    tab.send("board", text=Board(game_on().layout).code[:-1])
    assert "code" in tab.refusals[3]
    assert tab.refusals[3] != tab.refusals[0]


def test_a_damaged_history_is_reported_and_play_goes_on(tmp_path, monkeypatch):
    monkeypatch.setenv("SAPPER_DATA_DIR", str(tmp_path))
    with Store() as store:
        path = store.path
    path.write_bytes(b"not a database" * 100)
    with serving() as server, Tab(server, offer(server, Game(seed=1))) as tab:
        game = tab.move("reveal", 8, 8)
        assert game["status"] == "playing"
        assert "will not be kept" in game["problem"]
        tab.socket.close()
        with Tab(server, game["id"]) as again:
            assert again.rows == tab.rows
    assert path.read_bytes() == b"not a database" * 100


def test_a_save_that_fails_is_reported_and_caught_up(server, tab):
    with sqlite3.connect(server.app.state.services.store.path, isolation_level=None) as other:
        server.app.state.services.store._writer.execute("PRAGMA busy_timeout = 1")
        other.execute("BEGIN IMMEDIATE")
        assert "not being saved" in tab.move("flag", 0, 0)["problem"]
        other.execute("ROLLBACK")
    other.close()
    assert tab.move("reveal", 1, 0)["problem"] is None
    assert stored(tab).game.position.rows == AFTER_CHORD


def test_malformed_commands_are_refused_and_the_game_goes_on(tab):
    junk = ["", "{", "[]", "null", b"\xff\x00", "[" * 50_000, json.dumps({"number": 1e99})]
    for text in junk:
        tab.socket.send(text)
    tab.post("explode")
    tab.post("move", kind="flag", cell=[99, 99])
    tab.post("move", kind="flag", cell=[-1, 0])
    tab.post("move", kind="dig", cell=[0, 0])
    tab.post("new", setup={"width": 10**40})
    tab.post("assist", mark="<b>")
    tab.move("flag", 0, 0)
    assert len(tab.refusals) == len(junk) + 6
    assert tab.game["moves"] == 2
