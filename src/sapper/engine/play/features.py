"""The networks' inputs: numbers that describe a position."""

import numpy as np

from sapper.engine.codes import COVERED, SAFE
from sapper.engine.counter import step_at
from sapper.engine.grid import CELLS, UNKNOWN_TOTAL, fill, sum_around
from sapper.engine.jit import kernel
from sapper.engine.lanes import (
    LANES,
    Lanes,
    add_lanes,
    bits,
    count_bits,
    load,
    lowest_bit,
    select,
    splat,
)
from sapper.engine.play.network import MAX_INPUTS
from sapper.engine.play.survey import SURVEY, draw_maps, look_at, pair_chance
from sapper.engine.records import Record, structure
from sapper.engine.weights import spread

FEATURES = structure(
    count=np.int64,
    safe_cells=np.int64,
    values=(np.float32, MAX_INPUTS),
    survey=SURVEY,
    lowest=(np.float64, CELLS),  # by component: its lowest risk
    outlook=(np.float64, CELLS),  # by component: how much of the interior it touches
)
POSITION_INPUTS = 58
_MOST_LOOKS = 8  # at safe cells, and again at the likeliest next guesses


@kernel
def put(features: Record, value: float) -> None:
    features.values[features.count] = value
    features.count += 1


@kernel
def put_amount(features: Record, amount: float, scale: float) -> None:
    """An amount squeezed to below 1, so that no board is far from those trained on."""
    put(features, amount / (abs(amount) + scale))


@kernel
def _describe_size(features: Record, counter: Record, log_layouts: float) -> None:
    frontier, sweep = counter.frontier, counter.sweep
    unsure = pairs = low = lower = even = high = 0
    doubt = mines = 0.0
    for number in range(sweep.step_count):
        step = sweep.steps[number]
        size = step.size * (0.0 < step.risk < 1.0)
        unsure, mines = unsure + size, mines + size * step.risk
        doubt += size * step.risk * (1.0 - step.risk)
        pairs += (size == 2) & (step.options == 2)
        low, lower = low + size * (step.risk < 0.15), lower + size * (step.risk < 0.07)
        even, high = even + size * (0.42 < step.risk < 0.58), high + size * (step.risk > 0.75)
    inner = frontier.interior * (0.0 < counter.interior_risk < 1.0)
    if counter.grid.mine_count == UNKNOWN_TOTAL:
        log_layouts = 0.5 * inner + doubt
    put_amount(features, log_layouts, 10.0)
    put_amount(features, log_layouts, 100.0)
    put_amount(features, inner, 4.0)
    put_amount(features, inner, 100.0)
    put_amount(features, inner * counter.interior_risk, 2.0)
    put_amount(features, inner * counter.interior_risk + mines, 20.0)
    put(features, counter.interior_risk if inner else 0.5)
    put_amount(features, unsure, 40.0)
    put_amount(features, doubt, 10.0)
    put_amount(features, pairs, 4.0)
    put_amount(features, low, 4.0)
    put_amount(features, lower, 3.0)
    put_amount(features, even, 6.0)
    put_amount(features, high, 4.0)
    put_amount(features, inner * counter.interior_risk + mines, 4.0)
    put(features, log_layouts / (inner + unsure + 1))
    put_amount(features, counter.scales.span, 3.0)


@kernel
def _describe_safe_cells(features: Record, counter: Record) -> float:
    """Returns the chance that opening them leads to no more."""
    grid, safe, telling, fresh, known, clues = counter.grid, 0, 0, 0, 0, 0
    stalled, best, freed, variance, reach = 1.0, 0.0, 0.0, 0.0, 0.0
    for start in range(grid.first, grid.end, LANES):
        found = bits(load(grid.cells, start) == SAFE)
        safe += count_bits(found)
        while found and telling < _MOST_LOOKS:
            prospect = look_at(features.survey, counter, start + lowest_bit(found))
            if not prospect.dead:
                telling, fresh = telling + 1, fresh + prospect.fresh
                stalled, best = stalled * (1.0 - prospect.progress), max(best, prospect.progress)
                freed, variance = freed + prospect.freed, variance + prospect.spread
                reach += prospect.progress * prospect.fresh
                known, clues = known + prospect.unsure - prospect.fresh, clues + prospect.clues
            found &= found - 1
    features.safe_cells = safe
    put(features, 1.0 * (telling > 0))
    put_amount(features, telling, 2.0)
    put_amount(features, safe, 4.0)
    put(features, stalled)
    put(features, best)
    put_amount(features, freed, 2.0)
    put_amount(features, variance, 1.0)
    put_amount(features, fresh, 5.0)
    put_amount(features, reach, 2.0)
    put_amount(features, known, 4.0)
    put_amount(features, clues, 4.0)
    return stalled


@kernel
def _describe_next_guess(features: Record, counter: Record, stalled: float) -> None:
    frontier, survey = counter.frontier, features.survey
    first = second = third = 0.6
    for number in range(counter.sweep.step_count):
        risk = counter.sweep.steps[number].risk
        if 0.0 < risk < third:
            first, second, third = (
                min(first, risk),
                max(first, min(second, risk)),
                max(second, risk),
            )
    inner = counter.interior_risk if frontier.interior and counter.interior_risk else 0.6
    telling, cost, progress, variance, looks = 0.6, 0.8, 0.0, 0.0, 0
    for k in range(frontier.cell_count):
        risk = survey.risk[frontier.cells[k]]
        if 0.0 < risk <= min(third, first + 0.08) and looks < _MOST_LOOKS:
            prospect, looks = look_at(survey, counter, frontier.cells[k]), looks + 1
            telling = telling if prospect.dead else min(telling, risk)
            if risk + 0.15 * (1.0 - prospect.progress) < cost:
                cost, progress = risk + 0.15 * (1.0 - prospect.progress), prospect.progress
                variance = prospect.spread
    for value in (first, second, third, min(first, inner), min(telling, inner), cost, progress):
        put(features, value)
    put(features, variance)
    put(features, stalled * min(telling, inner))
    put(features, stalled * min(cost, inner + 0.1))


@kernel
def _describe_components(features: Record, counter: Record) -> None:
    """A component with little or no interior beside it will have to be guessed at from within."""
    frontier, sweep, survey, grid = counter.frontier, counter.sweep, features.survey, counter.grid
    fill(features.lowest, 0, sweep.component_count, 1.0)
    fill(features.outlook, 0, sweep.component_count, 0.0)
    fifty, surest = 0.0, 0.0
    for k in range(frontier.cell_count):
        index = frontier.cells[k]
        number = step_at(counter, index).component
        if grid.cells[index] == SAFE:
            features.outlook[number] += 2.0
        elif grid.cells[index] == COVERED:
            features.lowest[number] = min(features.lowest[number], survey.risk[index])
            for j in range(8):
                near = index + grid.around[j]
                features.outlook[number] += (grid.cells[near] == SAFE) - survey.inner[near]
            across = pair_chance(survey, counter, index, 1, grid.stride)
            down = pair_chance(survey, counter, index, grid.stride, 1)
            fifty, surest = fifty + across + down, max(surest, across, down)
    live, sealed, loose, narrow, risky, unseen = 0, 0.0, 0.0, 0.0, 0.0, 0
    for number in range(sweep.component_count):
        risk, outlook = features.lowest[number], features.outlook[number]
        if risk < 1.0:
            live, risky, unseen = live + 1, risky + risk * risk, unseen + (outlook == 0)
            sealed += risk * (outlook == 0) * (spread(sweep, number) == 0)
            loose += risk * (outlook == 0) * (spread(sweep, number) > 0)
            narrow += risk * (outlook > 0) / (1.0 + 0.1 * outlook * outlook)
    put_amount(features, live, 4.0)
    for amount in (sealed, loose, narrow, risky, 1.0 * unseen, fifty, surest):
        put_amount(features, amount, 2.0)


@kernel
def _inner_pairs(survey: Record, index: int, along: int, across: int) -> Lanes:
    """For pairs of interior cells, the chance that no cell could tell them apart."""
    blind, before, after = survey.blind, index - along, index + 2 * along
    chance = load(blind, before - across) * load(blind, before) * load(blind, before + across)
    chance = chance * load(blind, after - across) * load(blind, after) * load(blind, after + across)
    return select(load(survey.inner, index) & load(survey.inner, index + along), chance, 0.0)


@kernel
def _boxes(survey: Record, index: int, stride: int) -> Lanes:
    """For 2x2 blocks, the chance of mines on just one diagonal, and on the four outer corners."""
    a, b = load(survey.risk, index), load(survey.risk, index + 1)
    c, d = load(survey.risk, index + stride), load(survey.risk, index + stride + 1)
    falling, rising = a * d * (b - 1.0) * (c - 1.0), b * c * (a - 1.0) * (d - 1.0)
    above, below, blind = index - stride, index + 2 * stride, survey.blind
    corners = load(blind, above - 1) * load(blind, above + 2)
    corners = corners * load(blind, below - 1) * load(blind, below + 2)
    return select(a * b * c * d > 0.0, (falling + rising) * corners, 0.0)


@kernel
def _describe_blind_spots(features: Record, counter: Record) -> None:
    """Where 50/50s may form, and how much doubt lies in cells that few others can see."""
    grid, survey = counter.grid, features.survey
    pairs = inner_boxes = outer_boxes = one = two = four = splat(0.0)
    for index in range(grid.first, grid.end, LANES):
        if bits(load(grid.cells, index) == COVERED) == 0:
            continue
        pairs = pairs + _inner_pairs(survey, index, 1, grid.stride)
        pairs = pairs + _inner_pairs(survey, index, grid.stride, 1)
        boxes = _boxes(survey, index, grid.stride)
        inner = load(survey.inner, index) & load(survey.inner, index + grid.stride + 1)
        inner_boxes = inner_boxes + select(inner, boxes, 0.0)
        outer_boxes = outer_boxes + select(inner, 0.0, boxes)
        risk, hidden = load(survey.risk, index), sum_around(survey.blind, index, grid.stride)
        doubt = risk - risk * risk
        one = one + select(hidden > 6.0, (hidden - 6.0) * doubt, 0.0)
        two = two + select(hidden > 4.5, (hidden - 4.5) * doubt, 0.0)
        four = four + select(hidden > 3.0, (hidden - 3.0) * doubt, 0.0)
    one_of_two = 2.0 * counter.interior_risk * (1.0 - counter.interior_risk)
    put_amount(features, add_lanes(pairs) * one_of_two, 1.0)
    put_amount(features, add_lanes(inner_boxes), 1.0)
    put_amount(features, add_lanes(outer_boxes), 1.0)
    put_amount(features, add_lanes(one), 2.0)
    put_amount(features, add_lanes(two), 6.0)
    put_amount(features, add_lanes(four), 30.0)


@kernel
def _pieces(here: int, right: int, below: int, diagonal: int) -> int:
    """Pieces less holes, of the shape whose bits these are: its Euler number."""
    joins = count_bits(here & right) + count_bits(here & below)
    return int(count_bits(here) - joins + count_bits(here & right & below & diagonal))


@kernel
def _describe_shape(features: Record, counter: Record) -> None:
    grid, inner, stride = counter.grid, features.survey.inner, counter.grid.stride
    regions = areas = corners = edges = rim = walled = 0
    for index in range(grid.first, grid.end, LANES):
        covered = bits(load(grid.cells, index) == COVERED)
        if covered == 0:
            continue
        regions += _pieces(
            covered,
            bits(load(grid.cells, index + 1) == COVERED),
            bits(load(grid.cells, index + stride) == COVERED),
            bits(load(grid.cells, index + stride + 1) == COVERED),
        )
        inside = bits(load(inner, index))
        areas += _pieces(
            inside,
            bits(load(inner, index + 1)),
            bits(load(inner, index + stride)),
            bits(load(inner, index + stride + 1)),
        )
        tally = sum_around(counter.rules.tally, index, stride)
        room = tally & 15
        corners += count_bits(inside & bits(room < 4))
        edges += count_bits(covered & ~inside & bits(sum_around(inner, index, stride) == 0))
        rim += count_bits(inside & bits(sum_around(inner, index, stride) + room != 0))
        walled += count_bits(covered & bits(room < 3))
    put_amount(features, regions, 4.0)
    put_amount(features, areas, 4.0)
    put_amount(features, corners, 3.0)
    put_amount(features, edges, 10.0)
    put_amount(features, rim, 40.0)
    put_amount(features, walled, 6.0)


@kernel
def describe_position(features: Record, counter: Record, log_layouts: float) -> None:
    """Describe a counted position. Its certain cells get marked on the counter's grid."""
    draw_maps(features.survey, counter)
    features.count = 0
    _describe_size(features, counter, log_layouts)
    _describe_next_guess(features, counter, _describe_safe_cells(features, counter))
    _describe_components(features, counter)
    _describe_blind_spots(features, counter)
    _describe_shape(features, counter)
