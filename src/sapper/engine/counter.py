"""Counting a position: which cells are certain, and the exact risk of the others."""

import math

import numpy as np
from numpy.typing import NDArray

from sapper.engine.codes import COVERED, MINE, SAFE
from sapper.engine.frontier import FRONTIER, find_frontier
from sapper.engine.grid import GRID, UNKNOWN_TOTAL, extent, index_of, show
from sapper.engine.jit import entry, kernel
from sapper.engine.records import Record, structure
from sapper.engine.rules import RULES, settle
from sapper.engine.sweep import COUNTED, IMPOSSIBLE, SWEEP, TOO_WIDE, sweep_frontier
from sapper.engine.weights import SCALES, reserve, weigh_groups, weigh_layouts

COUNTER = structure(
    work=np.int64,  # a running total, in units of a few nanoseconds
    density=np.float64,  # stands in for an unknown total
    interior_can_be_mined=np.bool_,
    interior_can_be_clear=np.bool_,
    interior_risk=np.float64,
    grid=GRID,
    rules=RULES,
    frontier=FRONTIER,
    sweep=SWEEP,
    scales=SCALES,
)

# A counter's capacity is its work budget, in states: `allocate(COUNTER, capacity)`.
USUAL_CAPACITY = 200_000  # at most 35 MB
FULL_CAPACITY = 3_000_000  # at most 520 MB

_TRUSTED = 1e-120  # above this total, whatever underflowed was too small to matter
_LOG_TILT_LIMIT = 12.0
_ALMOST_NONE, _ALMOST_ALL = 1e-300, 1.0 - 2.0**-53


@kernel
def use_clues(counter: Record) -> int:
    """Find what the clues alone allow, on a grid that the single-clue rules have settled."""
    if counter.rules.broken:
        return IMPOSSIBLE
    find_frontier(counter.frontier, counter.rules, counter.grid)
    counter.interior_can_be_mined = counter.interior_can_be_clear = True
    outcome = sweep_frontier(counter.sweep, counter.frontier)
    counter.work += extent(counter.grid) // 2 + 4 * counter.sweep.state_count
    return outcome


@kernel
def use_total(counter: Record) -> int:
    """After `use_clues`: strike out what the mine total forbids."""
    sweep, scales, interior = counter.sweep, counter.scales, counter.frontier.interior
    if not reserve(scales, sweep):
        return TOO_WIDE
    scales.interior, scales.mines = interior, UNKNOWN_TOTAL
    if counter.grid.mine_count == UNKNOWN_TOTAL:
        return COUNTED
    mines = scales.mines = counter.grid.mine_count - counter.frontier.known_mines
    if not sweep.fewest <= mines <= sweep.most + interior:
        return IMPOSSIBLE
    if sweep.most <= mines <= sweep.fewest + interior:  # the interior can take up any slack
        counter.interior_can_be_mined = mines > sweep.fewest
        counter.interior_can_be_clear = mines < sweep.most + interior
        return COUNTED
    weigh_layouts(scales, sweep, 1.0, True)
    if scales.total == 0.0:
        return IMPOSSIBLE
    weigh_groups(scales, sweep)
    counter.interior_can_be_mined = scales.interior_mined > 0.0
    counter.interior_can_be_clear = scales.interior_clear > 0.0
    return COUNTED


@kernel
def _too_many_mines(counter: Record) -> bool:
    """Whether the present tilt favours more mines than there are."""
    scales, sweep = counter.scales, counter.sweep
    expected = sweep.fewest + scales.interior * scales.tilt / (1.0 + scales.tilt)
    for j in range(scales.span + 1):
        expected += j * scales.ways[scales.product_at[sweep.component_count] + j]
    return bool(expected > scales.mines)


@kernel
def _find_tilt(counter: Record) -> bool:
    """Weigh the layouts at the board's density or, if they underflow there, at a better tilt."""
    scales, density = counter.scales, counter.density
    if scales.mines != UNKNOWN_TOTAL:
        density = (scales.mines + 0.5) / (scales.interior + counter.frontier.cell_count + 1.0)
    tilt, low, high = density / (1.0 - density), -_LOG_TILT_LIMIT, _LOG_TILT_LIMIT
    for _ in range(12):
        weigh_layouts(scales, counter.sweep, tilt, False)
        if scales.total > _TRUSTED:
            return True
        if _too_many_mines(counter):
            high = math.log(tilt)
        else:
            low = math.log(tilt)
        tilt = math.exp((low + high) / 2.0)
    return False


@kernel
def _honest(risk: float, can_be_mined: bool, can_be_clear: bool) -> float:
    """A risk that is 0 or 1 exactly when the cell is certain, whatever the rounding did."""
    return (
        min(max(risk, _ALMOST_NONE), _ALMOST_ALL)
        if can_be_mined & can_be_clear
        else (1.0 if can_be_mined else 0.0)
    )


@kernel
def find_risks(counter: Record) -> int:
    """After `use_total`: set each step's `risk`, and `interior_risk`."""
    scales, sweep, risk = counter.scales, counter.sweep, counter.density
    if not _find_tilt(counter):
        return TOO_WIDE
    weigh_groups(scales, sweep)
    for number in range(sweep.step_count):
        step = sweep.steps[number]
        if math.isnan(step.risk):
            return TOO_WIDE
        step.risk = _honest(step.risk, step.options != 1, step.options != 1 << step.size)
    if scales.mines != UNKNOWN_TOTAL:
        risk = scales.interior_mined / (scales.total * max(scales.interior, 1))
    counter.interior_risk = _honest(
        risk, counter.interior_can_be_mined, counter.interior_can_be_clear
    )
    return COUNTED


@kernel
def count(counter: Record) -> int:
    """Count `counter.grid`, leaving the single-clue rules' marks on it."""
    settle(counter.rules, counter.grid)
    outcome = use_clues(counter)
    if outcome == COUNTED:
        outcome = use_total(counter)
    if outcome == COUNTED:
        outcome = find_risks(counter)
    return outcome


@kernel
def step_at(counter: Record, index: int) -> Record:
    """The step that swept a cell of the frontier."""
    frontier = counter.frontier
    return counter.sweep.steps[frontier.groups[frontier.member[index]].step]


@kernel
def _write_risks(counter: Record, risks: NDArray[np.float64]) -> None:
    grid, frontier, inside = counter.grid, counter.frontier, counter.interior_risk
    for row in range(grid.height):
        start = index_of(grid, row, 0)
        for col in range(grid.width):
            code = grid.cells[start + col]
            certain = 1.0 if code == MINE else 0.0 if code == SAFE else np.nan
            risks[row, col] = inside if code == COVERED else certain
    for k in range(frontier.cell_count):
        offset, stride = np.uint32(frontier.cells[k] - grid.first), np.uint32(grid.stride)
        risks[offset // stride, offset % stride] = step_at(counter, frontier.cells[k]).risk


@entry
def count_position(
    counter: Record,
    cells: NDArray[np.int8],
    mine_count: int,
    density: float,
    risks: NDArray[np.float64],
) -> int:
    """Count a position, and write each cell's chance of a mine: NaN where it is open."""
    show(counter.grid, cells, mine_count)
    counter.density = density
    outcome = count(counter)
    if outcome == COUNTED:
        _write_risks(counter, risks)
    return outcome
