"""A quick test of whether a reading's clues make sense, to choose between notations."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from sapper.engine.codes import COVERED, FLAG, MINE
from sapper.position.masks import count_around, spread

_ROUNDS = 12  # a wrong notation breaks at once; this bounds the work on a right one


class Fit(IntEnum):
    BROKEN = 0
    FRAGMENT = 1  # only if the board goes on beyond the grid
    WHOLE = 2


def fit(cells: NDArray[np.int8]) -> Fit:
    """How well the clues stand up to reasoning from one clue at a time."""
    if _holds(cells, walls=True):
        return Fit.WHOLE
    return Fit.FRAGMENT if _holds(cells, walls=False) else Fit.BROKEN


def _holds(cells: NDArray[np.int8], walls: bool) -> bool:
    clues, mines = cells >= 0, cells == MINE
    unknown = (cells == COVERED) | (cells == FLAG)
    for _ in range(_ROUNDS):
        needed, room = cells - count_around(mines), count_around(unknown, beyond=not walls)
        if (clues & ((needed < 0) | (needed > room))).any():
            return False
        safe = unknown & spread(clues & (needed == 0))
        mined = unknown & ~safe & spread(clues & (needed == room))
        if not (safe | mined).any():
            break
        mines, unknown = mines | mined, unknown & ~safe & ~mined
    return True


def zeros_are_flooded(cells: NDArray[np.int8]) -> bool:
    """Whether no zero touches a covered cell, as in any game."""
    return not ((cells == 0) & spread(cells == COVERED)).any()
