"""The best guess at each cell that stays doubtful. Nothing is deduced from these."""

import numpy as np
from numpy.typing import NDArray

from sapper.analysis import analyse, is_possible
from sapper.formats.picture.checking import Check
from sapper.formats.picture.context import CLOSED
from sapper.formats.picture.marks import Floats
from sapper.formats.picture.sheet import around
from sapper.position import BLANK, COVERED, FLAG, Cell, Position, cells_where

_MOST_GUESSES = 60
_UNSEEN = 0.003  # the chance of a digit that the network does not see at all
_FLAGGED_RISK = 0.97
_TRUST = 0.5  # in the odds round a cell, which the network has partly allowed for


def best_guess(check: Check, chances: Floats) -> NDArray[np.int8]:
    """The checked cells, each doubtful one with its likeliest reading that can hold."""
    position, cells, doubtful = check.position, check.cells.copy(), check.doubtful
    if not doubtful.any():
        return cells
    unknown, flags = cells_where(doubtful)[:_MOST_GUESSES], position.cells == FLAG
    opened = (around(position.cells == 0) > 0) | (chances[..., :CLOSED].sum(axis=2) > 0.5)
    for cell in unknown:
        if opened[cell]:
            position = _with(position, cell, BLANK) or position
    risks = np.nan_to_num(analyse(position).mine_probability)
    risks = np.where(flags & (risks > 0), np.maximum(risks, _FLAGGED_RISK), risks)
    for cell in unknown:
        seen = chances[cell]
        if position.cells[cell] == BLANK:
            odds = (seen[:CLOSED] + _UNSEEN) * (_mine_counts(risks, cell) + 1e-3) ** _TRUST
            odds[0] *= not (_block(position.cells, cell) == COVERED).any()
            trials = (_with(position, cell, code) for code in np.argsort(-odds).tolist())
            position = next(filter(None, trials))
            cells[cell] = position.cells[cell]
        elif cells[cell] != FLAG or risks[cell] == 0:
            cells[cell] = COVERED
    return cells


def _with(position: Position, cell: Cell, code: int) -> Position | None:
    """The position with this in one cell, if a layout still fits."""
    cells = position.cells.copy()
    cells[cell] = code
    changed = position.replace(cells=cells)
    return changed if is_possible(changed) else None


def _block(values: NDArray[np.number], cell: Cell) -> NDArray[np.number]:
    row, col = cell
    return values[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2]


def _mine_counts(risks: NDArray[np.float64], cell: Cell) -> NDArray[np.float64]:
    """The chances of 0 to 8 mines round an open cell, were its neighbours independent."""
    counts: NDArray[np.float64] = np.eye(9)[0]
    for risk in _block(risks, cell).ravel().tolist():
        counts = np.convolve(counts, [1 - risk, risk])[:9]
    return counts
