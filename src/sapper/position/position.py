"""A position: everything that a player can see, and nothing more."""

import operator
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sapper.engine.codes import BLANK, COVERED, FLAG, MINE
from sapper.errors import InvalidBoardError, UnreadableError
from sapper.position.board import (
    Cell,
    Side,
    Start,
    cell_name,
    cells_where,
    check_sides,
    neighbours,
    on_board,
)
from sapper.position.text import Notation, reads_back, transcribe

SYMBOLS = {COVERED: ".", FLAG: "F", MINE: "X", BLANK: "-"} | {n: str(n) for n in range(9)}
_MOST_MINES = 10**9
_SYMBOL_BYTES = np.array([ord(SYMBOLS[code]) for code in range(BLANK, 9)], np.uint8)


class Position:
    """An immutable view of a board.

    `cells` is a read-only (height, width) array of 0 to 8, `COVERED`, `FLAG`, `MINE` (known)
    and `BLANK` (open, number not given). `mine_count` is the total, flagged and known mines
    included, or None. Beyond a `cut` side the board goes on unseen. `start` is the promise to
    the first click, and is kept only while no cell is open. `labels` are a diagram's letters.
    """

    __slots__ = ("cells", "cut", "labels", "mine_count", "start")

    cells: NDArray[np.int8]
    mine_count: int | None
    cut: frozenset[Side]
    start: Start | None
    labels: Mapping[Cell, str]

    def __init__(
        self,
        cells: ArrayLike,
        mines: int | None = None,
        *,
        cut: Iterable[Side | str] = (),
        start: Start | str | None = None,
        labels: Mapping[Cell, str] | None = None,
    ) -> None:
        codes = _read_codes(cells)
        if mines is not None and (mines := operator.index(mines)) < 0:
            raise InvalidBoardError(f"A board cannot have {mines} mines: the least is 0.")
        if mines is not None and mines > _MOST_MINES:
            raise InvalidBoardError(f"No board has room for {mines} mines.")
        untouched = start is not None and bool(((codes == COVERED) | (codes == FLAG)).all())
        assign = super().__setattr__
        assign("cells", codes)
        assign("mine_count", mines)
        assign("cut", frozenset(map(Side, [cut] if isinstance(cut, str) else cut)))
        assign("start", Start(start) if start and untouched else None)
        assign("labels", MappingProxyType(dict(labels or {})))

    @classmethod
    def from_array(cls, array: ArrayLike, mines: int | None = None) -> Self:
        """A position from rows of 0 to 8 for open cells and -1 for covered ones."""
        position = cls(array, mines)
        if marked := cells_where((position.cells == FLAG) | (position.cells == MINE)):
            raise _bad_value(position.cells, marked[0])
        return position

    def to_array(self) -> NDArray[np.int8]:
        """The inverse of `from_array`. Flags and known mines are covered cells, so -1."""
        return np.where((self.cells == FLAG) | (self.cells == MINE), np.int8(COVERED), self.cells)

    @classmethod
    def parse(
        cls, text: str, mines: int | None = None, notation: Notation | str | None = None
    ) -> Self:
        """Read native text, a lettered diagram or any other `Notation`.

        `mines` takes the place of the total in a `WxHxM` line. `sapper.read` also tells which
        notation was read, and what it passed over.
        """
        read = transcribe(text, notation)
        return cls(read.cells, read.mines if mines is None else mines, labels=read.labels)

    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed."""
        return type(self)(**(self._arguments() | changes))

    @property
    def width(self) -> int:
        return int(self.cells.shape[1])

    @property
    def height(self) -> int:
        return int(self.cells.shape[0])

    @property
    def rows(self) -> list[str]:
        """The cells as native position text."""
        return [row.tobytes().decode() for row in _SYMBOL_BYTES[self.cells - BLANK]]

    @property
    def flags(self) -> frozenset[Cell]:
        return frozenset(cells_where(self.cells == FLAG))

    @property
    def covered(self) -> NDArray[np.bool_]:
        """A mask of the cells that could still be opened, flagged or not."""
        mask: NDArray[np.bool_] = (self.cells == COVERED) | (self.cells == FLAG)
        return mask

    @property
    def mines_left(self) -> int | None:
        """The on-screen counter: the total, less flags and known mines."""
        if self.mine_count is None:
            return None
        return self.mine_count - int(((self.cells == FLAG) | (self.cells == MINE)).sum())

    def check(self, cell: Cell) -> Cell:
        """The cell as plain integers. Raises `OffBoardError` if there is no such cell."""
        return on_board(cell, self.width, self.height)

    def neighbours(self, cell: Cell) -> list[Cell]:
        return neighbours(cell, self.width, self.height)

    def name(self, cell: Cell) -> str:
        """What to call a cell in a sentence: a diagram's letter, or else R3C12."""
        return self.labels.get((cell[0], cell[1])) or cell_name(cell)

    def _arguments(self) -> dict[str, Any]:
        return {
            "cells": self.cells,
            "mines": self.mine_count,
            "cut": sorted(map(str, self.cut)),
            "start": self.start and str(self.start),
            "labels": dict(self.labels),
        }

    def _identity(self) -> tuple[object, ...]:
        return self.cells.shape, self.cells.tobytes(), self.mine_count, self.cut, self.start

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A Position cannot change: make another with replace().")

    def __getstate__(self) -> dict[str, Any]:
        return self._arguments()

    def __setstate__(self, arguments: dict[str, Any]) -> None:
        Position.__init__(self, **arguments)

    def __str__(self) -> str:
        size, grid = f"{self.width}x{self.height}", "\n".join(self.rows)
        if self.mine_count is not None:
            return f"{size}x{self.mine_count}\n{grid}"
        return grid if reads_back(grid, self.cells) else f"{size}\n{grid}"

    def __repr__(self) -> str:
        arguments = self._arguments()
        extras = [f"{key}={arguments[key]!r}" for key in ("cut", "start") if arguments[key]]
        parsed = f"Position.parse({str(self)!r})"
        return f"{parsed}.replace({', '.join(extras)})" if extras else parsed


def _read_codes(cells: ArrayLike) -> NDArray[np.int8]:
    try:
        array = np.asarray(cells)
    except ValueError:
        raise UnreadableError("The rows of a position must all have one length.") from None
    if array.ndim != 2 or array.dtype.kind not in "iuf":
        raise UnreadableError("A position is a two-dimensional array of whole numbers.")
    check_sides(array.shape[1], array.shape[0])
    valid = (array >= BLANK) & (array <= 8)
    if array.dtype.kind == "f":
        valid &= array == np.floor(array)
    if not valid.all():
        raise _bad_value(array, cells_where(~valid)[0])
    codes = array.astype(np.int8, order="C")
    codes.flags.writeable = False
    return codes


def _bad_value(array: NDArray[Any], cell: Cell) -> UnreadableError:
    return UnreadableError(
        f"Cell {cell} holds {array[cell]}: use 0 to 8 for an open cell and -1 for a covered one."
    )
