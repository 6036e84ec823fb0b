"""The server under load and abuse, on loopback."""

import asyncio
import json
import socket
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from sapper.store import Store
from sapper.web import workers
from sapper.web.play import sessions
from tests.web.driving import PATIENCE, call, wait_until
from tests.web.playing import AFTER_CHORD, Tab, game_on, hopeless, offer


def test_fifty_tabs_clicking_at_once_lose_no_move(server):
    """Ten games, with five tabs on each, and each tab on a cell of its own."""
    games = [offer(server, game_on()) for _ in range(10)]
    together = threading.Barrier(50)

    def play(number):
        with Tab(server, games[number // 5]) as tab:
            together.wait(PATIENCE)
            for _ in range(11):
                tab.move("flag", 4, number % 5)
            return tab.refusals

    with ThreadPoolExecutor(50) as pool:
        assert not any(list(pool.map(play, range(50))))
    with Store() as store:
        for game in (store.load(each).game for each in games):
            assert (len(game.actions), game.position.rows[4]) == (1 + 5 * 11, "FFFFF.")
    wait_until(lambda: len(server.app.state.services.sessions) == 0)


def test_connections_cut_in_the_middle_of_moves_neither_lose_nor_repeat_one(server):
    game = offer(server, game_on())
    for sent in range(1, 16):
        tab = Tab(server, game, name="one-tab")
        for _ in range(sent):  # as the page does, send again all that may not have arrived
            tab.post("move", kind="flag", cell=[0, 0])
        tab.socket.socket.sendall(b"\x81\x8a")  # the start of a frame
        tab.socket.socket.shutdown(socket.SHUT_RDWR)
    with Tab(server, game, name="one-tab") as tab:
        for _ in range(15):
            tab.post("move", kind="flag", cell=[0, 0])
        assert tab.move("reveal", 1, 0)["moves"] == 17
        assert tab.rows == AFTER_CHORD


def test_an_oversized_message_closes_only_its_own_connection(server):
    with Tab(server, offer(server, game_on())) as tab, Tab(server) as rude:
        with pytest.raises(ConnectionClosed):
            rude.send("board", text="x" * 2**20)
        assert tab.move("flag", 0, 0)["moves"] == 2


def test_connections_past_the_limit_are_turned_away(server, monkeypatch):
    monkeypatch.setattr("sapper.web.play.socket.MOST_SOCKETS", 1)
    with Tab(server), pytest.raises(InvalidStatus):
        Tab(server)


def test_games_stay_responsive_while_hopeless_analyses_are_abandoned(server, monkeypatch):
    pool, started, release = server.app.state.services.workers, [], threading.Event()

    def stuck(position):
        started.append(position)
        release.wait(PATIENCE)
        raise workers.BusyError

    monkeypatch.setattr("sapper.web.api.analysis.analyse", stuck)
    askers = [HTTPConnection("127.0.0.1", server.port) for _ in range(20)]
    for asker in askers:
        asker.request("POST", "/api/analysis/odds", json.dumps({"position": {"rows": ["."]}}))
    wait_until(lambda: pool.waiting == 20 and len(started) == workers.THREADS)
    with Tab(server, offer(server, game_on())) as tab:
        assert tab.move("flag", 0, 0)["moves"] == 2
    for asker in askers:
        asker.close()
    wait_until(lambda: pool.waiting == 0)
    release.set()
    assert call(server, "game/hint", {"position": {"rows": ["0."]}})[0] == 200
    assert len(started) == workers.THREADS  # those still waiting never ran


def test_a_hopeless_position_gets_a_labelled_estimate(server):
    status, odds = call(server, "analysis/odds", {"position": hopeless(41)})
    assert (status, odds["exact"], odds["too_wide"]) == (200, False, True)


def test_work_past_the_limit_is_refused_at_once(monkeypatch):
    monkeypatch.setattr(workers, "MOST_WAITING", 2)

    async def overload():
        pool = workers.Workers()
        calls = [pool.run(lambda: "done", engine=False) for _ in range(3)]
        answers = await asyncio.gather(*calls, return_exceptions=True)
        await pool.close()
        return answers

    with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop on this one
        *done, refused = thread.submit(asyncio.run, overload()).result()
    assert (done, type(refused)) == (["done", "done"], workers.BusyError)


def test_memory_stays_bounded_however_many_games_are_begun(server, monkeypatch):
    monkeypatch.setattr(sessions, "MOST_IDLE", 4)

    def churn(games):
        with Tab(server) as tab:
            for number in range(games):
                tab.send("new", setup={"width": 255, "height": 255, "mines": 9000})
                if number % 2:
                    tab.move("flag", 0, 0)
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        settled = churn(10)
        assert churn(50) < settled + 5 * 2**20  # a game takes over half a megabyte
    finally:
        tracemalloc.stop()
