"""The rules. A game is a layout and a list of timed moves."""

import operator
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sapper.engine.grid import GRID, as_rows, cover
from sapper.engine.minefield import MINEFIELD, deal, flood, number_cells
from sapper.engine.records import allocate
from sapper.errors import InvalidBoardError, SapperError
from sapper.position import COVERED, FLAG, Cell, Position, Size, Start, cells_where
from sapper.position.board import neighbours, on_board


class Status(StrEnum):
    READY = "ready"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class Action:
    """One thing that a player did, `seconds` after the first cell opened."""

    kind: Literal["open", "flag", "chord"]
    cell: Cell
    seconds: float = 0.0


class Game:
    """One game of Minesweeper. The mines are dealt when the first cell is opened.

    A move that the rules ignore changes nothing, raises nothing and returns False. The others
    are listed in `actions`, from which `replay` rebuilds the game.
    """

    def __init__(
        self,
        width: int = 30,
        height: int = 16,
        mines: int = 99,
        start: Start | str = Start.ZERO,
        seed: int | None = None,
    ) -> None:
        self.size = Size(width, height, mines)
        self.start: Start | None = Start(start)
        self.size.check(self.start)
        self.seed: int | None = read_seed(seed)
        self._cover()

    @classmethod
    def from_layout(cls, layout: ArrayLike, start: Start | str | None = None) -> Self:
        """A game on given mines: rows of booleans, true on a mine.

        Nothing protects the first click. `start` only records the promise under which the
        layout was dealt, so that a replayed first click is not taken for a guess.
        """
        mined = read_layout(layout)
        game = cls.__new__(cls)
        game.size = Size(mined.shape[1], mined.shape[0], int(mined.sum()))
        game.start, game.seed = None if start is None else Start(start), None
        game._cover()
        game._mined[:] = mined
        number_cells(game._field, game._grid)
        return game

    def _cover(self) -> None:
        self.status = Status.READY
        self.actions: list[Action] = []
        self.exploded: Cell | None = None  # the mine that lost the game
        self._safe_left = self.width * self.height - self.mine_count
        self._grid, self._field = allocate(GRID), allocate(MINEFIELD)
        cover(self._grid, self.width, self.height, self.mine_count)
        self._cells = as_rows(self._grid, self._grid["cells"])
        self._mined = as_rows(self._grid, self._field["mined"])

    @property
    def width(self) -> int:
        return self.size.width

    @property
    def height(self) -> int:
        return self.size.height

    @property
    def mine_count(self) -> int:
        return self.size.mines

    @property
    def over(self) -> bool:
        return self.status in (Status.WON, Status.LOST)

    @property
    def flags(self) -> frozenset[Cell]:
        return frozenset(cells_where(self._cells == FLAG))

    @property
    def position(self) -> Position:
        """What the player can see. After a loss it is the position that the last move met."""
        return Position(self._cells, self.mine_count, start=self.start)

    @property
    def layout(self) -> NDArray[np.bool_]:
        """The mines, for saving and review. A dealt game has none before its first click."""
        if self.seed is not None and self.status is Status.READY:
            raise SapperError("The mines are dealt when the first cell is opened.")
        return self._mined.astype(np.bool_)

    def open(self, cell: Cell) -> bool:
        """Open a covered cell that has no flag."""
        return self.play(Action("open", cell))

    def toggle_flag(self, cell: Cell) -> bool:
        """Put a flag on a covered cell, or take it off."""
        return self.play(Action("flag", cell))

    def chord(self, cell: Cell) -> bool:
        """Open the unflagged neighbours of a positive number that has as many flags."""
        return self.play(Action("chord", cell))

    def play(self, action: Action) -> bool:
        """Make a timed move, and say whether it changed anything."""
        cell = on_board(action.cell, self.width, self.height)
        if self.over:
            return False
        if action.kind == "flag":
            changed = self._toggle(cell)
        else:
            changed = self._open_all(self.targets(action))
        if changed:
            self.actions.append(Action(action.kind, cell, action.seconds))
        return changed

    def replay(self, actions: Iterable[Action]) -> Self:
        """Make each move in turn."""
        for action in actions:
            self.play(action)
        return self

    def targets(self, action: Action) -> list[Cell]:
        """The cells that this move would try to open now, before any flood."""
        cell = on_board(action.cell, self.width, self.height)
        if self.over or action.kind == "flag":
            return []
        if action.kind == "open":
            return [cell] if self._cells[cell] == COVERED else []
        if action.kind != "chord":
            raise SapperError(f"Unknown move {action.kind!r}: choose from open, flag, chord.")
        around = neighbours(cell, self.width, self.height)
        flags = sum(self._cells[near] == FLAG for near in around)
        if flags == 0 or flags != self._cells[cell]:
            return []
        return [near for near in around if self._cells[near] == COVERED]

    def _toggle(self, cell: Cell) -> bool:
        if self._cells[cell] >= 0:
            return False
        self._cells[cell] = FLAG if self._cells[cell] == COVERED else COVERED
        return True

    def _open_all(self, cells: list[Cell]) -> bool:
        if not cells:
            return False
        if self.status is Status.READY:
            self._begin(cells[0])
        self.exploded = next((cell for cell in cells if self._mined[cell]), None)
        if self.exploded is not None:
            self.status = Status.LOST
            return True
        for cell in cells:
            if self._cells[cell] == COVERED:  # an earlier flood may have reached it
                self._safe_left -= flood(self._field, self._grid, *cell)
        if self._safe_left == 0:
            self.status = Status.WON
            self._cells[self._cells == COVERED] = FLAG
        return True

    def _begin(self, first: Cell) -> None:
        if self.seed is not None and self.start is not None:
            deal(self._field, self._grid, *first, self.start.reach, np.uint64(self.seed % 2**64))
        self.status = Status.PLAYING

    def __reduce__(self) -> tuple[object, ...]:
        """Copies and pickles replay the game, since its arrays are views of one another."""
        if self.seed is None:
            return Game.from_layout, (self.layout, self.start), self.actions
        return Game, (self.width, self.height, self.mine_count, self.start, self.seed), self.actions

    def __setstate__(self, actions: list[Action]) -> None:
        self.replay(actions)

    def __repr__(self) -> str:
        return f"<Game {self.size}, {self.status} after {len(self.actions)} moves>"


def read_seed(seed: int | None) -> int:
    """The seed as a plain integer, or a fresh one that JSON can carry."""
    return secrets.randbits(53) if seed is None else operator.index(seed)


def read_layout(layout: ArrayLike) -> NDArray[np.bool_]:
    try:
        array = np.asarray(layout)
    except ValueError:
        raise InvalidBoardError("The rows of a layout must all have one length.") from None
    if array.ndim != 2 or not ((array == 0) | (array == 1)).all():
        raise InvalidBoardError("A layout is a two-dimensional array of booleans, true on a mine.")
    if array.size and array.all():
        raise InvalidBoardError("A layout needs at least one cell without a mine.")
    return array.astype(np.bool_)
