"""Reading a replay's bytes in order, without ever passing their end."""

import struct
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from sapper.errors import UnreadableError
from sapper.position import Cell, cell_name


class Cursor:
    """A place in a file. `part` names what is being read, for the message if the file ends."""

    def __init__(self, data: bytes, part: str = "header") -> None:
        self.data, self.at, self.part = data, 0, part

    def take(self, count: int) -> bytes:
        if self.at + count > len(self.data):
            raise self.cut_short()
        self.at += count
        return self.data[self.at - count : self.at]

    def number(self, size: int) -> int:
        """An unsigned big-endian integer of `size` bytes."""
        return int.from_bytes(self.take(size))

    def fields(self, layout: str) -> tuple[int, ...]:
        """Big-endian integers, laid out as `struct` spells it."""
        return struct.unpack(f">{layout}", self.take(struct.calcsize(f">{layout}")))

    def pairs(self, count: int) -> list[tuple[int, int]]:
        data = self.take(2 * count)
        return list(zip(data[::2], data[1::2], strict=True))

    def skip_strings(self, count: int) -> None:
        """Pass NUL-ended strings. They hold names and device ids, which Sapper never reads."""
        for _ in range(count):
            self.at = self.data.find(0, self.at) + 1
            if not self.at:
                raise self.cut_short()

    def cut_short(self) -> UnreadableError:
        return UnreadableError(f"The replay is cut short: it ends inside its {self.part}.")


def damaged(cause: str) -> UnreadableError:
    return UnreadableError(f"The replay is damaged: {cause}.")


def mark_cells(width: int, height: int, cells: Iterable[Cell], noun: str) -> NDArray[np.bool_]:
    """A mask of the listed mines or flags, which must differ and lie on the board."""
    if not (1 <= width <= 255 and 1 <= height <= 255):
        raise damaged(f"its board is {width}x{height}, and each side must be 1 to 255 cells")
    mask = np.zeros((height, width), np.bool_)
    for row, col in cells:
        if not (0 <= row < height and 0 <= col < width):
            raise damaged(f"a {noun} lies off its {width}x{height} board")
        if mask[row, col]:
            raise damaged(f"it lists the {noun} at {cell_name((row, col))} twice")
        mask[row, col] = True
    return mask
