"""Decide what each cell of the board shows, from its own mark and those that look like it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sapper.formats.picture import marks
from sapper.formats.picture.blanks import find_zeros
from sapper.formats.picture.looks import Sheet, around, distances, group, nearest
from sapper.formats.picture.marks import Floats, Mask
from sapper.position import COVERED, FLAG

SURE = 0.9
_TWIN = 0.25  # two marks are twins if they differ by less than this part of their ink
_STRANGER = 0.6  # and cannot be one digit if they differ by more than this
_OTHER_GROUND = 6.0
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
    _unmask_flags(sheet, chances)
    best = chances.argmax(axis=2)
    sure = chances.max(axis=2) > SURE
    cells, plain = CODES[best], best == marks.PLAIN
    numbers = np.where((chances.max(axis=2) > 0.6) & (cells > 0), best, 0)
    flags, bombs = sure & (best == marks.FLAGGED), sure & (best == marks.BOMB)

    zeros, doubtful = find_zeros(sheet, plain, numbers, flags | bombs)
    cells[zeros] = 0
    doubtful |= (best == marks.JUNK) | (~sure & (~plain | zeros))
    misplaced = _on_covered_ground(sheet, cells > 0, plain & ~zeros, zeros)
    # A game opens all round a zero, so this is more likely a number too faint to see.
    doubtful |= misplaced | (zeros & (around((cells < 0) & ~doubtful) > 0))
    # Whatever hides a cell beside a zero, that cell is open.
    cells[(best == marks.JUNK) & (around(zeros) > 0) & (around(plain & ~zeros | flags) == 0)] = 0
    return Draft(cells, doubtful, misplaced, chances, twins, bool(bombs.any()))


def _unmask_flags(sheet: Sheet, chances: Floats) -> None:
    """Find flags that pass for something else, by their standing just where mines can be.

    A flag on its pole can look like a 1 or a 4, and some skins flag a cell with a mine.
    """
    best = chances.argmax(axis=2)
    digits = (best >= 1) & (best <= 8)
    for mark in np.unique(best[digits | (best == marks.BOMB)]).tolist():
        named = best == mark
        glyphs, kinds = sheet.glyphs(named), np.full(best.shape, -1)
        kinds[named] = group(glyphs, _STRANGER * float(np.linalg.norm(glyphs, axis=1).max()))
        for kind in np.unique(kinds[named]):
            cells = kinds == kind
            others = digits & ~cells
            if cells.sum() < 2 or not others.any() or (around(others)[cells] == 0).mean() > 0.1:
                continue
            if (around(cells | (best == marks.FLAGGED)) > best)[others].any():
                continue
            apart = np.median(nearest(sheet.grounds(cells), sheet.grounds(others)))
            rivals = (best == marks.FLAGGED) & (chances[..., marks.FLAGGED] > SURE)
            if apart > _OTHER_GROUND and not rivals.any() and mark == marks.BOMB:
                chances[cells] = np.eye(marks.JUNK + 1)[marks.FLAGGED]
            elif mark != marks.BOMB and apart > _OTHER_GROUND and (named & ~cells).any():
                # The rules will choose between the two.
                chances[cells] = (chances[cells] + 2 * np.eye(marks.JUNK + 1)[marks.FLAGGED]) / 3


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
