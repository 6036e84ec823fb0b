"""The two-clue rule, for 32 cells at a time.

If clue B needs as many more mines than clue A as it has cells that A does not see, those cells
are mines, and the cells that only A sees are safe. Subsets, 1-1 and 1-2 are all cases of it.
"""

import numpy as np

from sapper.engine.codes import MINE, SAFE
from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, bits, load, lowest_bit, splat
from sapper.engine.records import Record

_AROUND = [(row, col) for row in (-1, 0, 1) for col in (-1, 0, 1) if row or col]


def _seen_from(down: int, right: int) -> int:
    """A bit for each neighbour of a cell that a clue this far away also sees."""
    return sum(1 << k for k, (r, c) in enumerate(_AROUND) if (r - down, c - right) in _AROUND)


# Each way that B can lie after A: rows down, columns right, and the shared cells as each sees
# them. Clues that share only one cell prove no more together than apart.
_PLACES = np.array(
    [
        (down, right, _seen_from(down, right), _seen_from(-down, -right))
        for down in range(3)
        for right in range(-2, 3)
        if (down, right) > (0, 0) and _seen_from(down, right).bit_count() > 1
    ]
).T.copy()
_DOWN, _RIGHT, _SHARED_BY_A, _SHARED_BY_B = (np.array(column) for column in _PLACES)
_PLACE_COUNT = len(_DOWN)


@kernel
def _mark_unshared(rules: Record, grid: Record, clue: int, shared: int, code: int) -> None:
    for k in range(8):
        near = clue + grid.around[k]
        if (rules.tally[near] == 1) & (shared >> k & 1 == 0):
            grid.cells[near] = code


@kernel
def _compare(rules: Record, grid: Record, index: int, place: int) -> int:
    """Compare 32 clues with those at one place from them. Nonzero if any cell was marked."""
    step = _DOWN[place] * grid.stride + _RIGHT[place]
    shared, neighbours = splat(0), _SHARED_BY_A[place]
    while neighbours:
        shared = shared + (load(rules.tally, index + grid.around[lowest_bit(neighbours)]) & 1)
        neighbours &= neighbours - 1
    only_a, only_b = load(rules.room, index) - shared, load(rules.room, index + step) - shared
    more = load(rules.need, index + step) - load(rules.need, index)
    linked = (shared > 1) & (only_a > -1) & (only_b > -1) & (only_a + only_b > 0)
    b_is_full = bits(linked & (more == only_b))
    found = left = b_is_full | bits(linked & (more + only_a == 0))
    while left:
        lane = lowest_bit(left)
        for_a, for_b = (SAFE, MINE) if b_is_full >> lane & 1 else (MINE, SAFE)
        _mark_unshared(rules, grid, index + lane, _SHARED_BY_A[place], for_a)
        _mark_unshared(rules, grid, index + lane + step, _SHARED_BY_B[place], for_b)
        left &= left - 1
    return int(found)


@kernel
def mark_pairs(rules: Record, grid: Record) -> bool:
    """Mark what two clues prove, on a grid that the single-clue rules have settled."""
    found = 0
    for index in range(grid.first, grid.end, LANES):
        if bits(load(rules.room, index) > 0):
            for place in range(_PLACE_COUNT):
                found |= _compare(rules, grid, index, place)
    return found != 0
