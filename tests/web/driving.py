"""Ways to run the server and to talk to it, for tests and benchmarks."""

import json
import threading
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

from playwright.sync_api import expect

from sapper.web.server import Server

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
DESKTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {
    "viewport": {"width": 390, "height": 780},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
PATIENCE = 90  # seconds: only a failing test waits this long, however slow the machine

expect.set_options(timeout=1000 * PATIENCE)

# Each window would start a renderer for its own address bar, which costs as much as a whole test.
# This replaces Playwright's list of features to disable, so the second part repeats what matters.
DISABLED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,"
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)


def launch(playwright, path):
    return playwright.chromium.launch(executable_path=path, args=[f"--disable-features={DISABLED}"])


def wait_until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


@contextmanager
def serving(**options):
    """Run a server on a thread, and wait for its engine."""
    server = Server(**options)
    thread = threading.Thread(target=server.serve_forever, daemon=True)
    thread.start()
    try:
        wait_until(lambda: server.started)
        wait_until(server.app.state.services.workers.ready.is_set, seconds=600)
        yield server
    finally:
        server.should_exit = True
        thread.join()


def request(server, method, path, body=None, headers=None):
    """The response, with its bytes as `.body`."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    try:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


def call(server, path, body=None):
    """The status and JSON of an endpoint's answer to a message, or to the bytes of a file."""
    content = body if isinstance(body, bytes) else json.dumps(body or {})
    response = request(server, "POST", f"/api/{path}", content)
    return response.status, json.loads(response.body)


def cell(scope, row, col):
    """The locator of a board's cell. Its accessible name reads like `R1C2, covered`."""
    return scope.locator(f'[data-cell="{row},{col}"]')
