"""Decide what each cell of the board shows, from its own mark and those that look like it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sapper.formats.picture import marks
from sapper.formats.picture.blanks import find_zeros
from sapper.formats.picture.flags import false_flags, painted_tiles, unmask_flags
from sapper.formats.picture.looks import SAME_FACE, Sheet, around, distances, group, nearest
from sapper.formats.picture.marks import Floats, Mask
from sapper.position import COVERED, FLAG

SURE = 0.9
_CERTAIN = 0.995
_TWIN = 0.25  # two marks are twins if they differ by less than this part of their ink
CODES = np.array([COVERED, 1, 2, 3, 4, 5, 6, 7, 8, FLAG, COVERED, COVERED, 0, COVERED], np.int8)


@dataclass(frozen=True, slots=True)
class Draft:
    """A reading that the rules have yet to check."""

    cells: NDArray[np.int8]
    doubtful: Mask
    suspect: Mask  # doubted for more than an unclear mark
    looks_open: Mask
    chances: Floats
    twins: NDArray[np.intp]  # marks with one number look alike; -1 where there is none
    painted: list[Mask]  # tiles whose colour may stand for a flag
    shows_mines: bool


def name_cells(sheet: Sheet) -> Draft:
    chances, twins = _compare_marks(sheet)
    best, sure = chances.argmax(axis=2), chances.max(axis=2) > SURE
    cells, plain = CODES[best], best == marks.PLAIN
    # An unclear digit is still at least a 1.
    numbers = np.where(sure, best, 1) * (chances[..., marks.DIGITS].sum(axis=2) > 0.6) * (cells > 0)
    flags = sure & (best == marks.FLAGGED)

    mined = np.isin(best, (marks.FLAGGED, marks.BOMB))
    vague = mined & ~sure  # on open ground, such a mark may well be a digit
    mined[vague] = nearest(sheet.grounds(vague), sheet.grounds(numbers > 0)) > SAME_FACE
    zeros, doubtful = find_zeros(sheet, plain, numbers, mined)
    cells[zeros], covered = 0, plain & ~zeros

    harmless = covered & (chances[..., marks.FLAGGED] < 0.15)  # a smudge on a covered cell
    doubtful |= (best == marks.JUNK) | (~sure & ~harmless)
    bombs = best == marks.BOMB
    doubtful |= bombs & (bombs.sum() <= 2)  # a lost game shows more
    misplaced = _on_covered_ground(sheet, cells > 0, covered, zeros)
    unclear = doubtful | (misplaced & (chances.max(axis=2) < _CERTAIN))
    looks_open = _looks_open(sheet, zeros | (numbers > 0), covered | flags, unclear)
    suspect = misplaced | false_flags(sheet, flags, np.where(sure, numbers, 8 * (numbers > 0)))
    # A game opens all round a zero, so this is more likely a number too faint to see.
    faint = zeros & (around((cells < 0) & ~doubtful & ~suspect) > 0)
    # A blot may hide anything, and a scribble can make a zero pass for covered.
    blotted = _odd_ones(sheet.middles(covered), covered) & (around(cells >= 0) > 0)
    faint |= _odd_ones(sheet.grounds(covered), covered) & (around(cells < 0) == 0)
    suspect |= faint | blotted
    lost = bool((bombs & ~doubtful).any())
    # A toolbar may show a flag or two, even where the board has none.
    painted = painted_tiles(sheet, covered & ~doubtful, numbers > 0) if flags.sum() <= 2 else []
    return Draft(
        cells, doubtful | suspect, suspect, looks_open | faint, chances, twins, painted, lost
    )


def _compare_marks(sheet: Sheet) -> tuple[Floats, NDArray[np.intp]]:
    """The chances of each mark in the light of the other cells, and the groups of twins."""
    marked = sheet.chances[..., marks.PLAIN] < SURE
    chances, twins = sheet.chances.copy(), np.full(marked.shape, -1)
    if marked.any():
        glyphs = sheet.glyphs(marked)
        twins[marked] = group(glyphs, _TWIN * float(np.median(np.linalg.norm(glyphs, axis=1))))
        chances[marked] = _pooled(chances[marked], glyphs, twins[marked])
    return unmask_flags(sheet, _without_ghosts(sheet, chances)), twins


def _without_ghosts(sheet: Sheet, chances: Floats) -> Floats:
    """Favour no mark where an unclear cell is far more like the plain ones than any other."""
    sure, plain = chances.max(axis=2) > SURE, chances[..., marks.PLAIN] > SURE
    to_plain, to_marked = (
        nearest(sheet.glyphs(~sure), sheet.glyphs(known)) for known in (plain, sure & ~plain)
    )
    chances[~sure, marks.PLAIN] *= np.where(to_plain < 0.5 * to_marked, 6, 1)
    # With nothing in its middle, what was seen is the edge of a tile.
    middles = np.abs(sheet.thumbs[:, :, 2:-2, 2:-2] - sheet.faces[:, :, None, None])
    chances[~sure & (middles.max(axis=(2, 3, 4)) < SAME_FACE), marks.PLAIN] *= 100
    return np.asarray(chances / chances.sum(axis=2, keepdims=True))


def _odd_ones(looks: Floats, cells: Mask) -> Mask:
    """Those of the cells that look like none of the others, where most look alike."""
    groups, odd = group(looks, 2 * SAME_FACE), np.zeros_like(cells)
    alone = np.bincount(groups)[groups] == 1
    odd[cells] = alone & (2 * alone.sum() < alone.size)
    return odd


def _looks_open(sheet: Sheet, opened: Mask, covered: Mask, doubtful: Mask) -> Mask:
    grounds, found = sheet.grounds(doubtful), opened.copy()
    to_open, to_covered = (
        nearest(grounds, sheet.grounds(known & ~doubtful)) for known in (opened, covered)
    )
    found[doubtful] = to_open < to_covered
    return found


def _pooled(chances: Floats, glyphs: Floats, twins: NDArray[np.intp]) -> Floats:
    """The chances, once each unclear mark has been compared with its twins and the clear ones."""
    best, sure = chances.argmax(axis=1), chances.max(axis=1) > SURE
    pooled = chances.copy()
    for number in np.unique(twins):
        alike = twins == number
        shared = chances[alike].mean(axis=0)
        pooled[alike & ~sure] = shared
        # A name that its twins do not share needs more than the usual confidence.
        dissent = alike & sure & (shared[best] < 0.25) & (chances.max(axis=1) < _CERTAIN)
        pooled[dissent] = 0.6 * chances[dissent] + 0.4 * shared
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
