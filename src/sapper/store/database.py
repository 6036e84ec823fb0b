"""The database file: where it is, its schema, and opening it without harming it."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from sapper.errors import SapperError

FILE_NAME = "history.sqlite"
APPLICATION_ID = int.from_bytes(b"SAPR")
PATIENCE = 5.0  # seconds to wait for another process to finish writing

# Entry n takes a database from version n to n + 1. A released entry never changes: add another,
# and a fixture for it in tests/store/fixtures.
MIGRATIONS = [
    [
        """CREATE TABLE games (
            key INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            started INTEGER NOT NULL,  -- Unix milliseconds
            width INTEGER NOT NULL,
            height INTEGER NOT NULL,
            mines INTEGER NOT NULL,
            start TEXT,
            no_guess INTEGER NOT NULL,
            grade TEXT,
            start_row INTEGER,
            start_col INTEGER,
            marks TEXT NOT NULL,  -- sorted, with spaces between
            seconds REAL NOT NULL,
            left_clicks INTEGER NOT NULL,
            right_clicks INTEGER NOT NULL,
            chord_clicks INTEGER NOT NULL,
            -- The rest follows from the layout and the moves.
            status TEXT NOT NULL,
            move_count INTEGER NOT NULL,
            bbbv INTEGER,
            solved_bbbv INTEGER,
            missed TEXT  -- JSON: needless guesses by the rule missed, once reviewed
        )""",
        """CREATE TABLE layouts (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            bitmap BLOB NOT NULL  -- row order, highest bit first, 1 on a mine
        )""",
        """CREATE TABLE moves (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            first INTEGER NOT NULL,  -- how many moves come before this run
            run BLOB NOT NULL,  -- each: u8 kind (open, flag, chord), u8 row, u8 col, f64le seconds
            PRIMARY KEY (game, first)
        )""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE INDEX games_by_time ON games (started)",
        """CREATE INDEX games_by_mode
            ON games (width, height, mines, start, no_guess, grade, started, status, marks)""",
        """CREATE INDEX best_times ON games (width, height, mines, start, no_guess, grade, seconds)
            WHERE status = 'won' AND marks = ''""",
    ],
]
VERSION = len(MIGRATIONS)


class StoreError(SapperError):
    """The history cannot be read or written."""


class DamagedError(StoreError):
    """The file is not a history that this release may write to."""


def data_folder() -> Path:
    """The user's data folder, or the one that `SAPPER_DATA_DIR` names."""
    chosen = os.environ.get("SAPPER_DATA_DIR")
    return Path(chosen).expanduser() if chosen else user_data_path("sapper", appauthor=False)


def open_file(path: Path) -> sqlite3.Connection:
    """Connect to a history, creating or upgrading it. A file in doubt is only ever read."""
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            _inspect(path)
        connection = connect(path, "rwc")
        try:
            _prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection


def open_memory() -> sqlite3.Connection:
    connection = connect(None)
    _prepare(connection)
    return connection


def connect(path: Path | None, mode: str = "rw") -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode={mode}" if path else ":memory:"
    connection = sqlite3.connect(
        address, uri=True, timeout=PATIENCE, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection, kind: str) -> Iterator[sqlite3.Connection]:
    """An IMMEDIATE transaction may write; a DEFERRED one reads from one snapshot."""
    connection.execute(f"BEGIN {kind}")
    with connection:
        yield connection


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the failures of SQLite and of the system into messages for the user."""
    try:
        yield
    except OSError as error:
        raise StoreError(f"Cannot use the history in {path}: {error.strerror}.") from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise damaged(path) from error
        cause = {
            sqlite3.SQLITE_FULL: "the disk is full",
            sqlite3.SQLITE_IOERR: "the disk is full or failing",
            sqlite3.SQLITE_BUSY: "another program has locked it",
            sqlite3.SQLITE_READONLY: "it is read-only",
        }.get(code, str(error))
        raise StoreError(f"Cannot use the history in {path}: {cause}.") from error


def damaged(path: Path) -> DamagedError:
    return DamagedError(
        f"The history in {path} is damaged, and has been left as it is. "
        "Restore it from a backup, or move it away to start a new one."
    )


def _inspect(path: Path) -> None:
    with closing(connect(path, "ro")) as connection, transaction(connection, "DEFERRED"):
        owner, version = _pragma(connection, "application_id"), _pragma(connection, "user_version")
        if owner == APPLICATION_ID and version > VERSION:
            raise DamagedError(
                f"The history in {path} is from a newer release of Sapper, and has been left "
                "as it is. Upgrade Sapper to use it."
            )
        empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        ours = version == 0 if empty else owner == APPLICATION_ID and version > 0
        if not ours or _pragma(connection, "quick_check(1)") != "ok":
            raise damaged(path)


def _prepare(connection: sqlite3.Connection) -> None:
    _log_ahead(connection)
    connection.execute("PRAGMA foreign_keys = ON")
    if _pragma(connection, "user_version") < VERSION:
        with transaction(connection, "IMMEDIATE"):
            # Another process may have done this while we waited for the lock.
            for version in range(_pragma(connection, "user_version"), VERSION):
                for statement in MIGRATIONS[version]:
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {version + 1}")
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _log_ahead(connection: sqlite3.Connection) -> None:
    """Let a commit outlive the process without waiting for the disk.

    A power cut can then lose the last moves, but never the file.
    """
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # SQLite does not wait for this one lock, for which two first runs can race.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = NORMAL")


def _pragma(connection: sqlite3.Connection, name: str) -> Any:
    return connection.execute(f"PRAGMA {name}").fetchone()[0]
