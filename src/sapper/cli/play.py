"""`sapper play`: start the server and open the game."""

import sys
from typing import Annotated

import typer

from sapper.errors import SapperError

DEFAULT_PORT = 8427

Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to try first; 0 for any.")]
Browser = Annotated[bool, typer.Option(help="Open the game in the browser.")]
Lan = Annotated[bool, typer.Option("--lan", help="Also serve a phone, by a link and QR code.")]


def play(
    board: Annotated[
        str | None, typer.Argument(help="A board file, link, game ID or share code to play.")
    ] = None,
    port: Port = DEFAULT_PORT,
    browser: Browser = True,
    lan: Lan = False,
) -> None:
    """Play in the browser."""
    import threading
    import webbrowser

    from sapper.formats import read_argument
    from sapper.warm import is_warm
    from sapper.web.play.setup import board_of
    from sapper.web.server import Server, lan_addresses

    screen = f"#/play?board={board_of(read_argument(board)).code}" if board else ""
    addresses = lan_addresses() if lan else []
    if lan and not addresses:
        raise SapperError("This machine is on no network, so --lan has nobody to serve.")
    server = Server(port, addresses)
    if port not in (0, server.port):
        print(f"Port {port} is busy, so Sapper took {server.port}.", file=sys.stderr)
    print(f"Sapper is at {server.link()}{screen} (Ctrl-C stops it)")
    if addresses:
        _invite([server.link(address) for address in addresses])
    sys.stdout.flush()
    if not is_warm():
        print("Compiling the engine for this first run: you can play meanwhile.", file=sys.stderr)
    if browser:  # on a thread, since some browsers' commands return only when they close
        threading.Thread(target=webbrowser.open, args=[server.link() + screen], daemon=True).start()
    sys.setswitchinterval(0.0002)  # or each step of a move would wait 5 ms for an analysis
    server.serve_forever()


def _invite(links: list[str]) -> None:
    import segno

    print(f"On a phone in the same network, scan this code or open {links[0]}")
    # Half blocks are not in every encoding that a redirected output may have.
    segno.make_qr(links[0]).terminal(compact=sys.stdout.encoding == "utf-8", border=2)
    for link in links[1:]:
        print(f"On this machine's other network: {link}")
