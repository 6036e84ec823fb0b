"""Share codes. A code spells out the mines and the start cell, so no generator can change it.

A code is `WIDTHxHEIGHT-DIGITS`. The digits are one number in base 62, whose bits are, from the
highest: a 1; the start cell's place in reading order, from 1, or 0 for none (16 bits); a Rice
parameter (4 bits); for each mine, the safe cells since the last one, Rice coded; and a CRC of
the size and those bits (16 bits). That is within a few per cent of the shortest possible.
"""

import re
import string
from binascii import crc_hqx
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from sapper.errors import UnreadableError
from sapper.position import Cell
from sapper.position.board import check_sides

DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
CODE = re.compile(r"(?<![0-9])([0-9]{1,3})x([0-9]{1,3})-([0-9A-Za-z]{6,})")
LONGEST = 12_000  # digits: a cell never takes more than a bit, and 62**12_000 > 2**(255 * 255)


def write_code(layout: NDArray[np.bool_], start: Cell | None) -> str:
    height, width = layout.shape
    mines = np.flatnonzero(layout).tolist()
    low_bits = max((layout.size // max(len(mines), 1)).bit_length() - 2, 0)
    place = 0 if start is None else start[0] * width + start[1] + 1
    bits = f"1{place:016b}{low_bits:04b}{_rice_coded(mines, low_bits)}"
    return f"{width}x{height}-{_to_digits(int(bits + _checksum(width, height, bits), 2))}"


def is_code(text: str) -> bool:
    """Whether the text holds what looks like a share code, alone or inside a link."""
    return CODE.search(text) is not None


def read_code(text: str) -> tuple[NDArray[np.bool_], Cell | None]:
    """The layout and the start cell of a code, or of a link that holds one."""
    found = CODE.search(text)
    if not found:
        raise UnreadableError(
            "That is not a share code: one is a size, a dash, then letters and digits, "
            "as in 9x9-31TPZFCRmfagv2."
        )
    width, height, digits = int(found[1]), int(found[2]), found[3]
    check_sides(width, height)
    damaged = UnreadableError(
        "This share code is cut short or mistyped. Copy all of it again, on one line and with "
        "its capitals as they are."
    )
    number = f"{_from_digits(digits[:LONGEST]):b}"
    bits, checksum = number[:-16], number[-16:]
    if len(bits) < 21 or checksum != _checksum(width, height, bits):
        raise damaged
    place, mines = int(bits[1:17], 2), _places(bits[21:], int(bits[17:21], 2))
    if max([place - 1, *mines]) >= width * height:
        raise damaged
    layout = np.zeros((height, width), np.bool_)
    layout.flat[mines] = True
    return layout, divmod(place - 1, width) if place else None


def _rice_coded(places: list[int], low_bits: int) -> str:
    """For each gap: its high part in unary as zeros, a 1, and its low bits as they are."""
    number, last, one = 1, -1, 1 << low_bits
    for place in places:
        gap, last = place - last - 1, place
        number = number << (gap >> low_bits) + 1 + low_bits | one | gap % one
    return f"{number:b}"[1:]


def _places(bits: str, low_bits: int) -> list[int]:
    places, place, read = [], -1, 0
    while (one := bits.find("1", read)) >= 0:
        high, read = one - read, one + 1 + low_bits
        place += 1 + (high << low_bits) + int("0" + bits[one + 1 : read], 2)
        places.append(place)
    return places


def _checksum(width: int, height: int, bits: str) -> str:
    return f"{crc_hqx(f'{width}x{height}-{bits}'.encode(), 0):016b}"


def _to_digits(number: int) -> str:
    digits = []
    while number:
        number, digit = divmod(number, len(DIGITS))
        digits.append(DIGITS[digit])
    return "".join(reversed(digits))


def _from_digits(digits: str) -> int:
    return reduce(lambda number, digit: number * len(DIGITS) + DIGITS.index(digit), digits, 0)
