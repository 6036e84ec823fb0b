"""Drawing one layout from all that fit a position."""

import operator

import numpy as np
from numpy.typing import NDArray

from sapper.analysis.counting import count
from sapper.analysis.odds import beyond_cuts, total_or_density
from sapper.engine.grid import as_rows
from sapper.engine.minefield import MINEFIELD
from sapper.engine.records import allocate
from sapper.engine.sampling import draw_seeded_layout
from sapper.errors import ImpossiblePositionError, SapperError
from sapper.position import MINE, Cell, Position


def find_layout(position: Position, mine: Cell | None = None, seed: int = 0) -> NDArray[np.bool_]:
    """A layout drawn uniformly from those that fit the position and have a mine on `mine`.

    Raises `ImpossiblePositionError` if there is none.
    """
    if mine is not None:
        mine, marked = position.check(mine), position.cells.copy()
        if not position.covered[mine] and marked[mine] != MINE:
            raise ImpossiblePositionError(f"{position.name(mine)} is open, so it holds no mine.")
        marked[mine] = MINE
        position = position.replace(cells=marked)
    cells, board = beyond_cuts(position)
    total, density = total_or_density(position, None)
    counter = count(cells, total, density or 0.0, np.empty(cells.shape))
    if counter is None:
        raise SapperError("This position is too wide to draw a layout from.")
    field = allocate(MINEFIELD)
    draw_seeded_layout(counter, field, np.uint64(operator.index(seed) % 2**64))
    return as_rows(counter["grid"], field["mined"])[board].astype(np.bool_)
