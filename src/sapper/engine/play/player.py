"""The player's workspace, and the options that it weighs."""

import math

import numpy as np

from sapper.engine.codes import COVERED, MINE
from sapper.engine.counter import COUNTER, step_at
from sapper.engine.grid import UNKNOWN_TOTAL, cell_of
from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, bits, load, lowest_bit
from sapper.engine.play.endgame import ENDGAME
from sapper.engine.play.features import FEATURES
from sapper.engine.play.forced import NO_CELL
from sapper.engine.play.network import MAX_INPUTS, NETWORK
from sapper.engine.records import Record, structure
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
    search_work=np.int64,  # spent on endgames for this move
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
def rank(player: Record, place: int) -> None:
    """Move an option up to where its win chance belongs."""
    options, spare = player.options, player.choice
    copy_option(options[place], spare)
    while place and options[place - 1].wins < spare.wins:
        copy_option(options[place - 1], options[place])
        place -= 1
    copy_option(spare, options[place])


@kernel
def choose_best_option(player: Record) -> None:
    for place in range(1, player.option_count):
        rank(player, place)
    copy_option(player.options[0], player.choice)
