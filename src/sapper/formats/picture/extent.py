"""Which cells of a sheet are the board, and on which sides it is cut."""

from typing import TypeAlias

import numpy as np

from sapper.formats.picture.context import INSIDE, OUTSIDE, Opinion
from sapper.formats.picture.marks import Floats
from sapper.formats.picture.sheet import Sheet
from sapper.position import Side

Area: TypeAlias = tuple[slice, slice]  # rows and columns

_WALL = 0.85  # how sure it must be that the board ends
_LEAST_MARGIN = 0.1  # of a cell: less than this shows nothing


def find_board(opinion: Opinion) -> Area:
    """The likeliest rectangle, which never includes the sheet's outermost cells."""
    inside = np.clip(opinion.places[1:-1, 1:-1, INSIDE], 0.02, 0.98)
    rows, cols = _richest(np.log(inside / (1 - inside)))
    return slice(rows.start + 1, rows.stop + 1), slice(cols.start + 1, cols.stop + 1)


def cut_sides(sheet: Sheet, opinion: Opinion, area: Area) -> set[Side]:
    """The sides where the picture shows no end to the board."""
    (rows, cols), outside = area, opinion.places[..., OUTSIDE]
    strips = {
        Side.TOP: (outside[rows.start - 1, cols], sheet.rows_shown[rows.start - 1]),
        Side.RIGHT: (outside[rows, cols.stop], sheet.cols_shown[cols.stop]),
        Side.BOTTOM: (outside[rows.stop, cols], sheet.rows_shown[rows.stop]),
        Side.LEFT: (outside[rows, cols.start - 1], sheet.cols_shown[cols.start - 1]),
    }
    return {
        side
        for side, (chances, shown) in strips.items()
        if chances.mean() < _WALL or shown.mean() < _LEAST_MARGIN
    }


def _richest(evidence: Floats) -> Area:
    """The rectangle with the greatest sum."""
    sums = np.pad(evidence.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    most, area = -np.inf, (slice(0, 1), slice(0, 1))
    for top in range(len(evidence)):
        bands = sums[top + 1 :] - sums[top]
        gains = bands[:, 1:] - np.minimum.accumulate(bands, axis=1)[:, :-1]
        depth, right = map(int, np.unravel_index(gains.argmax(), gains.shape))
        if gains[depth, right] > most:
            left = int(bands[depth, : right + 1].argmin())
            most, area = gains[depth, right], (slice(top, top + depth + 1), slice(left, right + 1))
    return area
