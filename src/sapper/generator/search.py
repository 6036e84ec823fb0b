"""Calling the engine's search for layouts that need no guess, with one workspace a thread."""

import threading
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sapper.engine.counter import COUNTER, USUAL_CAPACITY
from sapper.engine.minefield import MINEFIELD
from sapper.engine.noguess import GUESS, ONE_CLUE, PLAY, SEARCH, THE_TOTAL, attempt
from sapper.engine.records import allocate
from sapper.generator.grade import Grade
from sapper.position import Cell, Size

Layout: TypeAlias = NDArray[np.bool_]

_GRADES = list(Grade)


class _Workspaces(threading.local):
    def __init__(self) -> None:
        self.search, self.field = allocate(SEARCH), allocate(MINEFIELD)
        self.counter = allocate(COUNTER, USUAL_CAPACITY)


_mine = _Workspaces()


class Order(NamedTuple):
    """The kind of no-guess board that is wanted."""

    size: Size
    start: Cell
    grade: Grade | None = None


def find(order: Order, method: int, seed: int, budget: int) -> tuple[Layout | None, int]:
    """A layout, or None if `budget` ran out; and what is left of the budget."""
    layout = np.zeros((order.size.height, order.size.width), np.bool_)
    found = _attempt(order, layout, method, seed, budget) != GUESS
    return layout if found else None, int(_mine.search["work"])


def grade_layout(layout: Layout, size: Size, start: Cell) -> Grade | None:
    """Solve a layout from nothing. None if logic gets stuck, or a count is too wide."""
    hardest = _attempt(Order(size, start), np.array(layout, order="C"), PLAY, 0, 0)
    return None if hardest == GUESS else _GRADES[hardest]


def _attempt(order: Order, layout: Layout, method: int, seed: int, budget: int) -> int:
    steps = (ONE_CLUE, THE_TOTAL) if order.grade is None else [_GRADES.index(order.grade)] * 2
    _mine.search.data[()] = method, seed, order.size.mines, *order.start, *steps, budget
    return attempt(_mine.search, _mine.counter, _mine.field, layout)
