"""Links that spell out a board (`?b=&m=`) or a position (the analyser's `?rows=`)."""

import re
from urllib.parse import parse_qsl

import numpy as np

from sapper.errors import UnreadableError
from sapper.generator import Board
from sapper.position import LEVELS, Notation, Position
from sapper.position.board import check_sides

_QUERY = re.compile(r"(?:^|[?&\s])((?:b|m|rows)=[^\s#)>\]\"']*)", re.I)
_LEVELS = {str(number): size for number, size in enumerate(LEVELS.values(), 1)}
_CELLS_A_DIGIT = 5
_LABEL = re.compile(r"([0-9]{1,3})\.([0-9]{1,3})\.([a-z]|[0-8]'{1,3})")


def _query(text: str) -> dict[str, str]:
    found = "=" in text and _QUERY.search(text.replace("&amp;", "&"))
    return dict(parse_qsl(found[1].lower(), keep_blank_values=True)) if found else {}


def find_board_link(text: str) -> Board | None:
    """The board of a `?b=&m=` link in the text, or None if there is no such link."""
    query = _query(text)
    if "b" not in query or "m" not in query:
        return None
    digits = query["m"].rstrip(".,")  # the end of a sentence
    width, height = _size(query["b"], len(digits))
    if not re.fullmatch("[0-9a-v]*", digits):
        raise UnreadableError("The link's m= should hold only digits and the letters a to v.")
    needed = _digits_for(width, height)
    if len(digits) < needed:
        raise UnreadableError(
            f"The link is cut short: a {width}x{height} board needs {needed} characters "
            f"after m=, but there are {len(digits)}."
        )
    values = np.array([int(digit, 32) for digit in digits[:needed]], np.uint8)
    bits = np.unpackbits(values[:, None], axis=1)[:, -_CELLS_A_DIGIT:]
    return Board(bits.ravel()[: width * height].reshape(height, width))


def _digits_for(width: int, height: int) -> int:
    return -(-width * height // _CELLS_A_DIGIT)


def _size(code: str, digits: int) -> tuple[int, int]:
    if level := _LEVELS.get(code):
        return level.width, level.height
    if not re.fullmatch("[0-9]{2,6}", code):
        raise UnreadableError("The link's b= should be 1, 2, 3, or a width and height, as in 3016.")
    sizes = {(int(code[:half]), int(code[half:])) for half in (len(code) // 2, -(-len(code) // 2))}
    if len(sizes) > 1:  # no middle to split at: only the length of m= can tell
        sizes = {size for size in sizes if _digits_for(*size) == digits}
    if len(sizes) != 1:
        raise UnreadableError(
            f"The link's b={code} does not say where the width ends: give the width and the "
            "height the same number of digits."
        )
    size = sizes.pop()
    check_sides(*size)
    return size


def find_position_link(text: str) -> Position | None:
    """The position of an analyser link in the text, or None if there is no such link."""
    query = _query(text)
    if "rows" not in query:
        return None
    mines = query.get("mines") or None
    if mines and not re.fullmatch("[0-9]{1,9}", mines):
        raise UnreadableError("The link's mines= should be a whole number.")
    rows = query["rows"].split("_")
    position = Position.parse(
        "\n".join([f"{len(rows[0])}x{len(rows)}", *rows]),
        int(mines) if mines else None,
        Notation.NATIVE,
    )
    cut = filter(None, query.get("cut", "").split(","))
    labels = {
        position.check((int(row), int(col))): label
        for row, col, label in _LABEL.findall(query.get("labels", ""))
    }
    return position.replace(cut=cut, start=query.get("start") or None, labels=labels)
