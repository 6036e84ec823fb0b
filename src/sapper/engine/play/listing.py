"""Listing every layout of an endgame, or of one component, as 64-bit masks."""

import numpy as np

from sapper.engine.codes import COVERED, SAFE
from sapper.engine.grid import CELLS
from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, bits, load, lowest_bit
from sapper.engine.records import Record, Span, pool, structure

MAX_CELLS = 63
NO_BIT = 63  # no layout has a mine there

PARTIAL = structure(mines=np.int64, state=np.int32, left=np.int32)
LISTING = structure(
    cell_count=np.int64,
    count=np.int64,
    limit=np.int64,  # the most layouts, whole or partial, to hold at once
    cells=(np.int64, 64),  # from a bit to its cell's index
    around=(np.int64, 64),  # each listed cell's listed neighbours
    first_bit=(np.int64, 64),  # by step, from the first one listed
    bit_of=(np.int8, CELLS),  # true only where `cells` agrees
    layouts=pool(PARTIAL, 2),
    grown=pool(PARTIAL, 2),
)


@kernel
def bit_of(listing: Record, index: int) -> int:
    """A cell's bit, or NO_BIT if it is not listed."""
    bit: int = listing.bit_of[index]
    return bit if (bit < listing.cell_count) & (listing.cells[bit] == index) else NO_BIT


@kernel
def listed_around(listing: Record, grid: Record, index: int) -> int:
    mask = 0
    for k in range(8):
        mask |= 1 << bit_of(listing, index + grid.around[k])
    return mask & ~(1 << NO_BIT)


@kernel
def _name_cell(listing: Record, index: int, bit: int) -> None:
    listing.cells[bit], listing.bit_of[index] = index, bit


@kernel
def _name_groups(listing: Record, counter: Record, first_step: int, end_step: int) -> bool:
    """Give the cells of each step consecutive bits. False if they are too many."""
    frontier, used = counter.frontier, 0
    for number in range(first_step, end_step):
        used += counter.sweep.steps[number].size
        if used > MAX_CELLS:
            return False
        listing.first_bit[number - first_step] = used
    for k in range(frontier.cell_count):
        number = frontier.groups[frontier.member[frontier.cells[k]]].step
        if first_step <= number < end_step:
            listing.first_bit[number - first_step] -= 1
            _name_cell(listing, frontier.cells[k], listing.first_bit[number - first_step])
    listing.cell_count = used
    return True


@kernel
def _name_others(listing: Record, counter: Record) -> bool:
    """Then name the interior, and last the safe cells. False if they are too many."""
    grid = counter.grid
    for code in (COVERED, SAFE):
        for index in range(grid.first, grid.end, LANES):
            apart = (load(counter.frontier.touching, index) == 0) | (-1 if code == SAFE else 0)
            found = bits((load(grid.cells, index) == code) & apart)
            while found:
                if listing.cell_count == MAX_CELLS:
                    return False
                _name_cell(listing, index + lowest_bit(found), listing.cell_count)
                listing.cell_count += 1
                found &= found - 1
    return True


@kernel
def _branch(
    listing: Record, made: int, partial: Record, state: int, bit: int, size: int, mines: int
) -> int:
    """Extend a partial layout in each way to lay `mines` on the `size` cells from `bit` on."""
    choice = (1 << mines) - 1
    while made <= listing.limit and choice >> size == 0:
        grown = listing.grown[made]
        grown.mines, grown.state = partial.mines | choice << bit, state
        grown.left = partial.left - mines
        made += 1
        if mines == 0:
            break
        carried = choice + (choice & -choice)  # the next integer with as many bits
        choice = carried | (choice ^ carried) >> (lowest_bit(choice) + 2)
    return made


@kernel
def _keep(listing: Record, source: Span, count: int) -> bool:
    for k in range(count):
        kept, grown = listing.layouts[k], source[k]
        kept.mines, kept.state, kept.left = grown.mines, grown.state, grown.left
    listing.count = count
    return bool(count <= listing.limit)


@kernel
def _grow(listing: Record, sweep: Record, step: Record, bit: int, fewest: int, most: int) -> bool:
    """Take one step. What follows its component holds from `fewest` to `most` mines."""
    made = 0
    for e in range(step.first_edge, step.end_edge):
        edge = sweep.edges[e]
        target = sweep.states[edge.target]
        for k in range(listing.count):
            partial = listing.layouts[k]
            left = partial.left - edge.mines
            if (
                partial.state == edge.source
                and target.fewest + fewest <= left <= target.most + most
            ):
                made = _branch(listing, made, partial, edge.target, bit, step.size, edge.mines)
    return _keep(listing, listing.grown, made)


@kernel
def _list_components(
    listing: Record, sweep: Record, first: int, end: int, fewest: int, most: int
) -> bool:
    """`fewest` and `most` bound the mines of these components and of the interior."""
    first_step = sweep.components[first].first_step
    for number in range(first, end):
        component = sweep.components[number]
        fewest -= sweep.states[component.root].fewest
        most -= sweep.states[component.root].most
        for k in range(listing.count):
            listing.layouts[k].state = component.root
        for s in range(component.first_step, component.end_step):
            if not _grow(
                listing, sweep, sweep.steps[s], listing.first_bit[s - first_step], fewest, most
            ):
                return False
    return True


@kernel
def _begin(listing: Record, grid: Record, mines: int, limit: int) -> None:
    for bit in range(listing.cell_count):
        listing.around[bit] = listed_around(listing, grid, listing.cells[bit])
    listing.count, listing.limit = 1, min(limit, len(listing.layouts) - 1)
    listing.layouts[0].mines, listing.layouts[0].left = 0, mines


@kernel
def list_board(listing: Record, counter: Record, limit: int) -> bool:
    """List the layouts of a counted position. False if there are too many of them, or of cells."""
    sweep, interior = counter.sweep, counter.frontier.interior
    if not (_name_groups(listing, counter, 0, sweep.step_count) and _name_others(listing, counter)):
        return False
    _begin(listing, counter.grid, counter.scales.mines, limit)
    if not _list_components(
        listing, sweep, 0, sweep.component_count, sweep.fewest, sweep.most + interior
    ):
        return False
    made, bit = 0, counter.frontier.cell_count
    for k in range(listing.count):
        made = _branch(listing, made, listing.layouts[k], 0, bit, interior, listing.layouts[k].left)
    return _keep(listing, listing.grown, made)


@kernel
def list_component(listing: Record, counter: Record, number: int, limit: int) -> bool:
    """List the layouts of a component whose number of mines is fixed."""
    component = counter.sweep.components[number]
    if not _name_groups(listing, counter, component.first_step, component.end_step):
        return False
    mines = counter.sweep.states[component.root].fewest
    _begin(listing, counter.grid, mines, limit)
    return _list_components(listing, counter.sweep, number, number + 1, mines, mines)
