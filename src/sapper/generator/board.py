"""A board: a layout of mines, and the cell to start from."""

from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from sapper.errors import InvalidBoardError
from sapper.game import Game, read_layout
from sapper.generator.search import Grade, grade_layout
from sapper.generator.sharing import read_code, write_code
from sapper.position import Cell, Size, Start, cell_name, cells_where
from sapper.position.board import neighbours, on_board


class Board:
    """Where the mines are, and where to begin.

    `layout` is a read-only (height, width) array, true on a mine. `start` is a safe cell, or
    None. `uniform` says that every board of the kind asked for was as likely as this one.
    """

    def __init__(self, layout: ArrayLike, start: Cell | None = None, uniform: bool = False) -> None:
        self.layout = read_layout(layout)
        self.layout.flags.writeable = False
        self.height, self.width = self.layout.shape
        self.size = Size(self.width, self.height, int(np.count_nonzero(self.layout)))
        self.start = None if start is None else on_board(start, self.width, self.height)
        self.uniform = uniform
        if self.start is not None and self.layout[self.start]:
            raise InvalidBoardError(f"The start cell {cell_name(self.start)} holds a mine.")

    @classmethod
    def from_code(cls, text: str) -> Self:
        """The board of a share code, or of a link that holds one."""
        return cls(*read_code(text))

    @property
    def code(self) -> str:
        """A short text that stands for these mines and this start cell, in every release."""
        return write_code(self.layout, self.start)

    @property
    def mine_count(self) -> int:
        return self.size.mines

    @property
    def mines(self) -> list[Cell]:
        """The mined cells, in reading order."""
        return cells_where(self.layout)

    @cached_property
    def grade(self) -> Grade | None:
        """The hardest reasoning needed from the start cell, found by solving the board.

        None if it needs a guess, or has no start cell.
        """
        return None if self.start is None else grade_layout(self.layout, self.size, self.start)

    @property
    def no_guess(self) -> bool:
        """Whether logic alone clears the board from its start cell."""
        return self.grade is not None

    def game(self) -> Game:
        """A new game on this board, with the start cell already open."""
        if self.start is None:
            return Game.from_layout(self.layout)
        numbered = any(self.layout[c] for c in neighbours(self.start, self.width, self.height))
        game = Game.from_layout(self.layout, Start.SAFE if numbered else Start.ZERO)
        game.open(self.start)
        return game

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.code == other.code

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        return f"Board.from_code({self.code!r})"
