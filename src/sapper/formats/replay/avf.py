"""AVF, the replays of Minesweeper Arbiter and FreeSweeper."""

import re
import struct

from sapper.formats.replay.cursor import Cursor, damaged, mark_cells
from sapper.formats.replay.recording import MOVED, Button, Recording

LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
CUSTOM = 6
QUESTION_MARKS_ON = 17
BUTTONS = {
    3: Button.LEFT_DOWN,
    5: Button.LEFT_UP,
    21: Button.LEFT_UP,
    9: Button.RIGHT_DOWN,
    17: Button.RIGHT_UP,
    145: Button.RIGHT_UP,
    33: Button.MIDDLE_DOWN,
    65: Button.MIDDLE_UP,
    193: Button.MIDDLE_UP,
    11: Button.SHIFT_LEFT_DOWN,
}

# Opaque runs of no stated length lie between the parts, so each part is found by how it starts.
SUMMARY = re.compile(rb"\[[0-3]\|")
SUMMARY_END = re.compile(rb"\]")
FIRST_EVENT = re.compile(rb".[\x00\x01]\x01", re.DOTALL)  # in the first second, near the board
CHECKSUM = re.compile(rb"cs=")


def looks_like(data: bytes) -> bool:
    return len(data) > 5 and 3 <= data[5] <= CUSTOM and SUMMARY.search(data) is not None


def read(data: bytes) -> Recording:
    cursor = Cursor(data)
    width, height, mines = _size(cursor)
    cursor.part = "list of mines"
    cells = [(row - 1, col - 1) for row, col in cursor.pairs(mines)]
    recording = Recording(mark_cells(width, height, cells, "mine"))
    cursor.part = "summary"
    _seek(cursor, SUMMARY)
    recording.question_marks = data[cursor.at - 2] == QUESTION_MARKS_ON
    _seek(cursor, SUMMARY_END)
    cursor.take(1)
    cursor.part = "mouse events"
    _seek(cursor, FIRST_EVENT)
    _read_events(cursor, recording)
    cursor.part = "checksum"
    _seek(cursor, CHECKSUM)
    return recording


def _size(cursor: Cursor) -> tuple[int, int, int]:
    (level,) = cursor.fields("5xB")
    if level == CUSTOM:
        last_col, last_row, mines = cursor.fields("BBH")
        return last_col + 1, last_row + 1, mines
    if level not in LEVELS:
        raise damaged(f"its level is {level}, where an AVF file has 3 to 6")
    return LEVELS[level]


def _seek(cursor: Cursor, pattern: re.Pattern[bytes]) -> None:
    match = pattern.search(cursor.data, cursor.at)
    if not match:
        raise cursor.cut_short()
    cursor.at = match.start()


def _read_events(cursor: Cursor, recording: Recording) -> None:
    whole = (len(cursor.data) - cursor.at) // 8 * 8
    events = struct.iter_unpack("8B", cursor.data[cursor.at : cursor.at + whole])
    for code, x_high, low_seconds, x_low, hundredths, y_high, high_seconds, y_low in events:
        if not (low_seconds or high_seconds):
            return
        if code in BUTTONS:
            milliseconds = (high_seconds * 256 + low_seconds - 1) * 1000 + hundredths * 10
            recording.add(BUTTONS[code], milliseconds, x_high * 256 + x_low, y_high * 256 + y_low)
        elif code != MOVED:
            raise damaged(f"byte {cursor.at:,} starts a mouse event of unknown type {code}")
        cursor.at += 8
    raise cursor.cut_short()
