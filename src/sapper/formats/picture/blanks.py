"""Tell covered cells from zeros. Neither has a mark, and every skin draws them differently.

Cells that look alike share one answer. A zero looks like the ground under the digits, never
touches a covered cell, and cannot leave a number short of places for its mines.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sapper.formats.picture.looks import SAME_FACE, Sheet, around, group, nearest
from sapper.formats.picture.marks import Floats, Mask

Numbers: TypeAlias = NDArray[np.intp]  # 0 where there is no digit

_ALIKE = 7.0
_TINT = 5.0  # the least change of colour from one number's cell to another's
_SHORT_OF_A_MINE = 3.0  # costs, beside 1 for a zero that touches a covered cell
_SURE = 0.6


def find_zeros(sheet: Sheet, plain: Mask, numbers: Numbers, flags: Mask) -> tuple[Mask, Mask]:
    """The plain cells that are zeros, and those about which there is doubt."""
    digits = numbers > 0
    zeros, doubtful = np.zeros_like(plain), np.zeros_like(plain)
    if not digits.any() or not plain.any():
        return zeros, doubtful
    groups = np.full(plain.shape, -1)
    groups[plain] = group(sheet.grounds(plain), _ALIKE)
    members = [groups == number for number in np.unique(groups[plain])]
    spare = around(~digits, beyond=1) - numbers  # a side may be cut
    leaning = _leaning(sheet, plain, numbers, flags, spare, members)

    def cost(zeros: Mask) -> float:
        near = around(zeros)
        short = np.maximum(near - spare, 0)[digits].sum()
        touching = near[(plain & ~zeros) | flags].sum()
        return float(_SHORT_OF_A_MINE * short + 0.5 * touching - leaning[zeros].sum())

    for cells in members:
        zeros |= cells & (leaning[cells].mean() > 0.2)
    # Noise splits one look into several groups, so also switch whole colours, or everything.
    groups[plain] = group(sheet.faces[plain], 3 * SAME_FACE)
    colours = [groups == number for number in np.unique(groups[plain])]
    while True:
        rivals = [zeros ^ cells for cells in (*members, plain)]
        rivals += [rival for cells in colours for rival in (zeros | cells, zeros & ~cells)]
        margins = np.array([cost(rival) for rival in rivals]) - cost(zeros)
        if margins.min() > -1e-3:
            break
        zeros = rivals[margins.argmin()]
    for index in np.flatnonzero(margins < _SURE):
        doubtful |= rivals[index] ^ zeros
    covered = plain & ~zeros
    if covered.any() and np.median(nearest(sheet.grounds(covered), sheet.grounds(digits))) < 2:
        doubtful |= covered  # nothing sets them apart from open cells, as in a sudoku
    return zeros, doubtful | (zeros & (leaning < -0.5))


def _leaning(
    sheet: Sheet, plain: Mask, numbers: Numbers, flags: Mask, spare: Floats, members: list[Mask]
) -> Floats:
    """How much each plain cell seems a zero: above 0 for yes, and below for no."""
    digits = numbers > 0
    grounds, beside_digit = sheet.grounds(plain), around(digits) > 0
    to_open, leaning = (np.zeros(plain.shape, np.float32) for _ in range(2))
    to_open[plain] = nearest(grounds, sheet.grounds(digits))

    # Cells beside a flag, or beside a number that needs them all, show what covered looks like.
    forced = plain & ((around(flags) > 0) | (around(digits & (spare <= 0)) > 0))
    covered = np.zeros_like(plain)
    for cells in members:
        often = (cells & forced).sum() > 0.12 * (cells & (beside_digit | forced)).sum()
        if often and to_open[cells].mean() > 0.5 * np.quantile(to_open[forced], 0.8):
            covered |= cells
    covered = _without_stray_zeros(sheet, covered, to_open)
    known = sheet.grounds(covered | flags)
    to_covered = np.minimum(nearest(grounds, known), 255 if covered.any() else 25)
    leaning[plain] = 2 * (to_covered - to_open[plain]) / (to_covered + to_open[plain] + 2)

    # Some skins tint each number's cell. There a zero looks like neither, but hugs the numbers.
    touching = covered | (around(covered | flags) > 0)
    for cells in members if leaning.max() < 0.8 and _is_tinted(sheet, numbers) else []:
        if (cells & beside_digit).sum() >= 3 and touching[cells].mean() < 0.02:
            leaning[cells] = np.maximum(leaning[cells], 0.3)
    return leaning


def _without_stray_zeros(sheet: Sheet, covered: Mask, to_open: Floats) -> Mask:
    """One misread mark can force some zeros. They still keep clear of the true covered cells."""
    looks = np.full(covered.shape, -1)
    looks[covered] = group(sheet.grounds(covered), 2 * _ALIKE)
    for look in np.flatnonzero(np.bincount(looks[covered]) >= 3):
        cells, others = looks == look, covered & (looks != look)
        apart = others.any() and (around(others)[cells] > 0).mean() < 0.05
        if apart and to_open[cells].mean() < 0.8 * to_open[others].mean():
            covered = others
    return covered


def _is_tinted(sheet: Sheet, numbers: Numbers) -> bool:
    least = numbers[numbers > 0].min()
    gaps = nearest(sheet.faces[numbers > least], sheet.faces[numbers == least])
    return bool(gaps.size and np.median(gaps) > _TINT)
