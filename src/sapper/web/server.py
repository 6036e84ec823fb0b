"""Listen on a port and run the application."""

import secrets
import socket
from collections.abc import Sequence

import ifaddr
import uvicorn

from sapper.web.app import create_app
from sapper.web.guard import LOOPBACK_NAMES

LOOPBACK = "127.0.0.1"
NEARBY_PORTS = 10  # tried in turn, so that a second server also keeps its address between runs
LARGEST_SOCKET_MESSAGE = 2**18  # the link to a 255x255 board is the longest command


class Server(uvicorn.Server):
    """Holds its port from the moment it is made, so a browser may connect at once.

    Given this machine's `lan_addresses`, it listens on every interface and asks for a token.
    """

    def __init__(self, port: int = 0, lan_addresses: Sequence[str] = ()) -> None:
        self.token = secrets.token_urlsafe(16) if lan_addresses else None
        self.listener = _listen("0.0.0.0" if lan_addresses else LOOPBACK, port)
        self.port: int = self.listener.getsockname()[1]
        self.app = create_app([*LOOPBACK_NAMES, *lan_addresses], self.token)
        config = uvicorn.Config(
            self.app,
            log_level="error",
            ws="websockets-sansio",
            ws_max_size=LARGEST_SOCKET_MESSAGE,
            ws_per_message_deflate=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)

    def link(self, host: str = LOOPBACK) -> str:
        return f"http://{host}:{self.port}/" + (f"?token={self.token}" if self.token else "")

    def serve_forever(self) -> None:
        self.run([self.listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.app.state.services.workers.close()  # first, so that no request is waited for
        await super().shutdown(sockets)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, those that home networks use first."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def _listen(interface: str, wanted: int) -> socket.socket:
    for port in range(wanted, min(wanted + NEARBY_PORTS, 2**16)):
        try:
            return socket.create_server((interface, port))
        except OSError:
            continue
    return socket.create_server((interface, 0))
