"""Estimated risks by belief propagation, which is exact only where the clues form no loop."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sapper.analysis.counting import Cells, Risks
from sapper.engine.grid import UNKNOWN_TOTAL
from sapper.errors import ImpossiblePositionError
from sapper.position import COVERED, MINE
from sapper.position.masks import count_around

_ROUNDS = 30
_DAMPING = 0.3  # larger steps make the beliefs swing from round to round
_SUREST = 7.0  # in log odds, so that an estimate stays within about 0.1% and 99.9%


def estimate_risks(known: Cells, total: int, density: float) -> Risks:
    """1 on known mines, NaN on open cells, and strictly between 0 and 1 on covered ones."""
    covered = (known == COVERED).ravel()
    cells, need = _clues(known)
    seen, mines = cells >= 0, total - int((known == MINE).sum())
    if total != UNKNOWN_TOTAL:
        _check_total(cells, need, mines, int(covered.sum()))
        density = (mines + 0.5) / (covered.sum() + 1)
    prior, messages = np.log(density / (1 - density)), np.zeros(cells.shape)
    beliefs = np.full(known.size, prior)
    for _ in range(_ROUNDS):
        chances = np.where(seen, _chance(beliefs[cells] - messages), 0.0)
        messages += _DAMPING * (_messages(chances, need) - messages)
        beliefs = prior + np.bincount(cells[seen], messages[seen], known.size)
        if total != UNKNOWN_TOTAL:  # half a Newton step towards the right total
            risks = _chance(beliefs[covered])
            prior += np.clip((mines - risks.sum()) / (risks * (1 - risks)).sum(), -1, 1) / 2
    certain = np.where(known == MINE, 1.0, np.nan)
    return np.where(known == COVERED, _chance(beliefs).reshape(known.shape), certain)


def _clues(known: Cells) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each unsettled clue, a column of its covered cells (-1 for none), and its need."""
    indexes = np.where(known == COVERED, np.arange(known.size).reshape(known.shape), -1)
    cells = sliding_window_view(np.pad(indexes, 1, constant_values=-1), (3, 3))
    mines = count_around(known == MINE).astype(np.intp)
    unsettled = (known >= 0) & (cells >= 0).any((2, 3))
    return np.delete(cells[unsettled].reshape(-1, 9), 4, 1).T, (known - mines)[unsettled]


def _check_total(cells: NDArray[np.intp], need: NDArray[np.intp], mines: int, room: int) -> None:
    """Clues that share no cell bound the total from both sides."""
    taken: set[int] = set()
    fewest = 0
    for column, needed in zip(cells.T.tolist(), need.tolist(), strict=True):
        if taken.isdisjoint(own := set(column) - {-1}):
            taken |= own
            fewest += needed
    if not fewest <= mines <= fewest + room - len(taken):
        raise ImpossiblePositionError("The clues do not fit the mine total.", (), True)


def _chance(log_odds: Risks) -> Risks:
    chance: Risks = 1 / (1 + np.exp(-np.clip(log_odds, -_SUREST, _SUREST)))
    return chance


def _messages(chances: Risks, need: NDArray[np.intp]) -> Risks:
    """What each clue tells each of its cells, as log odds, given the chances of the others."""
    clues, messages = np.arange(len(need)), np.empty_like(chances)
    for place in range(8):
        others = np.zeros((10, len(need)))  # row k + 1: the chance that the others hold k
        others[1] = 1.0
        for chance in np.delete(chances, place, 0):
            others[1:] = others[1:] * (1 - chance) + others[:-1] * chance
        messages[place] = np.log((others[need, clues] + 1e-30) / (others[need + 1, clues] + 1e-30))
    return np.clip(messages, -2 * _SUREST, 2 * _SUREST)
