"""The first network's inputs: numbers that describe a cell, with no look-ahead."""

from sapper.engine.codes import BLANK, COVERED, MINE
from sapper.engine.counter import step_at
from sapper.engine.jit import kernel
from sapper.engine.lanes import bits, count_bits, load
from sapper.engine.play.features import put, put_amount
from sapper.engine.play.survey import look_at, pair_chance
from sapper.engine.records import Record

CELL_INPUTS = 27


@kernel
def _fifties_spared(
    survey: Record, counter: Record, index: int, along: int, across: int
) -> tuple[float, float]:
    """The chance of 50/50s along one axis that hold this cell, and that need it to be a mine."""
    within = needing = 0.0
    for first in (index - along, index):
        if counter.grid.cells[first] == COVERED:
            within += pair_chance(survey, counter, first, along, across)
    for k in (-1, 0, 1):
        for first in (index + along + k * across, index - 2 * along + k * across):
            if counter.grid.cells[first] == COVERED:
                needing += pair_chance(survey, counter, first, along, across)
    return within, needing


@kernel
def _describe_clues_seen(features: Record, counter: Record, index: int) -> None:
    """What the cell's own clues would prove, once it is known to be safe."""
    grid, rules, seen, tight, tightest = counter.grid, counter.rules, 0, 0, 0.0
    for k in range(8):
        near = index + grid.around[k]
        if rules.room[near] > 0:
            seen, tight = seen + 1, tight + (rules.room[near] - 1 == rules.need[near])
            tightest = max(tightest, rules.need[near] / rules.room[near])
    put_amount(features, seen, 2.0)
    put_amount(features, tight, 1.0)
    put(features, tightest)
    size = 0 if features.survey.inner[index] else step_at(counter, index).size
    for wanted in (0, 1, 2):
        put(features, 1.0 * (size == wanted))
    number = step_at(counter, index).component if size else 0
    put_amount(features, features.outlook[number] if size else 30.0, 5.0)
    put(features, features.survey.risk[index] - features.lowest[number] if size else 0.0)


@kernel
def _describe_surroundings(features: Record, counter: Record, index: int) -> None:
    grid, survey = counter.grid, features.survey
    walls, mines, lowest, highest, expected = 0, 0, 1.0, 0.0, 0.0
    for k in range(8):
        near = index + grid.around[k]
        walls, mines = walls + (grid.cells[near] == BLANK), mines + (grid.cells[near] == MINE)
        risk = survey.risk[near]
        lowest, highest = min(lowest, risk if risk else 1.0), max(highest, risk)
        expected += risk
    farther, beyond = 0, 0
    for row in range(-2, 3):
        start = index + row * grid.stride - 2
        farther += count_bits(bits(load(grid.cells, start) == COVERED) & 31)
        beyond += count_bits(bits(load(survey.inner, start)) & 31)
    for value in (walls / 5, mines / 4, lowest, highest, expected / 3, farther / 25, beyond / 25):
        put(features, value)


@kernel
def describe_cell(features: Record, counter: Record, index: int) -> None:
    """After `describe_position`: describe a covered cell instead."""
    survey, stride = features.survey, counter.grid.stride
    prospect, risk = look_at(survey, counter, index), survey.risk[index]
    features.count = 0
    put(features, risk)
    for value in (prospect.progress, prospect.empty, prospect.full, prospect.spread):
        put(features, value)
    for number in (prospect.unsure, prospect.fresh, prospect.clues):
        put(features, number / 8)
    put(features, 1.0 * prospect.dead)
    put_amount(features, prospect.freed, 2.0)
    within, needing = _fifties_spared(survey, counter, index, 1, stride)
    within_down, needing_down = _fifties_spared(survey, counter, index, stride, 1)
    put_amount(features, within + within_down, 1.0)
    put_amount(features, needing + needing_down, 1.0)
    _describe_clues_seen(features, counter, index)
    _describe_surroundings(features, counter, index)
