"""Judging a guess.

One network ranks the cells by how they look. The first few are then tried with each number that
they could show, and a second network values the positions that result.
"""

import math

from sapper.engine.codes import COVERED, MINE
from sapper.engine.counter import count
from sapper.engine.grid import copy_grid
from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, bits, load, lowest_bit, store
from sapper.engine.play.cell_features import describe_cell
from sapper.engine.play.features import describe_position
from sapper.engine.play.network import MAX_INPUTS, predict, prime
from sapper.engine.play.player import (
    choose_best_option,
    choose_safest,
    log_weight,
    may_choose,
    rank,
    safety_of,
    set_option,
)
from sapper.engine.records import Record, Span
from sapper.engine.rules import count_cells
from sapper.engine.sweep import COUNTED, TOO_WIDE

_ELIGIBLE = 0.78  # of the best safety
_ENOUGH = 0.99  # of a cell's safety: its rarest numbers are not looked at


@kernel
def _copy_inputs(source: Span, target: Span) -> None:
    for k in range(0, MAX_INPUTS, LANES):
        store(target, k, load(source, k))


@kernel
def survey_position(player: Record) -> None:
    """Describe the position to both networks."""
    features = player.features
    describe_position(features, player.counter, player.log_layouts)
    player.input_count = features.count
    _copy_inputs(features.values, player.context)
    prime(player.cell_network, player.context, features.count)
    prime(player.position_network, player.context, features.count)


@kernel
def first_estimate(player: Record, index: int) -> float:
    describe_cell(player.features, player.counter, index)
    chance = predict(player.cell_network, player.features.values, player.features.count)
    return safety_of(player.counter, index) * chance


@kernel
def _plain_kind(player: Record, index: int) -> int:
    """For an interior cell with only interior around it, how many; else -1. One stands for all."""
    grid, inner, around = player.counter.grid, player.features.survey.inner, 0
    for k in range(8):
        near = index + grid.around[k]
        if grid.cells[near] == COVERED and not inner[near]:
            return -1
        around -= inner[near]
    return around if inner[index] and around > 4 else -1


@kernel
def shortlist(player: Record, wanted: int) -> None:
    """After `survey_position`: put the cells with the best first estimates in `options`."""
    counter, grid, kinds = player.counter, player.counter.grid, 0
    choose_safest(player)
    least, player.option_count = player.choice.safety * _ELIGIBLE, 0
    for start in range(grid.first, grid.end, LANES):
        found = bits(load(grid.cells, start) == COVERED)
        while found:
            index, found = start + lowest_bit(found), found & (found - 1)
            safety = safety_of(counter, index)
            if safety < least:
                continue
            kind = _plain_kind(player, index)
            if (kind >= 0 and kinds >> kind & 1) or not may_choose(player, index):
                continue
            kinds |= (kind >= 0) << (kind & 15)
            place = player.option_count
            set_option(player.options[place], index, safety, first_estimate(player, index), 0.0)
            rank(player, place)
            player.option_count = min(place + 1, wanted)


@kernel
def list_outcomes(player: Record, option: Record) -> bool:
    """Describe the position after each number that a cell could show. False if too wide."""
    grid, probe, features = player.counter.grid, player.probe, player.features
    fewest, room = 0, 0
    for k in range(8):
        near = grid.cells[option.cell + grid.around[k]]
        fewest, room = fewest + (near == MINE), room + (near == COVERED)
    seen, player.outcome_count, probe.density = 0.0, 0, player.counter.density
    for number in range(fewest, fewest + room + 1):
        copy_grid(grid, probe.grid)
        probe.grid.cells[option.cell] = number
        result = count(probe)
        if result == TOO_WIDE:
            return False
        if result == COUNTED:
            outcome, weight = player.outcomes[player.outcome_count], log_weight(probe)
            player.outcome_count += 1
            describe_position(features, probe, weight)
            _copy_inputs(features.values, outcome.values)
            outcome.number, outcome.chance = number, math.exp(weight - player.log_layouts)
            outcome.cleared = count_cells(probe.grid, COVERED) == 0
            outcome.progress = outcome.cleared | (features.safe_cells > 0)
            seen += outcome.chance
            if seen > _ENOUGH * option.safety:
                break
    for k in range(player.outcome_count):
        player.outcomes[k].chance *= option.safety / seen
    return True


@kernel
def look_ahead(player: Record, option: Record) -> bool:
    """After `survey_position`: find an option's win chance and progress. False if too wide."""
    if not list_outcomes(player, option):
        return False
    option.wins = option.progress = 0.0
    for k in range(player.outcome_count):
        outcome = player.outcomes[k]
        value = predict(player.position_network, outcome.values, player.input_count)
        option.wins += outcome.chance * (1.0 if outcome.cleared else value)
        option.progress += outcome.chance * outcome.progress
        option.numbers |= 1 << outcome.number
    return True


@kernel
def judge(player: Record) -> None:
    """Rank the likeliest cells in `options`, and choose the first."""
    survey_position(player)
    shortlist(player, player.effort.options)
    least = player.options[0].wins * (1.0 - player.effort.margin)
    while player.options[player.option_count - 1].wins < least:
        player.option_count -= 1
    for place in range(player.option_count if player.option_count > 1 else 0):
        look_ahead(player, player.options[place])
    choose_best_option(player)
