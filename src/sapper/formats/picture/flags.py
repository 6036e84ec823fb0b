"""Flags vary more than digits do, so some pass for other marks, and other marks for them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sapper.formats.picture import marks
from sapper.formats.picture.looks import SAME_FACE, Sheet, around, group, nearest
from sapper.formats.picture.marks import Floats, Mask

_OTHER_MARK = 0.6  # two marks that differ by this part of their ink are not one
_OTHER_GROUND = 6.0
_A_FLAG = np.eye(marks.JUNK + 1, dtype=np.float32)[marks.FLAGGED]


def unmask_flags(sheet: Sheet, chances: Floats) -> Floats:
    """The chances, raised for a flag where lookalikes stand just where mines can be.

    A flag on its pole can look like a 1, a 4 or a 7, and some skins flag a cell with a mine.
    """
    best, chances = chances.argmax(axis=2), chances.copy()
    digits, flags = (best >= 1) & (best <= 8), best == marks.FLAGGED
    for mark in np.unique(best[digits | (best == marks.BOMB)]).tolist():
        others = digits & (best != mark)
        for cells in _kinds(sheet, best == mark):
            lonely = around(digits & ~cells)[cells] == 0
            too_many = (around(cells | flags) > best)[others]
            if not others.any() or lonely.mean() > 0.1 or too_many.any():
                continue
            has_flags = flags.sum() > max(cells.sum() / 4, mark != marks.BOMB)
            if has_flags and (mark == marks.BOMB or not _alike(sheet, cells, flags)):
                continue  # a skin has one flag, and a lost game has mines beside it
            true_ones = (best == mark) & ~cells
            true_ones[true_ones.copy()] = (
                nearest(sheet.grounds(true_ones), sheet.grounds(others))
                < _apart(sheet, cells, others) / 2
            )
            if _off_open_ground(sheet, cells, others, best) and not _alike(sheet, cells, true_ones):
                # Short of certainty, so that the rules choose.
                weight = 0.95 if cells.sum() >= 4 and mark == marks.BOMB else 0.7
                chances[cells] += weight * (_A_FLAG - chances[cells])
    return chances


def _kinds(sheet: Sheet, named: Mask) -> Iterator[Mask]:
    """The different looks among cells that were given one name, if more than one cell has them."""
    glyphs, kinds = sheet.glyphs(named), np.full(named.shape, -1)
    ink = float(np.linalg.norm(glyphs, axis=1).max())
    kinds[named] = group(np.hstack([glyphs, 1.5 * sheet.grounds(named)]), _OTHER_MARK * ink + 10)
    return (kinds == kind for kind in np.flatnonzero(np.bincount(kinds[named]) > 1))


def _alike(sheet: Sheet, cells: Mask, others: Mask) -> bool:
    glyphs = sheet.glyphs(cells)
    gaps = nearest(glyphs, sheet.glyphs(others)) / np.linalg.norm(glyphs, axis=1)
    return bool(np.median(gaps) < _OTHER_MARK / 2)


def _apart(sheet: Sheet, cells: Mask, others: Mask) -> float:
    return float(np.median(nearest(sheet.grounds(cells), sheet.grounds(others))))


def _off_open_ground(sheet: Sheet, cells: Mask, digits: Mask, best: NDArray[np.intp]) -> bool:
    """Whether the cells' ground is that of covered cells, or at least not that of the digits."""
    apart, covered = _apart(sheet, cells, digits), best == marks.PLAIN
    covered[covered.copy()] = nearest(sheet.grounds(covered), sheet.grounds(digits)) > 0.7 * apart
    if apart > max(_OTHER_GROUND, 2 * _apart(sheet, cells, covered)):
        return True
    # Some skins tint each number, so see how far apart the grounds of true numbers are.
    usual = best == np.bincount(best[digits]).argmax()
    tints = _apart(sheet, digits & ~usual, usual) if (digits & ~usual).any() else _OTHER_GROUND
    return apart > _OTHER_GROUND + 2.5 * tints


def painted_tiles(sheet: Sheet, covered: Mask, digits: Mask) -> list[Mask]:
    """Covered cells of a look found only beside numbers: some skins flag a tile by painting it.

    They must border on covered cells of quite another look, which no sheen across a board does.
    """
    looks = np.full(covered.shape, -1)
    looks[covered] = group(sheet.middles(covered), 1.5 * SAME_FACE)
    beside_digit, found = around(digits) > 0, []
    for look in np.flatnonzero(np.bincount(looks[covered]) >= 3):
        cells = looks == look
        gaps = nearest(sheet.middles(covered & ~cells & (around(cells) > 0)), sheet.middles(cells))
        distinct = gaps.size > 1 and np.quantile(gaps, 0.2) > 2 * SAME_FACE
        if distinct and beside_digit[cells].mean() > 0.9:
            found.append(cells)
    return found


def false_flags(sheet: Sheet, flags: Mask, numbers: NDArray[np.intp]) -> Mask:
    """The few supposed flags that look nothing like the others, or all if they make no sense."""
    found = np.zeros_like(flags)
    if flags.sum() < 4:
        return found
    # A player misplaces a flag or two, and seldom puts one where no number speaks of it.
    digits = numbers > 0
    overflagged = digits & (around(flags) > numbers)
    lonely = flags & (around(digits, beyond=1) == 0)
    if overflagged.sum() > 3 + digits.sum() / 4 or lonely.sum() > 2 + flags.sum() / 4:
        return flags
    glyphs = sheet.glyphs(flags)
    usual = np.median(glyphs, axis=0)
    odd = np.linalg.norm(glyphs - usual, axis=1) > 1.5 * _OTHER_MARK * np.linalg.norm(usual)
    found[flags] = odd if odd.sum() <= 3 else False
    return found
