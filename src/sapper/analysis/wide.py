"""Positions too wide to count: prove what small windows can, and estimate the rest.

Dropping clues only adds layouts, so a cell that is certain within a window is certain.
"""

import numpy as np

from sapper.analysis.beliefs import estimate_risks
from sapper.analysis.counting import Cells, Risks, count, counted, frozen
from sapper.engine.counter import COUNTER, USUAL_CAPACITY, count_position
from sapper.engine.grid import UNKNOWN_TOTAL
from sapper.engine.records import allocate
from sapper.position import BLANK, COVERED, FLAG, MINE

_WINDOWS = (8, 14)  # the sides of the windows, a pass for each
_STATES_A_PASS = 20_000_000


def count_wide(cells: Cells, total: int, density: float, risks: Risks) -> bool:
    """Fill `risks` as well as the work budget allows. True if they are exact after all."""
    known = np.where(cells == FLAG, np.int8(COVERED), cells)
    covered = known == COVERED
    for side in _WINDOWS:
        _prove_in_windows(known, side)
    exact = count(frozen(known), total, density, risks) is not None
    if not exact:
        risks[:] = estimate_risks(known, total, density)
    risks[covered & (known == BLANK)] = 0.0
    return exact


def _prove_in_windows(known: Cells, side: int) -> None:
    """Mark proved mines `MINE` and proved safe cells `BLANK`, in place."""
    framed = np.pad(known, 1, constant_values=BLANK)
    tops, lefts = (range(0, length, side // 2) for length in known.shape)
    counter = allocate(COUNTER, min(_STATES_A_PASS // (len(tops) * len(lefts)), USUAL_CAPACITY))
    for top in tops:
        for left in lefts:
            window = framed[top : top + side + 2, left : left + side + 2]
            # The rim's clues see cells outside the window, so they are dropped.
            part = np.where(window >= 0, np.int8(BLANK), window)
            part[1:-1, 1:-1] = window[1:-1, 1:-1]
            risks = np.empty(part.shape)
            if counted(count_position(counter, frozen(part), UNKNOWN_TOTAL, 0.5, risks)):
                window[risks == 0] = BLANK
                window[risks == 1] = MINE
    known[:] = framed[1:-1, 1:-1]
