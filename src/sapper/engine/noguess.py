"""Finding layouts that logic alone clears, and how hard the logic has to be."""

import numpy as np
from numpy.typing import NDArray

from sapper.engine.chance import reseed
from sapper.engine.codes import COVERED, SAFE
from sapper.engine.counter import use_clues, use_total
from sapper.engine.grid import cover, extent, fill, index_of
from sapper.engine.jit import entry, kernel
from sapper.engine.lanes import LANES, bits, load
from sapper.engine.logic import mark_certain, play_single_clues
from sapper.engine.minefield import number_cells, scatter
from sapper.engine.pairs import mark_pairs
from sapper.engine.records import Record, structure
from sapper.engine.repair import restore_total, unstick
from sapper.engine.sweep import COUNTED
from sapper.engine.traps import has_trap

ONE_CLUE, TWO_CLUES, ALL_CLUES, THE_TOTAL, GUESS = range(5)  # what a step takes
PLAY = 0  # only the layout given
DEAL = 1  # fresh layouts until one is acceptable, which is therefore uniform
REPAIR = 2  # one layout, changed wherever logic sticks

SEARCH = structure(
    method=np.int64,
    seed=np.uint64,
    mines=np.int64,
    row=np.int64,  # the start cell
    col=np.int64,
    easiest=np.int64,  # a layout is accepted if its hardest step lies between these
    hardest=np.int64,
    work=np.int64,  # left to spend, in looks at one cell
)

# What each job costs in looks at every cell, or near enough to keep a budget.
_DEAL_WORK, _STOP_WORK, _COUNT_WORK = 1, 2, 3
_STATE_WORK = 10  # in looks at one cell
_SMALL_BOARD = 100  # in cells: the overheads that do not shrink with the board


@kernel
def _spend(search: Record, grid: Record, looks: int) -> None:
    search.work -= looks * (grid.end + _SMALL_BOARD)


@kernel
def _is_won(field: Record, grid: Record) -> bool:
    for index in range(grid.first, grid.end, LANES):
        if bits((load(grid.cells, index) == COVERED) & (load(field.mined, index) == 0)):
            return False
    return True


@kernel
def _deduce(search: Record, counter: Record) -> int:
    """Mark cells by the easiest reasoning beyond one clue that gets anywhere, and name it."""
    if search.hardest >= TWO_CLUES and mark_pairs(counter.rules, counter.grid):
        return TWO_CLUES
    if search.hardest < ALL_CLUES:
        return GUESS
    outcome = use_clues(counter)
    _spend(search, counter.grid, _COUNT_WORK)
    search.work -= _STATE_WORK * counter.sweep.state_count
    if outcome != COUNTED:
        return GUESS
    if mark_certain(counter):
        return ALL_CLUES
    if search.hardest == THE_TOTAL and use_total(counter) == COUNTED and mark_certain(counter):
        return THE_TOTAL
    return GUESS


@kernel
def _play(search: Record, counter: Record, field: Record) -> int:
    """Play from the start cell, and return the hardest step. A repair counts as a guess."""
    grid, hardest, stuck = counter.grid, ONE_CLUE, False
    cover(grid, grid.width, grid.height, grid.mine_count)
    grid.cells[index_of(grid, search.row, search.col)] = SAFE
    while True:
        play_single_clues(counter, field)
        _spend(search, grid, _STOP_WORK)
        if _is_won(field, grid):
            return hardest
        if stuck:  # only now, since the failed count may have marked mines
            unstick(field, counter.rules, grid, search.mines)
            stuck = False
            continue
        step = _deduce(search, counter)
        hardest, stuck = max(hardest, step), step == GUESS
        if stuck and not (search.method == REPAIR and search.work > 0):
            return GUESS


@kernel
def _seek(search: Record, counter: Record, field: Record) -> int:
    """Play layouts until one is acceptable or the work runs out.

    A repair can undo an earlier deduction, so a layout is accepted only after a game that
    changed nothing. One that turns out too easy is dealt again.
    """
    grid, dealing = counter.grid, search.method != PLAY
    while True:
        if dealing:
            scatter(field, grid, search.row, search.col, 1)
            _spend(search, grid, _DEAL_WORK)
        trapped = search.method == DEAL and has_trap(field, grid)
        hardest = GUESS if trapped else _play(search, counter, field)
        if search.easiest <= hardest < GUESS:
            return hardest
        if search.work <= 0:
            return GUESS
        restore_total(field, grid, search.row, search.col, search.mines)
        dealing = search.method == DEAL or hardest < search.easiest


@entry
def attempt(search: Record, counter: Record, field: Record, layout: NDArray[np.bool_]) -> int:
    """Carry out a search, from and into `layout`. Returns its hardest step, or GUESS."""
    grid, (height, width) = counter.grid, layout.shape
    cover(grid, width, height, search.mines)
    reseed(field.dice, search.seed)
    fill(field.mined, 0, extent(grid), 0)
    for row in range(height):
        for col in range(width):
            field.mined[index_of(grid, row, col)] = layout[row, col]
    number_cells(field, grid)
    hardest = _seek(search, counter, field)
    for row in range(height):
        for col in range(width):
            layout[row, col] = field.mined[index_of(grid, row, col)]
    return hardest
