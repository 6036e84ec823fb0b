"""Who the server answers, and how it answers what it cannot read."""

import socket

import pytest
from websockets.exceptions import InvalidStatus

from sapper.web.server import Server
from tests.web.driving import call, request, serving
from tests.web.playing import Tab

POSITION = {"rows": ["1.", ".."], "mine_count": 1}


def test_it_listens_on_loopback_only(server):
    assert server.listener.getsockname()[0] == "127.0.0.1"


def test_it_takes_another_port_when_its_own_is_busy():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = taken.getsockname()[1]
        with Server(busy).listener as listener:
            assert listener.getsockname()[1] != busy


def test_it_checks_host_and_origin(server):
    def status(**headers):
        return request(server, "GET", "/", headers=headers).status

    here = f"localhost:{server.port}"
    assert status(Host=here) == status(Host=here, Origin=f"http://{here}") == 200
    for host in "other.test", f"localhost.other.test:{server.port}", f"{here}@other.test", "":
        assert status(Host=host) == 403
    for origin in "http://other.test", "null", "http://127.0.0.1:1", "http://127.0.0.1":
        assert status(Origin=origin) == 403
        with pytest.raises(InvalidStatus, match="403"):
            Tab(server, origin=origin)


def test_the_page_may_load_nothing_from_elsewhere_and_only_its_files_are_served(server):
    assert "default-src 'self'" in request(server, "GET", "/").headers["Content-Security-Policy"]
    assert request(server, "GET", "/../app.py").status == 404


def test_on_a_lan_every_request_needs_the_token(tmp_path, monkeypatch):
    monkeypatch.setenv("SAPPER_DATA_DIR", str(tmp_path))
    with serving(lan_addresses=["phone-side.test"]) as server:
        for path in "/", "/main.js", "/api/engine", "/?token=", "/?token=%C3%A9":
            assert request(server, "GET", path).status == 403
        assert request(server, "POST", "/api/analysis/odds", "{}").status == 403
        with pytest.raises(InvalidStatus, match="403"):
            Tab(server)

        welcome = request(server, "GET", f"/?token={server.token}")
        assert (welcome.status, welcome.headers["Location"]) == (303, "/")
        cookie = {"Cookie": welcome.headers["Set-Cookie"].split(";")[0]}
        host = {"Host": f"phone-side.test:{server.port}"}
        assert request(server, "GET", "/", headers=cookie | host).status == 200
        with Tab(server, additional_headers=cookie) as tab:
            assert tab.game["status"] == "ready"
    with serving(lan_addresses=["phone-side.test"]) as again:
        assert again.token != server.token


def test_odds(server):
    status, odds = call(server, "analysis/odds", {"position": POSITION})
    assert (status, odds["exact"], odds["safe"]) == (200, True, [])
    assert odds["probability"] == [[None, 0.333333], [0.333333, 0.333333]]


def test_what_cannot_be_answered_gets_a_message(server):
    for body, words in [
        (b"\xff{", "Invalid JSON"),
        (b"[" * 100_000, "Invalid JSON"),
        ({"position": 3}, "Cannot read position"),
        ({"position": {"rows": ["1?"]}}, "position.rows.0"),
        ({"position": {"rows": ["..\n"]}}, "position.rows.0"),
        ({"position": {"rows": ["." * 256]}}, "at most 255"),
        ({"position": {"rows": ["1.", "."]}}, "one length"),
        ({"position": POSITION | {"mine_count": 10**30}}, "mine_count"),
    ]:
        status, answer = call(server, "analysis/odds", body)
        assert (status, words in answer["error"]) == (422, True), answer
    status, answer = call(server, "analysis/odds", {"position": {"rows": ["8."]}})
    assert (status, answer["kind"]) == (422, "ImpossiblePositionError")


def test_an_oversized_request_is_told_the_limit(server):
    status, answer = call(server, "analysis/odds", b" " * 3 * 2**20)
    assert (status, answer["error"]) == (413, "That is too large: the limit is 2 MB.")


def test_only_endpoints_can_be_called(server):
    for path in "analysis/analyse", "analysis/__name__", "os/getcwd", "__init__/x":
        assert call(server, path)[0] == 404
