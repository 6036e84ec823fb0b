"""A first reading of the board's cells, with its doubts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sapper.formats.picture import marks
from sapper.formats.picture.context import BOMB, INSIDE
from sapper.formats.picture.locating import Place
from sapper.formats.picture.marks import Floats, Mask
from sapper.formats.picture.sheet import around
from sapper.position import COVERED, FLAG

CODES = np.array([*range(9), COVERED, FLAG, COVERED], np.int8)  # of each content

_SURE = 0.95
_PLAIN_TO_SEE = 0.99
_HIDDEN = 0.3
_ON_THE_BOARD = 0.6
_TWIN = 0.25  # two marks are twins if they differ by less than this part of their ink
_MOST_GROUPS = 120


@dataclass(frozen=True, slots=True)
class Draft:
    """A reading that the rules have yet to check."""

    cells: NDArray[np.int8]
    doubtful: Mask
    suspect: Mask  # doubted for more than an unclear mark
    chances: Floats  # of each content
    twins: NDArray[np.intp]  # marks with one number look alike; -1 where there is none
    shows_mines: bool


def name_cells(place: Place) -> Draft:
    opinion, area = place.opinion, place.area
    chances = opinion.contents[area]
    best = chances.argmax(axis=2)
    cells = CODES[best]
    unclear = (chances * (cells[..., None] == CODES)).sum(axis=2) < _SURE
    suspect = (opinion.hidden[area] > _HIDDEN) | (opinion.places[area][..., INSIDE] < _ON_THE_BOARD)
    # A game opens all round a zero, so this is more likely a number too faint to see.
    suspect |= (cells == 0) & (around((cells == COVERED) & ~unclear & ~suspect) > 0)
    suspect |= _overruled(place.sheet.chances[area], cells)
    lost = bool(((best == BOMB) & ~unclear & ~suspect).any())
    marked = place.sheet.chances[area][..., marks.PLAIN] < 0.9
    twins = np.full(cells.shape, -1)
    if marked.any():
        twins[marked] = _twins(place.sheet.glyphs()[area][marked], cells[marked])
    return Draft(cells, unclear | suspect, suspect, chances, twins, lost)


def _overruled(seen: Floats, cells: NDArray[np.int8]) -> Mask:
    """Plain digits read as other numbers, unless their skin gets that digit mistaken as a rule."""
    digits = seen.argmax(axis=2)
    plain = seen[..., marks.DIGITS].max(axis=2) > _PLAIN_TO_SEE
    changed = plain & (cells >= 0) & (cells != digits)
    believed, doubted = (
        np.bincount(digits[m], minlength=seen.shape[2]) for m in (plain & ~changed, changed)
    )
    return np.asarray(changed & ((doubted == 1) | (believed > doubted))[digits])


def _twins(glyphs: Floats, names: NDArray[np.int8]) -> NDArray[np.intp]:
    """Number the marks so that those with one number have one name, and look like its first."""
    tolerance = _TWIN * np.median(np.linalg.norm(glyphs, axis=1))
    groups, gaps = np.full(len(glyphs), -1), np.full(len(glyphs), np.inf)
    for number in range(_MOST_GROUPS):
        if not (strays := np.flatnonzero(gaps > tolerance)).size:
            break
        gap = np.linalg.norm(glyphs - glyphs[strays[0]], axis=1)
        gap[names != names[strays[0]]] = np.inf
        groups[gap < gaps] = number
        gaps = np.minimum(gaps, gap)
    return groups
