"""The games that are in memory."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import suppress

from sapper.errors import SapperError
from sapper.store import Record, Store, StoreError
from sapper.web.play.session import Session
from sapper.web.play.setup import Setup

MOST_IDLE = 64


class Sessions:
    """Those in view on some page, and the latest of those that the store does not hold.

    Any thread may call these methods. Pages on the same game share one session.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.RLock()
        self._held: list[Session] = []

    def __len__(self) -> int:
        return len(self._held)

    def __iter__(self) -> Iterator[Session]:
        with self._lock:
            return iter(self._held.copy())

    def add(self, record: Record) -> str:
        """Make a game ready to play, and return the id by which a page can join it."""
        return self.hold(record).record.id

    def hold(self, record: Record) -> Session:
        return self._admit(Session(record, self._store))

    def attach(self, session: Session, viewer: asyncio.Event) -> Session:
        """Add a viewer. The last one may have left since `resume`, as happens on a reload."""
        with self._lock:
            session = self._admit(session)
            session.viewers.add(viewer)
        return session

    def resume(self, game_id: str | None) -> Session:
        """That game or, with no id, the latest if it is unfinished. Failing those, a new one."""
        if game_id and (session := self.find(game_id)):
            return session
        with suppress(StoreError):
            if record := self._store.load(game_id) if game_id else self._latest_unfinished():
                return self.hold(record)
        try:
            return self.hold(Setup.last(self._store).record())
        except SapperError:
            return self.hold(Setup().record())

    def release(self, session: Session) -> None:
        """Forget a game that nobody is looking at, if the store can bring it back."""
        with self._lock:
            if not session.viewers and session.stored and session in self._held:
                self._held.remove(session)

    def find(self, game_id: str) -> Session | None:
        """That game, if it is in memory."""
        with self._lock:
            return next((each for each in self._held if each.record.id == game_id), None)

    def _admit(self, session: Session) -> Session:
        with self._lock:
            if existing := self.find(session.record.id):
                return existing
            idle = [each for each in self._held if not each.viewers]
            for oldest in idle[:-MOST_IDLE]:
                self._held.remove(oldest)
            self._held.append(session)
        return session

    def _latest_unfinished(self) -> Record | None:
        with self._lock:
            records = [each.record for each in self._held if each.viewers or not each.stored]
        if stored := self._store.unfinished():
            records.append(stored)
        latest = max(records, key=lambda record: record.started, default=None)
        return None if latest is None or latest.game.over else latest
