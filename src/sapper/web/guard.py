"""Who may talk to the server: this machine's own page or, on a LAN, whoever has the token."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK_NAMES = ("127.0.0.1", "localhost")
YEAR = 365 * 24 * 3600

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",  # so that an upgrade never mixes old scripts with new
}


@dataclass(frozen=True)
class Guard:
    """ASGI middleware.

    Checking Host stops a site that points its own name at this machine, and checking Origin
    stops one that calls this address from a visitor's browser.
    """

    app: ASGIApp
    hosts: Collection[str] = LOOPBACK_NAMES
    token: str | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        answer = self.app
        if scope["type"] != "lifespan" and (stop := self._intercept(HTTPConnection(scope))):
            answer = stop if scope["type"] == "http" else WebSocketClose()
        await answer(scope, receive, send_with_headers)

    def _intercept(self, request: HTTPConnection) -> Response | None:
        host = request.headers.get("host", "").lower()
        name, _, port = host.partition(":")
        if name not in self.hosts or not (port.isdecimal() or not port):
            return PlainTextResponse("Open Sapper at the address that it printed.", 403)
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("Sapper answers only its own page.", 403)
        if self.token is None:
            return None
        cookie = f"sapper-token-{port}"  # browsers share cookies between ports
        if self._is_token(request.query_params.get("token", "")):
            welcome = RedirectResponse("/", 303)  # takes the token out of the address bar
            welcome.set_cookie(cookie, self.token, max_age=YEAR, httponly=True, samesite="lax")
            return welcome
        if self._is_token(request.cookies.get(cookie, "")):
            return None
        return PlainTextResponse("Open the link, or scan the code, that Sapper printed.", 403)

    def _is_token(self, text: str) -> bool:
        return self.token is not None and secrets.compare_digest(text.encode(), self.token.encode())
