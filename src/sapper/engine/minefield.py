"""The hidden truth of a game: dealing the mines, and opening cells. Solvers never see it."""

import numpy as np

from sapper.engine.chance import DICE, below, reseed
from sapper.engine.codes import COVERED
from sapper.engine.grid import CELLS, extent, index_of, sum_around
from sapper.engine.jit import entry, kernel
from sapper.engine.lanes import LANES, store
from sapper.engine.records import Record, Word, structure

MINEFIELD = structure(
    dice=DICE,
    mined=(np.int8, CELLS),  # 1 on a mine, laid out like the grid
    numbers=(np.int8, CELLS),  # the mines around each cell
    pending=(np.int32, CELLS),  # the flood's stack
)


@entry
def number_cells(field: Record, grid: Record) -> None:
    """Work out every cell's number from the mines."""
    for index in range(grid.first, grid.end, LANES):
        store(field.numbers, index, sum_around(field.mined, index, grid.stride))


@kernel
def scatter(field: Record, grid: Record, row: int, col: int, reach: int) -> None:
    """Lay the mines uniformly over the cells more than `reach` away from (row, col)."""
    for index in range(0, extent(grid), LANES):
        store(field.mined, index, 0)
    left = grid.mine_count
    while left:
        r, c = below(field.dice, grid.height), below(field.dice, grid.width)
        index = index_of(grid, r, c)
        free = (max(abs(r - row), abs(c - col)) > reach) & (field.mined[index] == 0)
        field.mined[index] |= free
        left -= free
    number_cells(field, grid)


@entry
def deal(field: Record, grid: Record, row: int, col: int, reach: int, seed: Word) -> None:
    """Lay the board that this seed and this first click stand for."""
    reseed(field.dice, seed)
    scatter(field, grid, row, col, reach)


@entry
def flood(field: Record, grid: Record, row: int, col: int) -> int:
    """Open a safe covered cell, and spread from every zero. Flagged cells stay covered.

    Returns how many cells opened; their indices are the first entries of `field.pending`.
    """
    start = index_of(grid, row, col)
    grid.cells[start] = field.numbers[start]
    field.pending[0] = start
    done, opened = 0, 1
    while done < opened:
        index = field.pending[done]
        done += 1
        if field.numbers[index] == 0:
            for k in range(8):
                near = index + grid.around[k]
                if grid.cells[near] == COVERED:
                    grid.cells[near] = field.numbers[near]
                    field.pending[opened] = near
                    opened += 1
    return opened
