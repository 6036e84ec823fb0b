"""Guesses that no later clue can spare us. Waiting gains nothing, so they go first."""

import numpy as np
from numpy.typing import NDArray

from sapper.engine.codes import COVERED, SAFE
from sapper.engine.counter import step_at
from sapper.engine.grid import cell_of
from sapper.engine.jit import entry, kernel
from sapper.engine.lanes import count_bits
from sapper.engine.play.listing import NO_BIT, bit_of, list_component, listed_around
from sapper.engine.records import Record
from sapper.engine.weights import spread

NO_CELL = -1
OPEN_TO_CLUES, TOSS_UP, SEALED = 0, 1, 2
MOST_POCKET_LAYOUTS = 200
_MOST_STEPS = 24


@kernel
def _may_open(grid: Record, index: int) -> bool:
    return bool((grid.cells[index] == COVERED) | (grid.cells[index] == SAFE))


@kernel
def is_blind_pair(counter: Record, index: int, along: int, across: int) -> bool:
    """Whether a frontier cell and the next hold at most one mine, and nothing can tell them apart.

    One of them must be opened in the end, and it will be no safer then.
    """
    grid, frontier, other = counter.grid, counter.frontier, index + along
    if grid.cells[other] != COVERED or frontier.touching[other] == 0:
        return False
    if frontier.member[index] != frontier.member[other] or step_at(counter, index).options > 3:
        return False
    for k in (-1, 0, 1):
        if _may_open(grid, index - along + k * across) or _may_open(
            grid, other + along + k * across
        ):
            return False
    return True


@kernel
def find_blind_pair(counter: Record) -> int:
    """A cell of the first blind pair, or NO_CELL."""
    stride = counter.grid.stride
    for k in range(counter.frontier.cell_count):
        index: int = counter.frontier.cells[k]
        if is_blind_pair(counter, index, 1, stride) or is_blind_pair(counter, index, stride, 1):
            return index
    return NO_CELL


@kernel
def isolation(listing: Record, counter: Record, number: int) -> int:
    """How cut off a component is. Unless it is OPEN_TO_CLUES, its layouts are left listed.

    SEALED if it touches no other covered cell, so that it is a game of its own. TOSS_UP if it
    has two layouts, and each cell around it would show the same number in both.
    """
    grid, component, verdict = counter.grid, counter.sweep.components[number], SEALED
    if spread(counter.sweep, number) or component.end_step - component.first_step > _MOST_STEPS:
        return OPEN_TO_CLUES
    if not list_component(listing, counter, number, MOST_POCKET_LAYOUTS):
        return OPEN_TO_CLUES
    for bit in range(listing.cell_count):
        for k in range(8):
            index = listing.cells[bit] + grid.around[k]
            if _may_open(grid, index) and bit_of(listing, index) == NO_BIT:
                if listing.count != 2:
                    return OPEN_TO_CLUES
                seen, verdict = listed_around(listing, grid, index), TOSS_UP
                one, other = listing.layouts[0].mines, listing.layouts[1].mines
                if count_bits(seen & one) != count_bits(seen & other):
                    return OPEN_TO_CLUES
    return verdict


@kernel
def fifty_fifty_partner(counter: Record, index: int) -> int:
    """The later cell with which this frontier cell is a blind pair of one mine, or NO_CELL."""
    step, stride = step_at(counter, index), counter.grid.stride
    if step.size == 2 and step.options == 2:
        for along, across in ((1, stride), (stride, 1)):
            if is_blind_pair(counter, index, along, across):
                return int(index + along)
    return NO_CELL


@entry
def label_fifty_fifties(counter: Record, listing: Record, labels: NDArray[np.int64]) -> None:
    """Give the cells of each unavoidable 50/50 of a counted position one positive label."""
    grid, frontier = counter.grid, counter.frontier
    for k in range(frontier.cell_count):
        index = frontier.cells[k]
        partner = fifty_fifty_partner(counter, index)
        if partner != NO_CELL:
            labels[cell_of(grid, index)] = labels[cell_of(grid, partner)] = index
    for number in range(counter.sweep.component_count):
        if isolation(listing, counter, number) != OPEN_TO_CLUES and listing.count == 2:
            for bit in range(listing.cell_count):
                labels[cell_of(grid, listing.cells[bit])] = listing.cells[0]
