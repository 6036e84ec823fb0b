"""Drawing a layout uniformly from all that fit a counted position."""

import numpy as np

from sapper.engine.chance import below, reseed, uniform
from sapper.engine.codes import COVERED, MINE
from sapper.engine.grid import UNKNOWN_TOTAL, extent, fill
from sapper.engine.jit import entry, kernel
from sapper.engine.records import Record, Word
from sapper.engine.weights import spread, weigh_interior


@kernel
def _replaces(dice: Record, weight: float, total: float) -> bool:
    """Reservoir sampling: whether an option displaces the one chosen from those before it."""
    return weight > 0.0 and uniform(dice) * total <= weight


@kernel
def _draw_frontier_mines(counter: Record, dice: Record) -> int:
    """How many mines above its fewest the frontier gets."""
    scales, sweep = counter.scales, counter.sweep
    weigh_interior(scales, sweep)
    product, chosen, total = scales.product_at[sweep.component_count], 0, 0.0
    for extra in range(scales.span + 1):
        weight = scales.ways[product + extra] * scales.rest[extra]
        total += weight
        if _replaces(dice, weight, total):
            chosen = extra
    return chosen


@kernel
def _draw_share(counter: Record, dice: Record, number: int, extra: int, before: int) -> int:
    """A component's share of the extra mines, when those before it can take `before`."""
    scales, root = counter.scales, counter.sweep.states[counter.sweep.components[number].root]
    chosen, total = 0, 0.0
    for share in range(max(extra - before, 0), min(extra, root.most - root.fewest) + 1):
        weight = scales.ways[root.at + root.fewest + share]
        weight *= scales.ways[scales.product_at[number] + extra - share]
        total += weight
        if _replaces(dice, weight, total):
            chosen = share
    return chosen


@kernel
def _draw_path(counter: Record, field: Record, component: Record, mines: int) -> None:
    """Walk a component's graph, and note each step's mines and cells in `field.pending`."""
    scales, sweep, state = counter.scales, counter.sweep, component.root
    for number in range(component.first_step, component.end_step):
        step, chosen, total = sweep.steps[number], 0, 0.0
        for e in range(step.first_edge, step.end_edge):
            edge = sweep.edges[e]
            target, left = sweep.states[edge.target], mines - edge.mines
            if edge.source == state and target.fewest <= left <= target.most:
                weight = scales.factors[step.size][edge.mines] * scales.ways[target.at + left]
                total += weight
                if _replaces(field.dice, weight, total):
                    chosen = e
        state, mines = sweep.edges[chosen].target, mines - sweep.edges[chosen].mines
        field.pending[number] = sweep.edges[chosen].mines << 4 | step.size


@kernel
def _lay_groups(counter: Record, field: Record) -> None:
    frontier = counter.frontier
    for k in range(frontier.cell_count):
        index = frontier.cells[k]
        number = frontier.groups[frontier.member[index]].step
        mined = below(field.dice, field.pending[number] & 15) < field.pending[number] >> 4
        field.mined[index] = mined
        field.pending[number] -= mined << 4 | 1


@kernel
def _lay_the_rest(counter: Record, field: Record, mines: int) -> None:
    grid, cells = counter.grid, counter.frontier.interior
    for index in range(grid.first, grid.end):
        if grid.cells[index] == MINE:
            field.mined[index] = 1
        elif grid.cells[index] == COVERED and counter.frontier.touching[index] == 0:
            if grid.mine_count == UNKNOWN_TOTAL:
                field.mined[index] = uniform(field.dice) < counter.density
            else:
                field.mined[index] = below(field.dice, cells) < mines
                cells, mines = cells - 1, mines - field.mined[index]


@kernel
def draw_layout(counter: Record, field: Record) -> None:
    """After `count`: imagine a minefield that fits, with `field.dice`. Its numbers are not set."""
    sweep, before = counter.sweep, counter.scales.span
    extra = _draw_frontier_mines(counter, field.dice)
    interior_mines = counter.scales.mines - sweep.fewest - extra
    for number in range(sweep.component_count - 1, -1, -1):
        component = sweep.components[number]
        before -= spread(sweep, number)
        share = _draw_share(counter, field.dice, number, extra, before)
        _draw_path(counter, field, component, sweep.states[component.root].fewest + share)
        extra -= share
    fill(field.mined, 0, extent(counter.grid), 0)
    _lay_groups(counter, field)
    _lay_the_rest(counter, field, interior_mines)


@entry
def draw_seeded_layout(counter: Record, field: Record, seed: Word) -> None:
    reseed(field.dice, np.uint64(seed))
    draw_layout(counter, field)
