"""A quick test of whether a reading's clues make sense, to choose between notations."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from sapper.engine.codes import COVERED, FLAG, MINE

_ROUNDS = 12  # a wrong notation breaks at once; this bounds the work on a right one


class Fit(IntEnum):
    BROKEN = 0
    FRAGMENT = 1  # only if the board goes on beyond the grid
    WHOLE = 2


def count_around(mask: NDArray[np.bool_], beyond: bool = False) -> NDArray[np.int8]:
    """How many of the nine cells at and around each cell are in the mask."""
    padded = np.pad(mask, 1, constant_values=beyond).astype(np.int8)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    counts: NDArray[np.int8] = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return counts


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
        safe = unknown & (count_around(clues & (needed == 0)) > 0)
        mined = unknown & ~safe & (count_around(clues & (needed == room)) > 0)
        if not (safe | mined).any():
            break
        mines, unknown = mines | mined, unknown & ~safe & ~mined
    return True


def zeros_are_flooded(cells: NDArray[np.int8]) -> bool:
    """Whether no zero touches a covered cell, as in any game."""
    return not ((cells == 0) & (count_around(cells == COVERED) > 0)).any()
