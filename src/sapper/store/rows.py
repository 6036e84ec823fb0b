"""A record as rows of the database, and back. Each function runs inside a transaction."""

import hashlib
import sqlite3
import struct
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from sapper.formats.replay import Clicks
from sapper.game import Action, Game
from sapper.position import Cell, Size, Start
from sapper.position.masks import Mask
from sapper.reviewer.figures import measure
from sapper.store.record import Mark, Mode, Record

Kind = Literal["open", "flag", "chord"]
KINDS: tuple[Kind, ...] = ("open", "flag", "chord")
MOVE = struct.Struct("<BBBd")


def find(db: sqlite3.Connection, game_id: str) -> sqlite3.Row | None:
    row: sqlite3.Row | None = db.execute("SELECT * FROM games WHERE id = ?", [game_id]).fetchone()
    return row


def mode_of(row: sqlite3.Row) -> Mode:
    size = Size(row["width"], row["height"], row["mines"])
    return Mode(size, row["start"] and Start(row["start"]), bool(row["no_guess"]), row["grade"])


def mode_columns(mode: Mode) -> dict[str, Any]:
    return {
        "width": mode.size.width,
        "height": mode.size.height,
        "mines": mode.size.mines,
        "start": mode.start and str(mode.start),
        "no_guess": mode.no_guess,
        "grade": mode.grade,
    }


def clicks_of(row: sqlite3.Row) -> Clicks:
    return Clicks(row["left_clicks"], row["right_clicks"], row["chord_clicks"])


def start_cell_of(row: sqlite3.Row) -> Cell | None:
    return None if row["start_row"] is None else (row["start_row"], row["start_col"])


def layout_of(db: sqlite3.Connection, row: sqlite3.Row) -> Mask | None:
    bitmap = _stored_bitmap(db, row["key"])
    if bitmap is None:
        return None
    bits = np.unpackbits(np.frombuffer(bitmap, np.uint8), count=row["width"] * row["height"])
    return bits.reshape(row["height"], row["width"]).astype(np.bool_)


def moves_of(db: sqlite3.Connection, row: sqlite3.Row) -> list[tuple[Kind, int, int, float]]:
    moves = MOVE.iter_unpack(_stored_moves(db, row["key"]))
    return [(KINDS[kind], r, c, seconds) for kind, r, c, seconds in moves]


def read(db: sqlite3.Connection, row: sqlite3.Row) -> Record:
    mode, layout = mode_of(row), layout_of(db, row)
    if layout is None:
        game = Game(row["width"], row["height"], row["mines"], row["start"])
    else:
        game = Game.from_layout(layout, mode.start)
    game.replay(Action(kind, (r, c), seconds) for kind, r, c, seconds in moves_of(db, row))
    return Record(
        game,
        no_guess=mode.no_guess,
        grade=mode.grade,
        start_cell=start_cell_of(row),
        marks=set(row["marks"].split()),
        clicks=clicks_of(row),
        clock=row["seconds"],
        id=row["id"],
        started=row["started"],
        saved_moves=len(game.actions),
    )


def write(db: sqlite3.Connection, record: Record) -> tuple[Record, bool]:
    """Store what is new in a record. Returns it as stored, and whether it brought anything.

    Where the stored game has gone another way, in another process or on another machine, both
    are kept: this one under a new id, and both as retries, since each shows cells of the other.
    """
    row = find(db, record.id)
    if row is None:
        return _put(db, record, None), True
    record = replace(record, marks=record.marks | set(row["marks"].split()))
    if record.saved_moves == row["move_count"] > 0:  # nobody else has moved
        return _put(db, record, row), True
    ours, theirs = _pack(record.game.actions), _stored_moves(db, row["key"])
    bitmaps = {_bitmap(record), _stored_bitmap(db, row["key"])} - {None}
    if len(bitmaps) < 2 and mode_of(row).size == record.game.size:
        if ours == theirs and record.seconds <= row["seconds"]:
            _mark(db, row, record.marks)
            return replace(record, saved_moves=row["move_count"]), False
        if ours.startswith(theirs):
            return _put(db, record, row), True
        if theirs.startswith(ours):
            _mark(db, row, record.marks)
            return record, False
    _mark(db, row, {Mark.RETRY})
    # The id follows from the content, so that importing the same branch again adds nothing.
    branch = hashlib.sha256(record.id.encode() + ours).hexdigest()[:24]
    return write(db, replace(record, id=branch, marks=record.marks | {Mark.RETRY}, saved_moves=0))


def _put(db: sqlite3.Connection, record: Record, row: sqlite3.Row | None) -> Record:
    columns = _columns(record)
    if row is None:
        names, values = ", ".join(columns), ", ".join(f":{name}" for name in columns)
        key = db.execute(f"INSERT INTO games ({names}) VALUES ({values})", columns).lastrowid
    else:
        # Naming only what changed spares the indexes, which most moves do not touch.
        key = row["key"]
        if changes := [f"{name} = :{name}" for name in columns if columns[name] != row[name]]:
            db.execute(f"UPDATE games SET {', '.join(changes)} WHERE id = :id", columns)
    if (row is None or row["status"] == "ready") and (bitmap := _bitmap(record)):
        db.execute("INSERT OR REPLACE INTO layouts VALUES (?, ?)", [key, bitmap])
    actions, first = record.game.actions, row["move_count"] if row else 0
    if len(actions) > first:
        if record.game.over:  # one run takes a third of the room of a run for each move
            db.execute("DELETE FROM moves WHERE game = ?", [key])
            first = 0
        db.execute("INSERT INTO moves VALUES (?, ?, ?)", [key, first, _pack(actions[first:])])
    return replace(record, saved_moves=len(actions))


def _columns(record: Record) -> dict[str, Any]:
    game, clicks = record.game, record.clicks
    figures = measure(game, clicks, record.seconds) if game.over else None
    start_row, start_col = record.start_cell or (None, None)
    return mode_columns(record.mode) | {
        "id": record.id,
        "started": record.started,
        "start_row": start_row,
        "start_col": start_col,
        "marks": " ".join(sorted(record.marks)),
        "seconds": record.seconds,
        "left_clicks": clicks.left,
        "right_clicks": clicks.right,
        "chord_clicks": clicks.chord,
        "status": str(game.status),
        "move_count": len(game.actions),
        "bbbv": figures and figures.bbbv,
        "solved_bbbv": figures and figures.solved_bbbv,
    }


def _mark(db: sqlite3.Connection, row: sqlite3.Row, marks: set[str]) -> None:
    text = " ".join(sorted(marks.union(row["marks"].split())))
    db.execute("UPDATE games SET marks = ? WHERE key = ?", [text, row["key"]])


def _pack(actions: Iterable[Action]) -> bytes:
    return b"".join(MOVE.pack(KINDS.index(move.kind), *move.cell, move.seconds) for move in actions)


def _bitmap(record: Record) -> bytes | None:
    layout = record.layout
    return None if layout is None else np.packbits(layout).tobytes()


def _stored_bitmap(db: sqlite3.Connection, key: int) -> bytes | None:
    row = db.execute("SELECT bitmap FROM layouts WHERE game = ?", [key]).fetchone()
    return row["bitmap"] if row else None


def _stored_moves(db: sqlite3.Connection, key: int) -> bytes:
    runs = db.execute("SELECT run FROM moves WHERE game = ? ORDER BY first", [key])
    return b"".join(run for (run,) in runs)
