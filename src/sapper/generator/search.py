"""Calling the engine to deal, find and solve layouts, with one workspace a thread."""

import threading
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sapper.engine.counter import COUNTER, USUAL_CAPACITY
from sapper.engine.grid import GRID, as_rows, cover
from sapper.engine.minefield import MINEFIELD, deal
from sapper.engine.noguess import GUESS, ONE_CLUE, PLAY, SEARCH, THE_TOTAL, attempt
from sapper.engine.records import allocate
from sapper.position import Cell, Position, Size, Start
from sapper.proof import Kind

Grade = Kind  # a board's grade is the hardest kind of reasoning that it needs
Layout: TypeAlias = NDArray[np.bool_]

_GRADES = list(Grade)


class _Workspaces(threading.local):
    def __init__(self) -> None:
        self.search, self.field = allocate(SEARCH), allocate(MINEFIELD)
        self.grid, self.counter = allocate(GRID), allocate(COUNTER, USUAL_CAPACITY)


_mine = _Workspaces()


class Order(NamedTuple):
    """The kind of no-guess board that is wanted."""

    size: Size
    start: Cell
    grade: Grade | None = None


def deal_layout(size: Size, start: Cell, rule: Start, seed: int) -> Layout:
    """The layout that a `Game` with this seed would deal."""
    cover(_mine.grid, size.width, size.height, size.mines)
    deal(_mine.field, _mine.grid, *start, rule.reach, np.uint64(seed))
    return as_rows(_mine.grid, _mine.field["mined"]).astype(np.bool_)


def find(order: Order, method: int, seed: int, budget: int) -> tuple[Layout | None, int]:
    """A layout, or None if `budget` ran out; and what is left of the budget."""
    layout = np.zeros((order.size.height, order.size.width), np.bool_)
    found = _attempt(order, layout, method, seed, budget) != GUESS
    return layout if found else None, int(_mine.search["work"])


def grade_layout(layout: Layout, size: Size, start: Cell) -> Grade | None:
    """Solve a layout from nothing. None if logic gets stuck, or a count is too wide."""
    hardest = _attempt(Order(size, start), np.array(layout, order="C"), PLAY, 0, 0)
    return None if hardest == GUESS else _GRADES[hardest]


def stuck_position(layout: Layout, size: Size, start: Cell, grade: Grade) -> Position:
    """As far as reasoning up to `grade` gets, with the mines that it proved marked as known."""
    _attempt(Order(size, start, grade), np.array(layout, order="C"), PLAY, 0, 0)
    grid = _mine.counter["grid"]
    return Position(as_rows(grid, grid["cells"]), size.mines)


def _attempt(order: Order, layout: Layout, method: int, seed: int, budget: int) -> int:
    steps = (ONE_CLUE, THE_TOTAL) if order.grade is None else [order.grade.rank] * 2
    _mine.search.data[()] = method, seed, order.size.mines, *order.start, *steps, budget
    return attempt(_mine.search, _mine.counter, _mine.field, layout)
