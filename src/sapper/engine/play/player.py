"""Choosing a guess: an exact endgame, else a forced guess, else the best by look-ahead.

One network ranks the cells by how they look. The first few are then tried with each number that
they could show, and a second network values the positions that result.
"""

import math

import numpy as np

from sapper.engine.codes import COVERED, MINE
from sapper.engine.counter import COUNTER, count, step_at
from sapper.engine.grid import UNKNOWN_TOTAL, cell_of, copy_grid
from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, bits, load, lowest_bit, store
from sapper.engine.play.cell_features import describe_cell
from sapper.engine.play.endgame import ANY_MOVE, ENDGAME, UNSOLVED, prepare, solve
from sapper.engine.play.features import FEATURES, describe_position
from sapper.engine.play.forced import NO_CELL, SEALED, TOSS_UP, find_blind_pair, isolation
from sapper.engine.play.listing import list_board
from sapper.engine.play.network import MAX_INPUTS, NETWORK, predict, prime
from sapper.engine.records import Record, Span, structure
from sapper.engine.rules import count_cells
from sapper.engine.sweep import COUNTED, TOO_WIDE
from sapper.engine.weights import log_layouts

MAX_OPTIONS = 16
SOLVED, FORCED, JUDGED = 0, 1, 2  # how a guess was chosen

EFFORT = structure(
    endgame_layouts=np.int64,  # the most layouts to search exactly
    endgame_work=np.int64,
    options=np.int64,  # cells to look ahead from; 1 trusts the first network, 0 takes the safest
    margin=np.float64,  # skip a cell whose first estimate is this share below the best one
    second_looks=np.int64,  # the most cells to look two clicks ahead from
    close=np.float64,  # and how near the best, as a share, they must be
    playout_work=np.int64,
)
OPTION = structure(
    cell=np.int64,
    safety=np.float64,
    wins=np.float64,
    progress=np.float64,
    numbers=np.int64,  # a bit for each number that the look-ahead found it can show
)
OUTCOME = structure(
    number=np.int64,
    chance=np.float64,
    cleared=np.bool_,
    progress=np.bool_,
    values=(np.float32, MAX_INPUTS),
)
PLAYER = structure(
    effort=EFFORT,
    bounds=(np.int64, 4),  # of the cells that may be chosen: first row and column, then the ends
    choice=OPTION,
    method=np.int64,
    log_layouts=np.float64,
    input_count=np.int64,
    context=(np.float32, MAX_INPUTS),  # the features of the position itself
    option_count=np.int64,
    options=(OPTION, MAX_OPTIONS + 1),
    rated_count=np.int64,
    rated=(OPTION, MAX_OPTIONS),  # for a user: the choice, and then others
    rated_exactly=(np.bool_, MAX_OPTIONS),
    outcome_count=np.int64,
    outcomes=(OUTCOME, 9),
    cell_network=NETWORK,
    position_network=NETWORK,
    counter=COUNTER,  # the position
    probe=COUNTER,  # the position one click on
    features=FEATURES,
    endgame=ENDGAME,
)

_ELIGIBLE = 0.78  # of the best safety
_ENOUGH = 0.99  # of a cell's safety: its rarest numbers are not looked at


@kernel
def set_option(option: Record, cell: int, safety: float, wins: float, progress: float) -> None:
    option.cell, option.safety, option.wins, option.progress = cell, safety, wins, progress
    option.numbers = 0


@kernel
def copy_option(source: Record, target: Record) -> None:
    set_option(target, source.cell, source.safety, source.wins, source.progress)
    target.numbers = source.numbers


@kernel
def safety_of(counter: Record, index: int) -> float:
    if counter.grid.cells[index] != COVERED:
        return 0.0 if counter.grid.cells[index] == MINE else 1.0
    if counter.frontier.touching[index]:
        return float(1.0 - step_at(counter, index).risk)
    return float(1.0 - counter.interior_risk)


@kernel
def log_weight(counter: Record) -> float:
    """The log of the number of layouts or, with no total, of a multiple of their chance."""
    weight = log_layouts(counter.scales, counter.sweep)
    if counter.grid.mine_count == UNKNOWN_TOTAL:
        weight += counter.frontier.known_mines * math.log(counter.scales.tilt)
    return weight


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
def may_choose(player: Record, index: int) -> bool:
    row, col = cell_of(player.counter.grid, index)
    return bool(
        player.bounds[0] <= row < player.bounds[2] and player.bounds[1] <= col < player.bounds[3]
    )


@kernel
def choose_safest(player: Record) -> None:
    counter, grid, choice = player.counter, player.counter.grid, player.choice
    set_option(choice, NO_CELL, -1.0, 0.0, 0.0)
    for start in range(grid.first, grid.end, LANES):
        found = bits(load(grid.cells, start) == COVERED)
        while found:
            index = start + lowest_bit(found)
            if safety_of(counter, index) > choice.safety and may_choose(player, index):
                choice.cell, choice.safety = index, safety_of(counter, index)
            found &= found - 1


@kernel
def _rank(player: Record, place: int) -> None:
    """Move an option up to where its win chance belongs."""
    options, spare = player.options, player.choice
    copy_option(options[place], spare)
    while place and options[place - 1].wins < spare.wins:
        copy_option(options[place - 1], options[place])
        place -= 1
    copy_option(spare, options[place])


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
            _rank(player, place)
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
def choose_best_option(player: Record) -> None:
    for place in range(1, player.option_count):
        _rank(player, place)
    copy_option(player.options[0], player.choice)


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


@kernel
def _search_listed(player: Record) -> bool:
    """Choose the best move among the listed layouts. False if that takes too much work."""
    endgame, listing = player.endgame, player.endgame.listing
    prepare(endgame, player.counter, player.effort.endgame_work)
    won = solve(endgame, ANY_MOVE)
    if won == UNSOLVED:
        return False
    bit = endgame.frames[0].best_move
    if bit == ANY_MOVE:  # no cell tells anything, so any will do that may be safe
        bit = 0
        for other in range(listing.cell_count):
            if safety_of(player.counter, listing.cells[other]) > safety_of(
                player.counter, listing.cells[bit]
            ):
                bit = other
    index = listing.cells[bit]
    set_option(player.choice, index, safety_of(player.counter, index), won / listing.count, 0.0)
    return True


@kernel
def solve_endgame(player: Record) -> bool:
    limit = player.effort.endgame_layouts
    return (
        player.log_layouts < math.log(limit + 0.5)
        and list_board(player.endgame.listing, player.counter, 2 * limit)
        and _search_listed(player)
    )


@kernel
def _choose_forced(player: Record) -> bool:
    counter, sweep, listing = player.counter, player.counter.sweep, player.endgame.listing
    index = find_blind_pair(counter)
    for number in range(sweep.component_count if index == NO_CELL else 0):
        verdict = isolation(listing, counter, number)
        if verdict == SEALED and _search_listed(player):
            return True
        if verdict == TOSS_UP:
            index = listing.cells[0]
            break
    if index != NO_CELL:
        set_option(player.choice, index, safety_of(counter, index), 0.0, 0.0)
    return index != NO_CELL


@kernel
def choose(player: Record) -> None:
    """Set `choice` and `method`, for a counted position with its mines marked and no safe cell."""
    player.log_layouts, player.method = log_weight(player.counter), JUDGED
    player.option_count = 0
    has_total = player.counter.grid.mine_count != UNKNOWN_TOTAL
    if player.effort.options == 0:
        choose_safest(player)
    elif has_total and solve_endgame(player):
        player.method = SOLVED
    elif has_total and _choose_forced(player):
        player.method = FORCED
    else:
        judge(player)
