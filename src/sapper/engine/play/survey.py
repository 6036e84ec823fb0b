"""Maps of a counted position, and rough local chances read from them.

Nothing here is exact: these are inputs for the networks, which learn how far to trust them.
"""

import numpy as np

from sapper.engine.codes import BLANK, COVERED, MINE
from sapper.engine.counter import step_at
from sapper.engine.grid import CELLS, extent
from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, bits, count_bits, load, lowest_bit, select, store
from sapper.engine.logic import mark_certain
from sapper.engine.records import Record, structure
from sapper.engine.rules import judge_clues

PROSPECT = structure(  # what opening one cell would bring
    unsure=np.int64,  # neighbours that may or may not be mines
    fresh=np.int64,  # of those, the ones in the interior
    clues=np.int64,  # clues that share one of them
    dead=np.bool_,  # it can show only one number
    spread=np.float64,  # the variance of its number
    empty=np.float64,  # the chance that the unsure neighbours are all safe
    full=np.float64,  # or all mines
    progress=np.float64,  # the chance that its number proves some cell safe
    freed=np.float64,  # the cells that it is expected to prove safe
)
SURVEY = structure(
    prospect=PROSPECT,
    risk=(np.float32, CELLS),  # 0 wherever it is not in doubt, mines included
    blind=(np.float32, CELLS),  # the chance that a cell will never show a number
    inner=(np.int8, CELLS),  # -1 in the interior
)


def _shared(down: int, right: int) -> int:
    """The neighbours of a cell that also touch a clue this far from it, as eight bits."""
    places = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
    return sum((max(abs(r - down), abs(c - right)) == 1) << k for k, (r, c) in enumerate(places))


_SHARED = np.array([[_shared(down, right) for right in range(-2, 3)] for down in range(-2, 3)])


@kernel
def draw_maps(survey: Record, counter: Record) -> None:
    """Mark the certain cells on the counter's grid, and map the risks of the others."""
    grid, frontier = counter.grid, counter.frontier
    mark_certain(counter)
    judge_clues(counter.rules, grid)
    for index in range(0, extent(grid), LANES):
        cells = load(grid.cells, index)
        covered = cells == COVERED
        risk = select(covered, counter.interior_risk, 0.0)
        store(survey.risk, index, risk)
        store(survey.blind, index, select((cells == MINE) | (cells == BLANK), 1.0, risk))
        store(survey.inner, index, covered)
    for k in range(frontier.cell_count):
        index = frontier.cells[k]
        if grid.cells[index] == COVERED:
            survey.risk[index] = survey.blind[index] = step_at(counter, index).risk
            survey.inner[index] = 0


@kernel
def _odds_over(survey: Record, grid: Record, index: int, mask: int) -> tuple[float, float, float]:
    """Of some of a cell's neighbours: their expected mines, and the chances of none and of all."""
    mines, empty, full = 0.0, 1.0, 1.0
    while mask:
        risk = survey.risk[index + grid.around[lowest_bit(mask)]]
        mines, empty, full = mines + risk, empty * (1.0 - risk), full * risk
        mask &= mask - 1
    return mines, empty, full


@kernel
def _weigh_clue(
    survey: Record, counter: Record, index: int, clue: int, unsure: int, shared: int
) -> None:
    """What the cell's number would prove, when set against this one clue."""
    grid, prospect, need = counter.grid, survey.prospect, counter.rules.need[clue]
    apart = abs(clue - index)
    sees_cell = grid.cells[index] == COVERED and (apart == 1 or abs(apart - grid.stride) <= 1)
    outside = counter.rules.room[clue] - count_bits(shared) - sees_cell
    low, high = max(need - outside, 0), min(need, count_bits(shared))
    mean = _odds_over(survey, grid, index, shared)[0]
    if sees_cell:
        mean *= need / max(need - survey.risk[index], 0.01)
    rest = unsure & ~shared
    _, empty, full = _odds_over(survey, grid, index, rest)
    at_low = at_high = 1.0
    lean = min(max((mean - low) / max(high - low, 1), 0.0), 1.0)
    for _ in range(high - low):
        at_low, at_high = at_low * (1.0 - lean), at_high * lean
    freed_low = count_bits(rest) + (count_bits(shared) if low == 0 else 0)
    freed_high = outside if high == need else 0
    progress = at_low * empty * (freed_low > 0) + at_high * full * (freed_high > 0)
    prospect.clues += 1
    prospect.dead |= (rest == 0) & (low == high)
    if progress > prospect.progress:
        prospect.progress = min(progress, 1.0)
        prospect.freed = at_low * empty * freed_low + at_high * full * freed_high


@kernel
def look_at(survey: Record, counter: Record, index: int) -> Record:
    """The prospect of opening a cell."""
    grid, prospect = counter.grid, survey.prospect
    unsure, fresh, spread = 0, 0, 0.0
    for k in range(8):
        risk = survey.risk[index + grid.around[k]]
        unsure |= (grid.cells[index + grid.around[k]] == COVERED) << k
        fresh -= survey.inner[index + grid.around[k]]
        spread += risk * (1.0 - risk)
    _, prospect.empty, prospect.full = _odds_over(survey, grid, index, unsure)
    prospect.unsure, prospect.fresh, prospect.spread = count_bits(unsure), fresh, spread
    prospect.clues, prospect.dead, prospect.progress, prospect.freed = 0, unsure == 0, 0.0, 0.0
    for row in range(5 if prospect.unsure > fresh else 0):
        start = index + (row - 2) * grid.stride - 2
        clues = bits(load(counter.rules.room, start) > 0) & 31
        while clues:
            col = lowest_bit(clues)
            if unsure & _SHARED[row, col]:
                _weigh_clue(survey, counter, index, start + col, unsure, unsure & _SHARED[row, col])
            clues &= clues - 1
    if unsure and prospect.clues == 0:
        prospect.progress, prospect.freed = prospect.empty, prospect.empty * prospect.unsure
    return prospect


@kernel
def pair_chance(survey: Record, counter: Record, index: int, along: int, across: int) -> float:
    """The chance that a covered cell and the next will be a 50/50 in the end.

    It takes one mine between them, and mines on the six cells that could tell them apart.
    """
    grid, frontier, other = counter.grid, counter.frontier, index + along
    if grid.cells[other] != COVERED or survey.inner[index] != survey.inner[other]:
        return 0.0
    risk, chance = survey.risk[index], 1.0
    for k in (-1, 0, 1):
        chance *= (
            survey.blind[index - along + k * across] * survey.blind[other + along + k * across]
        )
    if chance == 0.0 or survey.inner[index]:
        return float(chance * 2.0 * risk * (1.0 - risk))
    if frontier.member[index] != frontier.member[other]:
        return 0.0
    for clue, witness in (
        (index - across, index - along),
        (index + across, index - along),
        (other - across, other + along),
        (other + across, other + along),
    ):  # a clue beside the pair may have too few mines for it and the witnesses that it sees
        beside = witness + clue - (index if witness < index else other)
        wanted = 1 + (grid.cells[witness] == COVERED) + (grid.cells[beside] == COVERED)
        if counter.rules.room[clue] > 0 and counter.rules.need[clue] < wanted:
            return 0.0
    at_most_one = step_at(counter, index).options < 4
    return float(chance * 2.0 * risk * (1.0 if at_most_one else 1.0 - risk))
