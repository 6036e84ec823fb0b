"""The WebSocket at `/play?tab=T&game=ID`: commands come in, and the game's state goes out."""

import asyncio
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import ValidationError
from starlette.status import WS_1013_TRY_AGAIN_LATER
from starlette.websockets import WebSocket, WebSocketDisconnect

from sapper.errors import SapperError
from sapper.generator import Grade
from sapper.position import LEVELS
from sapper.store import Record
from sapper.web.messages import Json, encode, error_json
from sapper.web.play import commands
from sapper.web.play.session import Session
from sapper.web.play.setup import Setup, given_board, same_board_again
from sapper.web.services import Services

MOST_SOCKETS = 256
MOST_TABS = 1024
LONGEST_ID = 64
MENU = {"levels": LEVELS, "grades": {grade: grade.label for grade in Grade}}


@dataclass
class Tab:
    """What outlives a dropped connection, so that the page can send its commands again."""

    game_id: str | None
    done: int = 0  # the number of the last command carried out
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class PlaySocket:
    def __init__(self) -> None:
        self._tabs: OrderedDict[str, Tab] = OrderedDict()
        self._open = 0

    async def serve(self, socket: WebSocket) -> None:
        if self._open >= MOST_SOCKETS:
            return await socket.close(WS_1013_TRY_AGAIN_LATER)
        name, game_id = (socket.query_params.get(key, "")[:LONGEST_ID] for key in ("tab", "game"))
        known = bool(name) and name in self._tabs
        self._tabs[name] = tab = self._tabs.pop(name) if known else Tab(game_id)
        if len(self._tabs) > MOST_TABS:
            self._tabs.popitem(last=False)
        self._open += 1
        try:
            await socket.accept()
            await _send(socket, {"type": "hello", "known": known, **MENU})
            await Connection(socket, tab).run()
        finally:
            self._open -= 1


class Connection:
    session: Session

    def __init__(self, socket: WebSocket, tab: Tab) -> None:
        self.socket, self.tab = socket, tab
        self.services: Services = socket.app.state.services
        self.news = asyncio.Event()

    async def run(self) -> None:
        async with self.tab.turn:
            resumed = await asyncio.to_thread(self.services.sessions.resume, self.tab.game_id)
            await self._join(resumed)
        reporter = asyncio.create_task(self._report())
        try:
            while (message := await self.socket.receive())["type"] == "websocket.receive":
                async with self.tab.turn:
                    await self._obey(message.get("text") or message.get("bytes") or "")
        finally:
            reporter.cancel()
            await self._leave(self.session)

    async def _report(self) -> None:
        """Send only the newest state, so that a slow page holds up nobody and piles up nothing."""
        while await self.news.wait():
            self.news.clear()
            state = {"type": "game", "done": self.tab.done, "game": self.session.view()}
            await _send(self.socket, state)

    async def _obey(self, text: str | bytes) -> None:
        number = None
        try:
            number = commands.Envelope.model_validate_json(text).number
            if number > self.tab.done:
                await self._carry_out(commands.COMMAND.validate_json(text))
        except (SapperError, ValidationError) as error:
            await _send(self.socket, {"type": "refusal", "number": number, **error_json(error)})
        self.tab.done = max(self.tab.done, number or 0)
        self.tab.game_id = self.session.record.id
        self.news.set()

    async def _carry_out(self, command: commands.Command) -> None:
        session = self.session
        match command:
            case commands.Move(kind="reveal" | "open", cell=cell) if session.awaits_board:
                game = await self.services.workers.run(lambda: session.find_board(cell))
                await session.change(lambda: session.begin_on(game, cell))
            case commands.Move(kind=kind, cell=cell):
                await session.change(lambda: session.move(kind, cell))
            case commands.Pause(paused=paused):
                await session.change(lambda: session.pause(paused))
            case commands.Assist(mark=mark):
                await session.change(lambda: session.mark(mark))
            case _:
                hold = self.services.sessions.hold
                await self._join(await asyncio.to_thread(lambda: hold(self._begin(command))))
                await self._leave(session)

    def _begin(self, command: commands.NewGame | commands.OpenBoard | commands.Retry) -> Record:
        if isinstance(command, commands.OpenBoard):
            return given_board(command.text)
        if isinstance(command, commands.Retry):
            return same_board_again(self.session.record)
        setup = command.setup or Setup.last(self.services.store)
        record = setup.record()
        setup.keep(self.services.store)
        return record

    async def _join(self, session: Session) -> None:
        session = self.services.sessions.attach(session, self.news)
        await session.change()
        self.session, self.tab.game_id = session, session.record.id

    async def _leave(self, session: Session) -> None:
        session.viewers.discard(self.news)
        await session.change()
        self.services.sessions.release(session)


async def _send(socket: WebSocket, message: Json) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # `receive` reports the loss in its turn
        await socket.send_text(encode(message).decode())
