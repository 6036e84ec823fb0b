"""Decide what each cell of the board shows, from its own mark and those that look like it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sapper.formats.picture import marks
from sapper.formats.picture.blanks import find_zeros
from sapper.formats.picture.looks import Sheet, distances, group, nearest
from sapper.formats.picture.marks import Floats, Mask
from sapper.position import COVERED, FLAG

SURE = 0.9
_TWIN = 0.25  # two marks are twins if they differ by less than this part of their ink
CODES = np.array([COVERED, 1, 2, 3, 4, 5, 6, 7, 8, FLAG, COVERED, COVERED, 0, COVERED], np.int8)


@dataclass(frozen=True, slots=True)
class Draft:
    """A reading that the rules have yet to check."""

    cells: NDArray[np.int8]
    doubtful: Mask
    misplaced: Mask  # digits on cells that look covered
    chances: Floats
    twins: NDArray[np.intp]  # marks with one number look alike; -1 where there is none
    shows_mines: bool


def name_cells(sheet: Sheet) -> Draft:
    marked = sheet.chances[..., marks.PLAIN] < SURE
    chances, twins = sheet.chances.copy(), np.full(marked.shape, -1)
    if marked.any():
        glyphs = sheet.glyphs(marked)
        twins[marked] = group(glyphs, _TWIN * float(np.median(np.linalg.norm(glyphs, axis=1))))
        chances[marked] = _pooled(chances[marked], glyphs, twins[marked])
    best = chances.argmax(axis=2)
    sure = chances.max(axis=2) > SURE
    cells, plain = CODES[best], best == marks.PLAIN
    digits = sure & (cells > 0)
    flags = sure & (best == marks.FLAGGED)

    zeros, doubtful = find_zeros(sheet, plain, np.where(digits, best, 0), flags)
    cells[zeros] = 0
    doubtful |= (best == marks.JUNK) | (~sure & (~plain | zeros))
    misplaced = _on_covered_ground(sheet, cells > 0, plain & ~zeros, zeros)
    shows_mines = bool((sure & (best == marks.BOMB)).any())
    return Draft(cells, doubtful | misplaced, misplaced, chances, twins, shows_mines)


def _pooled(chances: Floats, glyphs: Floats, twins: NDArray[np.intp]) -> Floats:
    """The chances, once each unclear mark has been compared with its twins and the clear ones."""
    best, sure = chances.argmax(axis=1), chances.max(axis=1) > SURE
    pooled = chances.copy()
    for number in np.unique(twins[~sure]):
        alike = twins == number
        pooled[alike & ~sure] = chances[alike].mean(axis=0)
    kinds = np.unique(best[sure & (best != marks.JUNK)])
    if len(kinds) > 1 and not sure.all():
        gaps = np.column_stack([nearest(glyphs[~sure], glyphs[sure & (best == k)]) for k in kinds])
        first, second = np.sort(gaps, axis=1)[:, :2].T
        clear = (first < 0.6 * second) & (first < 2 * _TWIN * np.linalg.norm(glyphs[~sure], axis=1))
        pooled[np.flatnonzero(~sure)[clear], kinds[gaps.argmin(axis=1)][clear]] *= 30
    return np.asarray(pooled / pooled.sum(axis=1, keepdims=True), np.float32)


def _on_covered_ground(sheet: Sheet, digits: Mask, covered: Mask, zeros: Mask) -> Mask:
    """Digits on cells that look covered: a player's notes, or another solver's odds."""
    if not digits.any():
        return digits
    grounds = sheet.grounds(digits)
    sample = sheet.grounds(digits | zeros)
    to_open = np.quantile(distances(grounds, sample[:: len(sample) // 200 + 1]), 0.25, axis=1)
    found = np.zeros_like(digits)
    found[digits] = nearest(grounds, sheet.grounds(covered)) < 0.4 * to_open - 2
    return found
