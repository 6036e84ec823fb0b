"""Game IDs of Mines, from Simon Tatham's Portable Puzzle Collection."""

import hashlib
import re
from urllib.parse import unquote

import numpy as np

from sapper.errors import UnreadableError
from sapper.generator import Board
from sapper.position.board import check_sides

_PARAMETERS = r"(?<![\w:.,/-])(?P<width>\d{1,9})(?:x(?P<height>\d{1,9}))?(?:n\d+)?a?"
_ID = re.compile(
    _PARAMETERS + r":(?:(?P<col>\d{1,9}),(?P<row>\d{1,9}),)?(?P<kind>[mu]?)(?P<hex>[0-9a-f]+)\b",
    re.I | re.A,
)
_UNDEALT = re.compile(_PARAMETERS + r"(?::r\d+,[ua],|#\w+\s*$)", re.I | re.A)


def find_game_id(text: str) -> Board | None:
    """The board of a game ID in the text, alone or in a link, or None if there is none."""
    if ":" not in text and "#" not in text and "%" not in text:
        return None
    text = unquote(text).strip()
    for found in _ID.finditer(text):
        # A time of day in a title has the shape of an ID, but none of its marks.
        if found["col"] or found["kind"] or found[0] == text or _is_whole_board(found):
            return _read(found)
    undealt = _UNDEALT.search(text)
    if undealt and "\n" not in text and not re.fullmatch("[0-8#]+", text):
        raise UnreadableError(
            "This game ID holds a random seed, not the mines. Make the first click in Mines, "
            "then copy the game ID (Game, Specific)."
        )
    return None


def _size(found: re.Match[str]) -> tuple[int, int]:
    return int(found["width"]), int(found["height"] or found["width"])


def _digits_for(width: int, height: int) -> int:
    return -(-width * height // 4)


def _is_whole_board(found: re.Match[str]) -> bool:
    return len(found["hex"]) == _digits_for(*_size(found)) > len("59")


def _read(found: re.Match[str]) -> Board:
    width, height = _size(found)
    check_sides(width, height)
    digits, cells = found["hex"], width * height
    if len(digits) != _digits_for(width, height):
        raise UnreadableError(
            f"The game ID is cut short or mistyped: a {width}x{height} board has "
            f"{_digits_for(width, height)} hex digits, but there are {len(digits)}."
        )
    bitmap = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if found["kind"].lower() == "m":
        bitmap = _unmask(bitmap, cells)
    layout = np.unpackbits(np.frombuffer(bitmap, np.uint8))[:cells].reshape(height, width)
    if not found["col"]:
        return Board(layout)
    row, col = int(found["row"]), int(found["col"])
    if row >= height or col >= width or layout[row, col]:
        raise UnreadableError("The game ID is mistyped: its first click is not on a safe cell.")
    return Board(layout, (row, col))


def _unmask(bitmap: bytes, cells: int) -> bytes:
    """Undo the two rounds in which each half of the bitmap was masked with the other."""
    first, second = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    second = _masked(second, seed=first)
    padding = -cells % 8
    second = second[:-1] + bytes([second[-1] >> padding << padding])
    return _masked(first, seed=second) + second


def _masked(data: bytes, seed: bytes) -> bytes:
    blocks = range(len(data) // hashlib.sha1().digest_size + 1)
    mask = b"".join(hashlib.sha1(b"%b%d" % (seed, block)).digest() for block in blocks)
    return bytes(byte ^ key for byte, key in zip(data, mask, strict=False))
