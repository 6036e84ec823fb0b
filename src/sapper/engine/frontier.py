"""The frontier: the unsettled clues, and the groups of cells that they see.

A *group* is the covered cells that touch the same clues. A *component* is a set of groups that
clues link. The *interior* is the covered cells that touch no clue.
"""

import numpy as np

from sapper.engine.codes import COVERED, MINE
from sapper.engine.grid import CELLS
from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, bits, count_bits, load, lowest_bit, splat, store
from sapper.engine.records import Record, structure

CLUE = structure(
    need=np.int8,
    room=np.int8,  # its cells that the sweep has yet to reach
    slot=np.int8,  # where the sweep keeps its count, or UNMET
    group_count=np.int8,
    groups=(np.int32, 8),
)
GROUP = structure(
    size=np.int8,
    clue_count=np.int8,
    shape=np.int32,  # where its clues lie from the first one
    step=np.int32,  # its place in the sweep, or UNMET
    clues=(np.int32, 8),
)
FRONTIER = structure(
    clue_count=np.int64,
    group_count=np.int64,
    cell_count=np.int64,
    interior=np.int64,
    known_mines=np.int64,
    touching=(np.int8, CELLS),  # a bit for each neighbour that is an unsettled clue
    member=(np.int32, CELLS),  # from an index to its clue or its group
    cells=(np.int32, CELLS),  # the indexes of the groups' cells, in reading order
    clues=(CLUE, CELLS),
    groups=(GROUP, CELLS),
)
UNMET = -1


def _shape(touching: int) -> int:
    """Neighbours as bits of a plane five wide, counted from the first of them.

    Two cells touch the same clues when their first clues and their shapes are the same.
    """
    places = (0, 1, 2, 5, 7, 10, 11, 12)
    plane = sum(1 << place for k, place in enumerate(places) if touching >> k & 1)
    return plane // (plane & -plane) if plane else 0


_SHAPES = np.array([_shape(touching) for touching in range(256)], np.int32)


@kernel
def _add_clue(frontier: Record, rules: Record, index: int) -> None:
    clue = frontier.clues[frontier.clue_count]
    clue.need, clue.room = rules.need[index], rules.room[index]
    clue.slot, clue.group_count = UNMET, 0
    frontier.member[index] = frontier.clue_count
    frontier.clue_count += 1


@kernel
def _scan(frontier: Record, rules: Record, grid: Record) -> None:
    """List the clues and the cells that touch them, and count the other cells."""
    frontier.clue_count = 0
    listed, interior, mines = 0, 0, 0
    for index in range(grid.first, grid.end, LANES):
        cells, touching = load(grid.cells, index), splat(0)
        for k in range(8):
            touching = touching | ((load(rules.room, index + grid.around[k]) > 0) & (1 << k))
        store(frontier.touching, index, touching)
        mines += count_bits(bits(cells == MINE))
        covered, touched = bits(cells == COVERED), bits(touching != 0)
        interior += count_bits(covered & ~touched)
        found = covered & touched
        while found:
            frontier.cells[listed] = index + lowest_bit(found)
            listed += 1
            found &= found - 1
        found = bits(load(rules.room, index) > 0)
        while found:
            _add_clue(frontier, rules, index + lowest_bit(found))
            found &= found - 1
    frontier.cell_count, frontier.interior, frontier.known_mines = listed, interior, mines


@kernel
def _join_group(frontier: Record, grid: Record, index: int) -> int:
    """Put a cell in the group with its clues, which is made if it is new."""
    touching = frontier.touching[index] & 255
    shape = _SHAPES[touching]
    first_clue = frontier.member[index + grid.around[lowest_bit(touching)]]
    clue = frontier.clues[first_clue]
    for k in range(clue.group_count):
        group = frontier.groups[clue.groups[k]]
        if (group.shape == shape) & (group.clues[0] == first_clue):
            group.size += 1
            return int(clue.groups[k])
    number: int = frontier.group_count
    frontier.group_count += 1
    group = frontier.groups[number]
    group.size, group.shape, group.step, group.clue_count = 1, shape, UNMET, count_bits(touching)
    for k in range(group.clue_count):
        group.clues[k] = frontier.member[index + grid.around[lowest_bit(touching)]]
        clue = frontier.clues[group.clues[k]]
        clue.groups[clue.group_count] = number
        clue.group_count += 1
        touching &= touching - 1
    return number


@kernel
def find_frontier(frontier: Record, rules: Record, grid: Record) -> None:
    """Build the frontier of a grid that the single-clue rules have settled."""
    _scan(frontier, rules, grid)
    frontier.group_count = 0
    for k in range(frontier.cell_count):
        index = frontier.cells[k]
        frontier.member[index] = _join_group(frontier, grid, index)
