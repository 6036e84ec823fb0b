"""A board's geometry: its size, its cells, its sides and its start rule."""

import operator
import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sapper.engine.codes import MAX_SIDE
from sapper.errors import InvalidBoardError, OffBoardError

Cell: TypeAlias = tuple[int, int]  # (row, col), from 0


class Choice(StrEnum):
    """A set of names, read in any letter case, whose error lists the valid ones."""

    @classmethod
    def _missing_(cls, value: object) -> Self:
        for member in cls:
            if isinstance(value, str) and member == value.strip().lower():
                return member
        raise InvalidBoardError(
            f"Unknown {cls.__name__.lower()} {value!r}: choose from {', '.join(cls)}."
        )


class Start(Choice):
    """What the first click is promised."""

    ZERO = "zero"  # the cell and its neighbours hold no mine
    SAFE = "safe"  # the cell holds no mine

    @property
    def reach(self) -> int:
        """How far from the first click the protection goes."""
        return 1 if self is Start.ZERO else 0

    def best_cell(self, size: "Size") -> Cell:
        """The first click that wins most: a corner or, for a zero start, a little way in."""
        if self is Start.SAFE:
            return 0, 0
        crowded = size.mines > 0.18 * size.width * size.height
        inset = 3 if crowded and min(size.width, size.height) >= 16 else 2
        return min(inset, (size.height - 1) // 2), min(inset, (size.width - 1) // 2)


class Side(Choice):
    TOP = "top"
    RIGHT = "right"
    BOTTOM = "bottom"
    LEFT = "left"


def cell_name(cell: Cell) -> str:
    """A cell as people read it: (2, 11) is R3C12."""
    return f"R{int(cell[0]) + 1}C{int(cell[1]) + 1}"


def cells_where(mask: NDArray[np.bool_]) -> list[Cell]:
    """The true cells of a (height, width) mask, in reading order."""
    rows, cols = np.nonzero(mask)
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def check_sides(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InvalidBoardError(
            f"A board of {width}x{height} is out of range: each side is 1 to {MAX_SIDE} cells."
        )


def on_board(cell: Cell, width: int, height: int) -> Cell:
    """The cell as plain integers. Raises `OffBoardError` if the board has no such cell."""
    row, col = map(operator.index, cell)
    if not (0 <= row < height and 0 <= col < width):
        raise OffBoardError(
            f"Cell ({row}, {col}) is off the board: rows are 0 to {height - 1}, "
            f"and columns 0 to {width - 1}."
        )
    return row, col


def neighbours(cell: Cell, width: int, height: int) -> list[Cell]:
    """The cells of the board that touch this one, diagonals included, in reading order."""
    row, col = map(operator.index, cell)
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, height))
        for c in range(max(col - 1, 0), min(col + 2, width))
        if r != row or c != col
    ]


@dataclass(frozen=True, slots=True)
class Size:
    """A board's width, height and mine total, written `30x16/99`."""

    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        for name in ("width", "height", "mines"):
            object.__setattr__(self, name, operator.index(getattr(self, name)))
        check_sides(self.width, self.height)
        if self.mines < 0:
            raise InvalidBoardError(f"A board cannot have {self.mines} mines: the least is 0.")

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `WIDTHxHEIGHT/MINES`, or a level's name."""
        text = text.strip().lower()
        if level := LEVELS.get(text):
            return cls(level.width, level.height, level.mines)
        match = re.fullmatch(r"(\d{1,9})\s*[x\u00d7]\s*(\d{1,9})\s*[/x]\s*(\d{1,9})", text)
        if not match:
            raise InvalidBoardError(
                f"Cannot read the size {text!r}: write WIDTHxHEIGHT/MINES, such as 30x16/99, "
                f"or one of {', '.join(LEVELS)}."
            )
        return cls(*map(int, match.groups()))

    def most_mines(self, start: Start) -> int:
        """The most mines that leave room for the first click, wherever it falls."""
        span = 2 * start.reach + 1
        return self.width * self.height - min(self.width, span) * min(self.height, span)

    def check(self, start: Start) -> None:
        """Raise `InvalidBoardError` unless the mines fit under this start rule."""
        if self.mines > self.most_mines(start):
            raise InvalidBoardError(
                f"A {self.width}x{self.height} board with a {start} start holds at most "
                f"{self.most_mines(start)} mines, not {self.mines}."
            )


LEVELS = {
    "beginner": Size(9, 9, 10),
    "intermediate": Size(16, 16, 40),
    "expert": Size(30, 16, 99),
}
