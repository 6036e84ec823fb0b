"""Calling the engine's counter: one workspace a thread, and a larger one for a wide position."""

import threading
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sapper.engine.counter import COUNTER, FULL_CAPACITY, USUAL_CAPACITY, count_position
from sapper.engine.records import Record, allocate
from sapper.engine.sweep import COUNTED, IMPOSSIBLE, TOO_WIDE
from sapper.errors import ImpossiblePositionError

Cells: TypeAlias = NDArray[np.int8]
Risks: TypeAlias = NDArray[np.float64]


class _Workspaces(threading.local):
    def __init__(self) -> None:
        self.counter = allocate(COUNTER, USUAL_CAPACITY)


_mine = _Workspaces()


def frozen(cells: Cells) -> Cells:
    """A copy in the one array type that the engine is compiled for."""
    copy = np.array(cells, np.int8, order="C")
    copy.flags.writeable = False
    return copy


def count(cells: Cells, total: int, density: float, risks: Risks) -> Record | None:
    """Fill `risks`. Returns the counter that did it, or None if the position is too wide."""
    counter = _mine.counter
    outcome = count_position(counter, cells, total, density, risks)
    if outcome == TOO_WIDE:
        counter = allocate(COUNTER, FULL_CAPACITY)  # its memory goes back when it is dropped
        outcome = count_position(counter, cells, total, density, risks)
    return counter if counted(outcome) else None


def fits(cells: Cells, total: int) -> bool:
    """Whether some layout fits, within the usual budget. True if that is too little to tell."""
    return count_position(_mine.counter, cells, total, 0.5, np.empty(cells.shape)) != IMPOSSIBLE


def counted(outcome: int) -> bool:
    """Whether a count finished. Raises if it showed that nothing fits."""
    if outcome == IMPOSSIBLE:
        raise ImpossiblePositionError("No layout of mines fits this position.")
    return outcome == COUNTED
