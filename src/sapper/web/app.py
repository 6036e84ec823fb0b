"""The ASGI application: the page's files, its calls and its socket, behind the guard."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from sapper.web import endpoints
from sapper.web.guard import LOOPBACK_NAMES, Guard
from sapper.web.play.socket import PlaySocket
from sapper.web.services import Services

STATIC = Path(__file__).parent / "static"


def create_app(hosts: Collection[str] = LOOPBACK_NAMES, token: str | None = None) -> Starlette:
    # The Windows registry can call scripts plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    return Starlette(
        routes=[
            Route("/api/engine", _engine_state),
            Route("/api/{module}/{name}", endpoints.answer, methods=["POST"]),
            WebSocketRoute("/play", PlaySocket().serve),
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ],
        middleware=[Middleware(Guard, hosts=hosts, token=token)],
        lifespan=_lifespan,
    )


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    app.state.services = services = Services()
    preloading = asyncio.create_task(endpoints.preload(services))
    yield
    preloading.cancel()
    services.store.close()


async def _engine_state(request: Request) -> Response:
    return JSONResponse({"compiled": not request.app.state.services.workers.compiling})
