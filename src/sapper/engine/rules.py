"""The single-clue rules, for 32 cells at a time.

A clue that needs no more mines makes its covered neighbours safe. One that needs them all makes
them mines.
"""

import numpy as np

from sapper.engine.codes import COVERED, MINE, SAFE
from sapper.engine.grid import CELLS, extent, sum_around
from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, Lanes, bits, count_bits, load, lowest_bit, select, store
from sapper.engine.records import Record, structure

RULES = structure(
    broken=np.bool_,  # some clue has too many mines, or too little room
    tally=(np.int8, CELLS),  # 1 if covered and 16 if a mine, so that one sum counts both
    need=(np.int8, CELLS),  # the mines that a clue still needs
    room=(np.int8, CELLS),  # a clue's covered neighbours; 0 on any other cell
    verdict=(np.int8, CELLS),  # 1 if a clue's covered neighbours are safe, 16 if mines
)


@kernel
def _tally_of(cells: Lanes) -> Lanes:
    return ((cells == COVERED) & 1) | ((cells == MINE) & 16)


@kernel
def read_grid(rules: Record, grid: Record) -> None:
    """Start on this grid. Call it again after changing cells by other means than the rules."""
    rules.broken = False
    for index in range(0, extent(grid), LANES):
        store(rules.tally, index, _tally_of(load(grid.cells, index)))
        store(rules.verdict, index, 0)
        store(rules.room, index, 0)


@kernel
def _near(grid: Record, start: int, stop: int) -> tuple[int, int]:
    """The range of the cells that touch a range."""
    return max(start - grid.stride - 1, grid.first), min(stop + grid.stride + 1, grid.end)


@kernel
def _widen(start: int, stop: int, index: int, found: int) -> tuple[int, int]:
    if found == 0:
        return start, stop
    return min(start, index + lowest_bit(found)), index + LANES


@kernel
def _judge_range(rules: Record, grid: Record, start: int, stop: int) -> tuple[int, int]:
    """Refresh the clues of a range. Returns a range that holds all with a verdict."""
    first, end, broken = grid.end, 0, 0
    for index in range(start, stop, LANES):
        cells, around = load(grid.cells, index), sum_around(rules.tally, index, grid.stride)
        is_clue = cells > -1
        need, room = cells - (around >> 4), around & 15 & is_clue
        verdict = (((need == 0) & 1) | ((need == room) & 16)) & (room > 0)
        store(rules.need, index, need)
        store(rules.room, index, room)
        store(rules.verdict, index, verdict)
        broken |= bits(is_clue & ((need < 0) | (need > room)))
        first, end = _widen(first, end, index, bits(verdict != 0))
    rules.broken |= broken != 0
    return first, end


@kernel
def _mark_cells(rules: Record, grid: Record, start: int, stop: int) -> tuple[int, int]:
    """Mark the cells of a range that a verdict reaches. Returns a range that holds them."""
    first, end = grid.end, 0
    for index in range(start, stop, LANES):
        cells, verdicts = load(grid.cells, index), sum_around(rules.verdict, index, grid.stride)
        marked = (cells == COVERED) & (verdicts != 0)
        cells = select(marked, select((verdicts & 15) != 0, SAFE, MINE), cells)
        store(grid.cells, index, cells)
        store(rules.tally, index, _tally_of(cells))
        first, end = _widen(first, end, index, bits(marked))
    return first, end


@kernel
def apply_rules(rules: Record, grid: Record, start: int, stop: int) -> tuple[int, int]:
    """One round, after cells changed in a range. Returns a range, maybe empty, of new marks."""
    start, stop = _near(grid, start, stop)
    start, stop = _judge_range(rules, grid, start, stop)
    if start >= stop:
        return start, stop
    start, stop = _near(grid, start, stop)
    return _mark_cells(rules, grid, start, stop)


@kernel
def settle(rules: Record, grid: Record) -> None:
    """Mark everything that the single-clue rules prove as `SAFE` or `MINE`."""
    read_grid(rules, grid)
    start, stop = grid.first, grid.end
    while start < stop:
        start, stop = apply_rules(rules, grid, start, stop)


@kernel
def judge_clues(rules: Record, grid: Record) -> None:
    """Bring every clue's `need` and `room` up to date, and mark nothing."""
    read_grid(rules, grid)
    _judge_range(rules, grid, grid.first, grid.end)


@kernel
def count_cells(grid: Record, code: int) -> int:
    found = 0
    for index in range(grid.first, grid.end, LANES):
        found += count_bits(bits(load(grid.cells, index) == code))
    return found
