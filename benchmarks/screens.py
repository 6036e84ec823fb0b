"""Each action of the page, at four sizes, in real Chromium: `python -m benchmarks.screens`.

*Done* runs from the input to the end of the first frame with the result. *Frozen* is the longest
that the page's own thread was busy meanwhile, when it could neither answer nor show progress; the
browser reports nothing under 50 ms.
"""

import shutil
import tempfile

from playwright.sync_api import sync_playwright

import sapper
from benchmarks.features import SEED, SIZES, positions
from benchmarks.history import played
from benchmarks.page import SERVE, wait_for_engine
from sapper.generator import Board
from tests.formats.replays import Tape, avf
from tests.web.driving import DESKTOP, cell, launch
from tests.web.playing import launched, press

PROBE = """
let frozen = 0;
new PerformanceObserver((tasks) => {
  for (const task of tasks.getEntries()) frozen = Math.max(frozen, task.duration);
}).observe({ type: "longtask" });
window.watchFor = (selector, words) => {
  let began = 0;
  frozen = 0;
  for (const type of ["pointerup", "keydown", "change", "hashchange"])
    addEventListener(type, (event) => { began ||= event.timeStamp; }, true);
  const pattern = new RegExp(words);
  const shows = (each) => pattern.test(each.textContent + each.ariaValueText);
  window.watched = new Promise((done) => {
    const finish = (time) => setTimeout(() => done([time, frozen]), 200);
    const look = () => {
      const shown = began && [...document.querySelectorAll(selector)].some(shows);
      if (shown) setTimeout(() => finish(performance.now() - began));
      else requestAnimationFrame(look);
    };
    look();
  });
};
"""


def actions(page, size):
    """For each: its name, what the user does, and the element and words that show the result."""
    (stuck, easy), game = positions(size), played(size, SEED)
    code = Board(game.layout, game.actions[0].cell).code

    def choose(name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        return lambda: page.locator("input[type=file]").set_input_files(file)

    def key(name):
        return lambda: page.keyboard.press(name)

    def visit(address):
        return lambda: page.evaluate("address => { location.hash = address }", address)

    visit("#/learn")()
    yield "open a shared board", visit(f"#/play?board={code}"), "[aria-label='Mines left']", "\\d"
    yield "odds on", key("o"), ".odds", "proved"
    yield "hint", key("h"), ".coach", "safe move|is forced"
    visit("#/analyse")()
    cell(page, 0, 0).wait_for()
    yield "load and guess", choose("a.txt", str(stuck).encode()), ".answer", "[Bb]est guess"
    yield "load and prove", choose("b.txt", str(easy).encode()), ".answer", "Why R"
    yield "copy picture", lambda: press(page, "Copy picture"), ".toast", "copied"
    visit("#/review")()
    page.get_by_role("button", name="Choose a replay").wait_for()
    yield "review a replay", choose("c.avf", avf(Tape.of(game))), ".verdict", "."
    yield "step back", key("ArrowLeft"), "input[type=range]", "\\d+: "


def main():
    with (
        tempfile.TemporaryDirectory() as data,
        launched(data, *SERVE) as server,
        sync_playwright() as playwright,
    ):
        wait_for_engine(server)
        browser = launch(playwright, shutil.which("chromium"))
        page = browser.new_page(**DESKTOP, permissions=["clipboard-read", "clipboard-write"])
        page.add_init_script(PROBE)
        print(f"{'':36}{'done ms':>9}{'frozen ms':>11}")
        for size in map(sapper.Size.parse, SIZES):
            page.goto(server.link)
            for name, act, selector, words in actions(page, size):
                page.wait_for_timeout(300)
                page.evaluate("wanted => watchFor(...wanted)", [selector, words])
                act()
                done, frozen = page.evaluate("watched")
                print(f"{size!s:15}{name:21}{done:9.0f}{frozen or '<50':>11}", flush=True)


if __name__ == "__main__":
    main()
