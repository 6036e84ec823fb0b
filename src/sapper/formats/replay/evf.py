"""EVF, the replays of Metasweeper, versions 0 to 4."""

import struct

import numpy as np
from numpy.typing import NDArray

from sapper.errors import UnreadableError
from sapper.formats.replay.cursor import Cursor, damaged, mark_cells
from sapper.formats.replay.recording import BUTTON_CODES, MOVED, Recording
from sapper.position import cells_where

NEWEST = 4
WON, TRANSCODED, QUESTION_MARKS_OFF = 0x80, 0x08, 0x80
END, UNSIGNED_END, PAUSE = 0, 255, 255
STATE_EVENTS = (81, 82, 83, 99)  # restart, won, lost, error
STEP = struct.Struct(">Bhh")


def looks_like(data: bytes) -> bool:
    return len(data) > 0 and data[0] <= NEWEST


def read(data: bytes) -> Recording:
    cursor = Cursor(data)
    version, summary = cursor.fields("BB")
    if version > NEWEST:
        raise UnreadableError(f"The replay is EVF version {version}: Sapper reads 0 to {NEWEST}.")
    settings = cursor.number(1) if version >= 3 else QUESTION_MARKS_OFF
    height, width, mines, cell_size, mode = cursor.fields("BBHBH2x")
    _skip_description(cursor, version, summary)
    layout = _read_layout(cursor, width, height, mines)
    # Metasweeper's own files leave this bit clear, yet were played without question marks. So it
    # is believed only of a replay that was converted from another program's.
    question_marks = bool(summary & TRANSCODED) and not settings & QUESTION_MARKS_OFF
    recording = Recording(layout, cell_size, mode, question_marks, bool(summary & WON))
    cursor.part = "mouse events"
    (_read_steps if version == 4 else _read_events)(cursor, recording)
    return recording


def _skip_description(cursor: Cursor, version: int, summary: int) -> None:
    if version < 4:
        cursor.take(3)  # the time
        cursor.skip_strings(8 if version >= 2 else 7)
    else:
        cursor.take(4 + 2 + 8 + 8)  # the time, the country, the start and the end
        cursor.skip_strings(6 if summary & TRANSCODED else 4)
        cursor.take(cursor.number(2))  # the device


def _read_layout(cursor: Cursor, width: int, height: int, mines: int) -> NDArray[np.bool_]:
    cursor.part = "board"
    bitmap = np.frombuffer(cursor.take((width * height + 7) // 8), np.uint8)
    cells = cells_where(np.unpackbits(bitmap, count=width * height).reshape(height, width) == 1)
    layout = mark_cells(width, height, cells, "mine")
    if len(cells) != mines:
        raise damaged(f"its header says {mines} mines, but its board has {len(cells)}")
    return layout


def _read_events(cursor: Cursor, recording: Recording) -> None:
    """Versions 0 to 3: each event has its own time and place."""
    while (code := cursor.number(1)) not in (END, UNSIGNED_END):
        if code == MOVED:
            cursor.take(7)
        elif code in BUTTON_CODES:
            recording.add(BUTTON_CODES[code], cursor.number(3), *cursor.fields("HH"))
        else:
            raise _unknown(cursor, code)
    cursor.part = "checksum"
    cursor.take(32 if code == END else 0)


def _read_steps(cursor: Cursor, recording: Recording) -> None:
    """Version 4: each event is a step from the one before."""
    cursor.skip_strings(cursor.number(2))  # the names of metrics
    milliseconds = x = y = 0
    while (code := cursor.number(1)) != END:
        if code == MOVED or code in BUTTON_CODES:
            wait, right, down = STEP.unpack(cursor.take(STEP.size))
            milliseconds, x, y = milliseconds + wait, x + right, y + down
            if code != MOVED:
                recording.add(BUTTON_CODES[code], milliseconds, x, y)
        elif code == PAUSE or code in STATE_EVENTS:
            milliseconds += cursor.number(2 if code == PAUSE else 1)
        elif 100 <= code <= 121 or code >= 200:
            raise UnreadableError(
                f"The replay has a cell or metric event (type {code}), which Sapper cannot read."
            )
        else:
            raise _unknown(cursor, code)
    cursor.part = "checksum"
    cursor.take(cursor.number(2))


def _unknown(cursor: Cursor, code: int) -> UnreadableError:
    return damaged(f"byte {cursor.at - 1:,} starts an event of unknown type {code}")
