"""One game being played: its clock, its viewers, and saving it before anyone sees a change."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, TypeAlias

from sapper.game import Action, Game, Status
from sapper.generator import generate
from sapper.position import Cell, Start
from sapper.store import Record, Store, StoreError
from sapper.web.messages import Json
from sapper.web.play.view import game_json

# "reveal" opens a covered cell and chords an open one. The choice is made here, since the
# page's picture may be a move behind.
MoveKind: TypeAlias = Literal["reveal", "open", "flag", "chord"]

MOST_PAUSED = 64  # the pauses that a restart remembers


class Session:
    """The clock runs while the game is in progress, not paused, and in view on some page.

    Change a session only inside `change`, which takes turns and runs off the event loop.
    """

    def __init__(self, record: Record, store: Store) -> None:
        self.record = record
        self.viewers: set[asyncio.Event] = set()  # each is set when there is news
        self.stored = record.saved_moves > 0  # the store could bring this game back
        self.paused = self.stored and not record.game.over and record.id in _paused_games(store)
        self._store = store
        self._turn = asyncio.Lock()
        self._clock: tuple[float, float | None] = record.seconds, None  # a reading, and when
        self._confirmed = game_json(record)

    @property
    def seconds(self) -> float:
        reading, since = self._clock
        return reading if since is None else reading + time.monotonic() - since

    @property
    def awaits_board(self) -> bool:
        """A no-guess board is made to fit the first click."""
        return self.record.no_guess and self.record.layout is None

    def view(self) -> Json:
        return self._confirmed | {
            "seconds": self.seconds,
            "running": self._clock[1] is not None,
            "paused": self.paused,
            "problem": self._store.problem,
        }

    async def change(self, edit: Callable[[], object] = lambda: None) -> None:
        async with self._turn:
            await asyncio.to_thread(self._apply, edit)
        for viewer in self.viewers:
            viewer.set()

    def move(self, kind: MoveKind, cell: Cell) -> None:
        game = self.record.game
        position = game.position
        position.check(cell)
        if game.over or self.paused:
            return
        reveal: Literal["open", "chord"] = "open" if position.covered[cell] else "chord"
        action = Action(reveal if kind == "reveal" else kind, cell, round(self.seconds, 3))
        self.record.clicks.add(action.kind)
        game.play(action)

    def pause(self, paused: bool) -> None:
        self.paused = paused and self.record.game.status is Status.PLAYING
        others = [each for each in _paused_games(self._store) if each != self.record.id]
        games = [self.record.id, *others] if self.paused else others
        self._store.save_settings({"paused": games[:MOST_PAUSED]})

    def mark(self, mark: str) -> None:
        if not self.record.game.over:
            self.record.marks.add(mark)

    def find_board(self, first: Cell) -> Game:
        size, grade = self.record.game.size, self.record.grade
        board = generate(size, no_guess=True, grade=grade, start=first)
        return Game.from_layout(board.layout, Start.ZERO)

    def begin_on(self, game: Game, first: Cell) -> None:
        """Take a board from `find_board`, unless another page got there first."""
        if self.awaits_board and first not in self.record.game.flags:
            self.record.game = game.replay(self.record.game.actions)
            self.record.start_cell = first
            self.move("reveal", first)

    def _apply(self, edit: Callable[[], object]) -> None:
        edit()
        record = self.record
        runs = record.game.status is Status.PLAYING and bool(self.viewers) and not self.paused
        record.clock = record.seconds if record.game.over else round(self.seconds, 3)
        if runs != (self._clock[1] is not None):
            self._clock = record.clock, time.monotonic() if runs else None
        self.stored = self._store.save(record) and record.layout is not None
        self._confirmed = game_json(record)


def _paused_games(store: Store) -> list[str]:
    """Their ids, latest first."""
    with suppress(StoreError):
        return list(store.settings().get("paused", []))
    return []
