"""How fast the page answers, in real Chromium against a real `sapper` process.

    uv run python -m benchmarks.page [clicks] [large] [statistics] [first-run]

A click is timed from the mouse's release to the new cells being on the canvas ("drawn"), and to
the end of the browser's next frame ("frame"), which adds the wait for a 60 Hz screen.
"""

import shutil
import signal
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from benchmarks import history
from sapper import Game, Size
from sapper.generator import Board
from sapper.store import Clicks, Record, Store
from tests.web.driving import DESKTOP, call, cell, launch, request, wait_until
from tests.web.playing import centre, hopeless, launched, press

SEED = 1
SERVE = "play", "--port", "0", "--no-browser"

PROBE = """
let released = null, answered = false, report = () => {};
window.nextPaint = () => new Promise((done) => { report = done; });
addEventListener("pointerup", (event) => { released = event.timeStamp; answered = false; }, true);
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", () => { answered = true; });
  }
};
const drawImage = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...picture) {
  drawImage.apply(this, picture);
  if (released === null || !answered) return;
  const since = released;
  released = null;
  queueMicrotask(() => {
    const drawn = performance.now() - since;
    requestAnimationFrame(() => setTimeout(() => report([drawn, performance.now() - since])));
  });
};
"""

OPEN_STATISTICS = """() => new Promise((done) => {
  const began = performance.now();
  new MutationObserver(() => {
    if (!document.querySelector(".headline")) return;
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
  }).observe(document.body, { childList: true, subtree: true });
  location.hash = "#/stats";
})"""


def timed_click(page, spot):
    page.mouse.move(**spot)
    page.mouse.down()
    page.wait_for_timeout(20 + 17 * np.random.default_rng().random())  # at any point of a frame
    page.evaluate("void (window.painted = nextPaint())")
    page.mouse.up()
    time.sleep(0.04)  # asking sooner would compete with what is being timed
    return page.evaluate("painted")


def play(page, server, size, clicks, odds=False):
    """Open safe cells of a seeded board, near its top left corner."""
    game = Game(*size, seed=SEED)
    game.open((3, 3))
    page.goto("about:blank")
    page.goto(f"{server.link}#/play?board={Board(game.layout, (3, 3)).code}")
    cell(page, 0, 0).wait_for()
    if odds:
        press(page, "Odds")
    page.wait_for_timeout(300)
    times = []
    for row, col in np.random.default_rng(SEED).permutation(np.argwhere(~game.layout[:16, :30])):
        if len(times) < clicks and game.open((row, col)):
            times.append(timed_click(page, centre(page, row, col)))
    return times


def first_no_guess_clicks(page, server, games):
    page.goto(server.link)
    page.get_by_role("radio", name="Expert").check()
    cell(page, 15, 29).wait_for()
    page.get_by_label("Kind of board").select_option("any")
    times = []
    for row, col in np.random.default_rng(SEED).integers([16, 30], size=(games, 2)):
        page.wait_for_timeout(80)
        times.append(timed_click(page, centre(page, row, col)))
        press(page, "New game")
    return times


@contextmanager
def analysing(server):
    """Keep the server at work on a position that is too wide to count."""
    question, stop = {"position": hopeless(61)}, threading.Event()

    def ask():
        while not stop.is_set():
            call(server, "analysis/odds", question)

    asker = threading.Thread(target=ask)
    asker.start()
    try:
        yield
    finally:
        stop.set()
        asker.join()


def show(name, times, target=None):
    (drawn, frame), (drawn95, frame95) = np.percentile(times, [50, 95], axis=0)
    print(
        f"{name:36} drawn {drawn:5.1f} / {drawn95:5.1f} ms   frame {frame:5.1f} / {frame95:5.1f} ms"
        + (f"   target {target} ms" if target else ""),
        flush=True,
    )


def wait_for_engine(server):
    wait_until(
        lambda: time.sleep(0.2) or b"true" in request(server, "GET", "/api/engine").body, 300
    )
    call(server, "analysis/odds", {"position": {"rows": ["."]}})


def clicks(page, data):
    print("Release to paint, median / p95")
    with launched(data, *SERVE) as server:
        wait_for_engine(server)
        for name, load, odds in [
            ("Expert", nullcontext(), False),
            ("Expert, odds on", nullcontext(), True),
            ("Expert, beside a hopeless analysis", analysing(server), False),
        ]:
            with load:
                show(name, play(page, server, (30, 16, 99), 60, odds), 16)
        show("No-guess Expert, first click", first_no_guess_clicks(page, server, 20), 50)


def large(page, data):
    with launched(data, *SERVE) as server:
        wait_for_engine(server)
        for size in (100, 100, 2000), (255, 255, 13000):
            for odds in False, True:
                name = "{}x{}/{}".format(*size) + (", odds on" if odds else "")
                show(name, play(page, server, size, 20, odds))
        question, began = {"position": hopeless(255)}, time.perf_counter()
        with ThreadPoolExecutor(4) as askers:
            asked = [askers.submit(call, server, "analysis/odds", question) for _ in range(4)]
        assert all(answer.result()[1]["too_wide"] for answer in asked)
        print(f"Four hopeless 255x255 analyses at once: {time.perf_counter() - began:.1f} s")
        print(f"Server's memory: {psutil.Process(server.process.pid).memory_info().rss >> 20} MB")


def statistics(page, data):
    game = history.played(Size.parse("expert"), SEED)
    record = Record(game, clicks=Clicks.of(game))
    with Store(data, strict=True) as store:
        store.save(record)
        history.fill(store, record)
    with launched(data, *SERVE) as server:
        wait_for_engine(server)
        page.goto(server.link)
        for visit in "first", "second":
            page.get_by_role("link", name="Play", exact=True).click()
            cell(page, 0, 0).wait_for()
            page.wait_for_timeout(3000)  # the shortest of games
            print(
                f"Statistics of {history.STORED_GAMES:,} games, {visit} visit: "
                f"{page.evaluate(OPEN_STATISTICS):.0f} ms (target 200)",
                flush=True,
            )


def first_run(page, data):
    for name in "First run", "Second run":
        began = time.perf_counter()
        with launched(data, *SERVE, SAPPER_CACHE_DIR=f"{data}/cache") as server:
            page.goto(server.link)
            press(page, "New game")
            page.get_by_role("gridcell", name="R5C5, covered").click()
            page.get_by_role("gridcell", name="R5C5, empty").wait_for()
            playable = time.perf_counter() - began
            wait_for_engine(server)
            ready = time.perf_counter() - began
            server.process.send_signal(signal.SIGINT)
            server.process.wait()
            stop = time.perf_counter() - began - ready
        print(
            f"{name}: first cell open after {playable:.1f} s (target 5), "
            f"engine ready after {ready:.1f} s (target 40), Ctrl-C takes {stop:.2f} s",
            flush=True,
        )


PARTS = {"clicks": clicks, "large": large, "statistics": statistics, "first-run": first_run}


def main(names):
    with sync_playwright() as playwright:
        browser = launch(playwright, shutil.which("chromium"))
        for name in names or PARTS:
            with tempfile.TemporaryDirectory() as data, browser.new_page(**DESKTOP) as page:
                page.add_init_script(PROBE)
                PARTS[name](page, data)


if __name__ == "__main__":
    main(sys.argv[1:])
