"""Turn a plain function in `api/` into a validated HTTP call that runs off the event loop."""

import asyncio
import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any, get_type_hints

from pydantic import ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from sapper.errors import SapperError
from sapper.position import Position
from sapper.store import Mark
from sapper.web import api
from sapper.web.messages import Json, Question, encode, error_json
from sapper.web.play.marks import mark_helped
from sapper.web.services import Services
from sapper.web.workers import BusyError

MEGABYTE = 2**20
MODULES = frozenset(module.name for module in pkgutil.iter_modules(api.__path__))


class TooLargeError(SapperError):
    """A request past its endpoint's limit."""


class UnknownCallError(SapperError):
    """A path that names no endpoint."""


_STATUS: dict[type, int] = {UnknownCallError: 404, TooLargeError: 413, BusyError: 503}


@dataclass(frozen=True)
class Endpoint:
    function: Callable[..., object]
    engine: bool
    limit: int
    marks: Mark | None

    async def respond(self, body: bytes, query: dict[str, str], services: Services) -> Response:
        def work() -> tuple[Response, list[Position]]:
            arguments = self._arguments(body, query, services)
            result = self.function(**arguments)
            asked = [each for each in arguments.values() if isinstance(each, Question)]
            response = result if isinstance(result, Response) else _json_response(result)
            return response, [question.position.read() for question in asked]

        response, positions = await services.workers.run(work, engine=self.engine)
        if self.marks and positions:  # shielded, as a change to a game must not stop halfway
            await asyncio.shield(mark_helped(services, positions[0], self.marks))
        return response

    def _arguments(self, body: bytes, query: dict[str, str], services: Services) -> Json:
        kinds = get_type_hints(self.function)
        kinds.pop("return", None)

        def argument(kind: Any) -> object:
            if kind is Services:
                return services
            if kind is bytes:
                return body
            if bytes in kinds.values():
                return kind.model_validate(query)
            return kind.model_validate_json(body)

        return {name: argument(kind) for name, kind in kinds.items()}


def endpoint(
    *, engine: bool = True, limit: int = 2 * MEGABYTE, marks: Mark | None = None
) -> Callable[[Callable[..., object]], Endpoint]:
    """Publish a function. Its annotations say what it is passed:

    - a `Message` subclass: the JSON body, validated;
    - `bytes`: the raw body, for a file, in which case the `Message` is read from the query;
    - `Services`: what the server shares.

    It returns whatever `messages.encode` takes, or a `Response`. A `SapperError` reaches the
    page as its message. With `engine`, the call waits until the kernels are compiled. If its
    `Question` is about a game in progress, that game gets `marks` before the answer is sent.
    """
    return lambda function: Endpoint(function, engine, limit, marks)


def load(module: str) -> ModuleType:
    """Modules load on demand, so that the game never waits for the picture reader's imports."""
    return importlib.import_module(f"{api.__name__}.{module}")


async def preload(services: Services) -> None:
    """Once the game has all that it needs, spare each other screen's first visit its imports."""
    await services.workers.ready.wait()
    for module in MODULES - {"picture"}:  # OpenCV is too large to load on the off chance
        await asyncio.to_thread(load, module)


async def answer(request: Request) -> Response:
    services: Services = request.app.state.services
    try:
        target = await _find(**request.path_params)
        body = await _read_body(request, target.limit)
        work = target.respond(body, dict(request.query_params), services)
        return await _unless_abandoned(asyncio.ensure_future(work), request)
    except (SapperError, ValidationError) as error:
        return _json_response(error_json(error), _STATUS.get(type(error), 422))
    except ClientDisconnect:
        return Response(status_code=400)


async def _find(module: str, name: str) -> Endpoint:
    found = module in MODULES and getattr(await asyncio.to_thread(load, module), name, None)
    if not isinstance(found, Endpoint):
        raise UnknownCallError("Sapper has no such call. If it was upgraded, reload the page.")
    return found


async def _read_body(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise TooLargeError(f"That is too large: the limit is {limit / MEGABYTE:.3g} MB.")
    return bytes(body)


async def _unless_abandoned(work: asyncio.Future[Response], request: Request) -> Response:
    # After the body, only a disconnect can come.
    gone: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            raise ClientDisconnect
        return work.result()
    finally:
        work.cancel()
        gone.cancel()


def _json_response(value: object, status: int = 200) -> Response:
    return Response(encode(value), status, media_type="application/json")
