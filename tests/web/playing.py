"""Known boards, a client for the game's socket, and the server as a process of its own."""

import json
import os
import re
import secrets
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
from playwright.sync_api import expect
from websockets.sync.client import connect

from sapper import Game
from sapper.store import Record
from tests.web.driving import PATIENCE, cell, wait_until

# It starts with a 1 at (1, 0), whose mine is (0, 0). No click near there floods.
WALLED = ["*..*..", "...*..", "..**.*", "**....", "....*."]
AFTER_CHORD = ["F1....", "12....", "23....", "......", "......"]
EXPERT = {"width": 30, "height": 16, "mines": 99}
# Not `page.route`, which on a page that is already open can miss the first request.
HOLD = """(address) => {
  const send = fetch;
  window.held = {};
  window.fetch = async (url, options) => {
    if (url === address) {
      window.fetch = send;
      held.signal = options.signal;
      await new Promise((release) => { held.release = release });
    }
    return send(url, options);
  };
}"""


def game_on(rows=WALLED, opened=((1, 0),)):
    game = Game.from_layout([[symbol == "*" for symbol in row] for row in rows])
    for each in opened:
        game.open(each)
    return game


def hopeless(side):
    """A position too wide to count: a lattice of clues, all chained together."""
    mined = np.random.default_rng(1).random((side, side)) < 0.4
    mined[::2, ::2] = False
    game = Game.from_layout(mined)
    for row, col in np.ndindex(mined[::2, ::2].shape):
        game.open((2 * row, 2 * col))
    return {"rows": game.position.rows, "mine_count": game.mine_count}


def offer(server, game):
    return server.app.state.services.sessions.add(Record(game))


def visit(page, server, game=None):
    """Show a game on a page. The server goes on playing this very object."""
    game = game or game_on()
    page.goto(f"/#/play?game={offer(server, game)}")
    cell(page, 0, 0).wait_for()
    return game


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@contextmanager
def holding(page, path):
    """The page's next call of this endpoint gets no answer until the block ends."""
    page.evaluate(HOLD, f"api/{path}")
    yield
    wait_until(lambda: page.evaluate("!!held.release"))
    page.evaluate("held.release()")


def centre(page, row, col):
    box = cell(page, row, col).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def screenshot(page):
    """The analyser's picture, once it is drawn: until then it has another size."""
    canvas = page.get_by_role("img", name="The screenshot")
    expect(canvas).to_have_attribute("style", re.compile("width"))
    return canvas


class Tab:
    """What a page does on the socket."""

    def __init__(self, server, game="", name=None, **options):
        self.name, self.count, self.refusals = name or secrets.token_hex(8), 0, []
        address = f"ws://127.0.0.1:{server.port}/play?tab={self.name}&game={game}"
        options |= {"proxy": None, "max_queue": None, "open_timeout": PATIENCE}
        self.socket = connect(address, **options).__enter__()
        self.hello = self.hear()
        self.wait()

    def hear(self):
        return json.loads(self.socket.recv(timeout=PATIENCE))

    def post(self, kind_of_command, **fields):
        self.count += 1
        self.socket.send(json.dumps({"type": kind_of_command, "number": self.count, **fields}))

    def wait(self, until=lambda game: True):
        """The game, once all that was posted is confirmed."""
        while True:
            message = self.hear()
            if message["type"] == "refusal":
                self.refusals.append(message["error"])
            elif message["done"] >= self.count and until(message["game"]):
                self.game = message["game"]
                self.rows = self.game["position"]["rows"]
                return self.game

    def send(self, kind_of_command, **fields):
        self.post(kind_of_command, **fields)
        return self.wait()

    def move(self, kind, row, col):
        return self.send("move", kind=kind, cell=[row, col])

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.socket.close()


@contextmanager
def launched(data, *arguments, **environment):
    """Run `sapper` as a user does."""
    command = [sys.executable, "-m", "sapper", *arguments]
    environment = os.environ | {"SAPPER_DATA_DIR": str(data)} | environment
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment, **pipes) as process:
        try:
            link, port = re.search(
                r"(http://127.0.0.1:(\d+)\S*)", process.stdout.readline()
            ).groups()
            yield SimpleNamespace(process=process, link=link, port=int(port))
        finally:
            process.kill()
