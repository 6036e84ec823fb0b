"""The history as the rest of Sapper uses it."""

import json
import sqlite3
import struct
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from sapper.store import database, rows
from sapper.store.database import DamagedError, StoreError
from sapper.store.record import Record


class Store:
    """The games and settings in a data folder. Any threads and processes may share one.

    Trouble with the file never stops play. Opening and saving raise nothing: they set `problem`
    to a sentence for the user. Where the file cannot be used at all, games are kept in memory
    until the program ends. With `strict`, opening raises `StoreError` instead.
    """

    def __init__(self, folder: Path | str | None = None, *, strict: bool = False) -> None:
        self.path = Path(folder or database.data_folder()) / database.FILE_NAME
        self.problem: str | None = None
        self._in_memory = False
        # Reading has a connection of its own, so that no query makes a move wait.
        self._write_lock, self._read_lock = threading.RLock(), threading.RLock()
        try:
            self._writer = database.open_file(self.path)
            with database.explained(self.path):
                self._reader = database.connect(self.path, "ro")
        except StoreError as error:
            if strict:
                raise
            self._use_memory(error)

    def save(self, record: Record) -> bool:
        """Store all that has changed in a game, and say whether it is now in the file.

        Call it after each move, before confirming that move, and after each pause or new mark.
        A call that fails loses nothing, since the next one catches up. If another process has
        meanwhile played the same game on, both are kept, and `record.id` changes.
        """
        if not record.game.actions and record.layout is None:
            return not self._in_memory  # nothing has happened yet
        with self._write_lock:
            try:
                with self.writing() as db:
                    if self._was_deleted(db, record):
                        return True
                    stored, _ = rows.write(db, record)
            except DamagedError as error:
                self._use_memory(error)
                return self.save(record)
            except StoreError as error:
                self.problem = f"{error} You can play on, but this game is not being saved."
                return False
            record.id, record.saved_moves = stored.id, stored.saved_moves
            record.marks |= stored.marks
            if not self._in_memory:
                self.problem = None
            return not self._in_memory

    def load(self, game_id: str) -> Record | None:
        """A game with all its moves made, or None if there is none of that id."""
        with self.reading() as db:
            row = rows.find(db, game_id)
            try:
                return rows.read(db, row) if row else None
            except (ValueError, IndexError, TypeError, struct.error) as error:
                raise StoreError(f"Game {game_id} in {self.path} is damaged.") from error

    def unfinished(self) -> Record | None:
        """The game to resume: the one started last, unless it is over."""
        with self.reading() as db:
            row = db.execute("SELECT * FROM games ORDER BY started DESC, key DESC").fetchone()
        return self.load(row["id"]) if row and row["status"] in ("ready", "playing") else None

    def require(self, game_id: str) -> Record:
        """As `load`, but raises `StoreError` if there is no such game."""
        if record := self.load(game_id):
            return record
        raise StoreError(f"There is no game {game_id!r} in the history.")

    def last_finished(self) -> Record:
        with self.reading() as db:
            row = db.execute(
                "SELECT id FROM games WHERE status IN ('won', 'lost') ORDER BY started DESC"
            ).fetchone()
        if row is None:
            raise StoreError("No game has been finished yet.")
        return self.require(row["id"])

    def ids(self) -> list[str]:
        """Every game's id, oldest first."""
        with self.reading() as db:
            return [row["id"] for row in db.execute("SELECT id FROM games ORDER BY started, key")]

    def delete(self, ids: Iterable[str]) -> int:
        """Remove games for good, and say how many there were."""
        with self.writing() as db:
            return db.executemany("DELETE FROM games WHERE id = ?", zip(ids)).rowcount

    def settings(self) -> dict[str, Any]:
        with self.reading() as db:
            return {name: json.loads(value) for name, value in db.execute("SELECT * FROM settings")}

    def save_settings(self, changes: Mapping[str, Any]) -> None:
        """Set some settings to JSON values, and leave the rest."""
        pairs = [(name, json.dumps(value)) for name, value in changes.items()]
        try:
            with self.writing() as db:
                db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", pairs)
        except StoreError as error:
            self.problem = str(error)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One snapshot of the database, for the modules of this package."""
        with (
            self._read_lock,
            database.explained(self.path),
            database.transaction(self._reader, "DEFERRED") as db,
        ):
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, for the modules of this package."""
        with (
            self._write_lock,
            database.explained(self.path),
            database.transaction(self._writer, "IMMEDIATE") as db,
        ):
            yield db

    def close(self) -> None:
        with self._write_lock, self._read_lock:
            self._reader.close()
            self._writer.close()  # last, as only a writer can fold the log into the file

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _was_deleted(self, db: sqlite3.Connection, record: Record) -> bool:
        """A page left open on a deleted game must not bring it back, unless it is played on."""
        idle = record.saved_moves == len(record.game.actions) > 0
        return idle and not self._in_memory and rows.find(db, record.id) is None

    def _use_memory(self, error: StoreError) -> None:
        self.problem = f"{error} You can play, but your games will not be kept."
        self._in_memory = True
        with self._read_lock:
            self._reader = self._writer = database.open_memory()
            self._read_lock = self._write_lock
