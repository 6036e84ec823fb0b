"""A live server, and real Chromium to visit it with."""

import os
import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from tests.web.driving import AXE, DESKTOP, PATIENCE, PHONE, launch, serving

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# On a slow machine a toast could go before the test has looked. The next one still replaces it.
KEEP_TOASTS = """HTMLParagraphElement.prototype.remove = function () {
  if (!this.matches(".toast")) Element.prototype.remove.call(this);
}"""


def unavailable(reason):
    (pytest.fail if os.getenv("CI") else pytest.skip)(reason)


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A server of this test's own, with an empty history and a compiled engine."""
    monkeypatch.setenv("SAPPER_DATA_DIR", str(tmp_path / "data"))
    with serving() as running:
        yield running


@pytest.fixture
def clock(monkeypatch):
    """The time by which the server runs its games. It moves only when a test adds to `now`."""
    stopped = SimpleNamespace(now=0.0, monotonic=lambda: stopped.now)
    monkeypatch.setattr("sapper.web.play.session.time", stopped)
    return stopped


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        unavailable("browser tests need Chromium on the PATH")
    with sync_playwright() as playwright:
        yield launch(playwright, path)


@pytest.fixture
def new_page(browser, server):
    """Opens a page in a fresh profile. An uncaught error in any such page fails the test."""
    errors = []

    def open_page(**options):
        context = browser.new_context(**{"base_url": server.link(), **DESKTOP, **options})
        contexts.callback(context.close)
        context.set_default_timeout(1000 * PATIENCE)
        context.add_init_script(KEEP_TOASTS)
        context.on("weberror", lambda event: errors.append(event.error))
        return context.new_page()

    with ExitStack() as contexts:
        yield open_page
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)


@pytest.fixture
def axe():
    """`axe(page)` fails on any serious accessibility fault."""
    if not AXE.exists():
        unavailable("accessibility tests need axe-core: run `npm install`")

    def check(page):
        page.evaluate(AXE.read_text())
        faults = [
            (fault["id"], [node["html"] for node in fault["nodes"][:3]])
            for fault in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            if fault["impact"] in ("serious", "critical")
        ]
        assert not faults

    return check
