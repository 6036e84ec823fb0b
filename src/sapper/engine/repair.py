"""Repair: change a layout as little as possible, at the place where logic is stuck.

A change adds or removes one mine on the spot, and the next one undoes the difference. Moving
mines to cells that play has not reached would sweep them into the far corners.
"""

from sapper.engine.chance import below
from sapper.engine.codes import COVERED, MINE, SAFE
from sapper.engine.grid import index_of, sum_around
from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, bits, load, lowest_bit
from sapper.engine.records import Record

# On a long frontier, several places are repaired at once: each stop costs a look at every cell.
_CLUES_FOR_A_CHANGE = 48
_CLUES_TRIED = 8
# How far the total may stray before the next change must bring it back. With no slack, two
# repairs can undo each other for ever.
_SLACK = 3


@kernel
def _flip(field: Record, grid: Record, index: int) -> None:
    """Add or remove a mine, and correct the numbers around it, open or not."""
    change = 1 - 2 * field.mined[index]
    field.mined[index] += change
    grid.mine_count += change
    for k in range(8):
        near = index + grid.around[k]
        field.numbers[near] += change
        if grid.cells[near] >= 0:
            grid.cells[near] += change


@kernel
def _note(field: Record, listed: int, index: int, found: int) -> int:
    while found:
        field.pending[listed] = index + lowest_bit(found)
        listed += 1
        found &= found - 1
    return listed


@kernel
def _tip_a_clue(field: Record, rules: Record, grid: Record, clues: int, mined: int) -> None:
    """Settle a listed clue by flipping its cells that are `mined` (1 or 0), as few as can be."""
    best, fewest = 0, 9
    for _ in range(_CLUES_TRIED):
        clue = field.pending[below(field.dice, clues)]
        left = rules.need[clue] if mined else rules.room[clue] - rules.need[clue]
        if left < fewest:
            best, fewest = clue, left
    for k in range(8):
        near = best + grid.around[k]
        if (grid.cells[near] == COVERED) & (field.mined[near] == mined):
            _flip(field, grid, near)


@kernel
def _breach_wall(field: Record, rules: Record, grid: Record) -> None:
    """Remove one of the proved mines that hide the remaining cells from every clue."""
    listed = 0
    for index in range(grid.first, grid.end, LANES):
        beside_covered = (sum_around(rules.tally, index, grid.stride) & 15) > 0
        wall = beside_covered & (load(grid.cells, index) == MINE)
        listed = _note(field, listed, index, bits(wall))
    index = field.pending[below(field.dice, listed)]
    _flip(field, grid, index)
    grid.cells[index] = SAFE


@kernel
def unstick(field: Record, rules: Record, grid: Record, mines: int) -> None:
    """Change a stuck layout, leaning towards a total of `mines`. The rules must be settled."""
    clues = 0
    for index in range(grid.first, grid.end, LANES):
        clues = _note(field, clues, index, bits(load(rules.room, index) > 0))
    if clues == 0:
        _breach_wall(field, rules, grid)
        return
    for _ in range(1 + clues // _CLUES_FOR_A_CHANGE):
        remove = grid.mine_count - mines + _SLACK > below(field.dice, 2 * _SLACK)
        _tip_a_clue(field, rules, grid, clues, int(remove))


@kernel
def restore_total(field: Record, grid: Record, row: int, col: int, mines: int) -> None:
    """Add or remove mines at random, away from the start cell, until there are `mines`."""
    while grid.mine_count != mines:
        r, c = below(field.dice, grid.height), below(field.dice, grid.width)
        index = index_of(grid, r, c)
        if (max(abs(r - row), abs(c - col)) > 1) & (
            field.mined[index] == (grid.mine_count > mines)
        ):
            _flip(field, grid, index)
