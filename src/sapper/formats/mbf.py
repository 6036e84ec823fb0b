"""MBF and ABF boards: width, height, a 16-bit mine count, then each mine's column and row."""

import re
import struct

import numpy as np

from sapper.errors import UnreadableError
from sapper.generator import Board
from sapper.position import cell_name
from sapper.position.board import check_sides

_HEAD = struct.Struct(">BBH")
_HEX_LINE = re.compile(r"[\s,]*(?:(?:0x)?[0-9a-f]{2}(?:[\s,]+|$))+", re.I)
_HEX_RUN = re.compile(r"(?:[0-9a-f]{2}){6,}", re.I)


def is_mbf(data: bytes) -> bool:
    """The format has no signature, only a length that follows from its mine count."""
    return len(data) >= _HEAD.size and len(data) == _HEAD.size + 2 * _HEAD.unpack_from(data)[2]


def read_mbf(data: bytes) -> Board:
    """Bytes after the last mine are ignored: some programs may append their own."""
    if len(data) < _HEAD.size:
        raise UnreadableError("The board file is cut short: it ends before its mine count.")
    width, height, count = _HEAD.unpack_from(data)
    check_sides(width, height)
    listed = (len(data) - _HEAD.size) // 2
    if listed < count:
        raise UnreadableError(
            f"The board file is cut short: it should list {count} mines, but ends after {listed}."
        )
    layout = np.zeros((height, width), np.bool_)
    for col, row in struct.iter_unpack("BB", data[_HEAD.size : _HEAD.size + 2 * count]):
        if row >= height or col >= width:
            raise UnreadableError(
                f"The board file puts a mine at {cell_name((row, col))}, "
                f"off its {width}x{height} board."
            )
        if layout[row, col]:
            raise UnreadableError(f"The board file lists {cell_name((row, col))} twice.")
        layout[row, col] = True
    return Board(layout)


def write_mbf(board: Board) -> bytes:
    mines = bytes(place for row, col in board.mines for place in (col, row))
    return _HEAD.pack(board.width, board.height, board.mine_count) + mines


def find_hex(text: str) -> Board | None:
    """The board whose bytes the text spells in hex, or None if it is some other text."""
    if _HEX_RUN.fullmatch(text.strip()):
        data = bytes.fromhex(text.strip())
        return read_mbf(data) if is_mbf(data) or re.search("[a-e]0", text, re.I) else None
    lines = [line for line in text.splitlines() if _HEX_LINE.fullmatch(line)]
    if not any(len(line.strip()) > len("0x00") for line in lines):
        return None  # a grid two cells wide
    data = bytes.fromhex(re.sub("0x|,", " ", " ".join(lines), flags=re.I))
    if len(data) < _HEAD.size:
        return None
    # An array of 10s, 11s and 12s is hex too, but no board's bytes are all among those.
    return None if set(data) <= {0x10, 0x11, 0x12} else read_mbf(data)
