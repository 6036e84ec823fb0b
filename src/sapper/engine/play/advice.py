"""The player's entry point for one position: its choice, and ratings of other cells."""

import numpy as np
from numpy.typing import NDArray

from sapper.engine.codes import COVERED, SAFE
from sapper.engine.counter import count
from sapper.engine.grid import UNKNOWN_TOTAL, index_of, show
from sapper.engine.jit import entry, kernel
from sapper.engine.logic import mark_certain
from sapper.engine.play.choosing import solve_endgame
from sapper.engine.play.endgame import UNSOLVED, solve
from sapper.engine.play.forced import NO_CELL
from sapper.engine.play.listing import bit_of
from sapper.engine.play.lookahead import look_ahead, shortlist, survey_position
from sapper.engine.play.network import predict
from sapper.engine.play.player import (
    JUDGED,
    SOLVED,
    copy_option,
    log_weight,
    may_choose,
    safety_of,
    set_option,
)
from sapper.engine.play.thinking import think
from sapper.engine.records import Record
from sapper.engine.rules import count_cells
from sapper.engine.sweep import COUNTED

RIVALS = 4
_RATING_WORK = 10_000_000


@kernel
def _first_safe_cell(player: Record) -> int:
    grid = player.counter.grid
    for index in range(grid.first, grid.end):
        if grid.cells[index] == SAFE and may_choose(player, index):
            return index
    return NO_CELL


@kernel
def _value_safe_position(player: Record) -> None:
    """Which safe cell is opened first makes no difference, so this only finds the win chance."""
    counter = player.counter
    player.log_layouts, player.method, player.option_count = log_weight(counter), SOLVED, 0
    set_option(player.choice, _first_safe_cell(player), 1.0, 1.0, 1.0)
    if count_cells(counter.grid, COVERED) == 0:
        return
    if counter.grid.mine_count == UNKNOWN_TOTAL or not solve_endgame(player):
        player.method = JUDGED
        survey_position(player)
        player.choice.wins = predict(player.position_network, player.context, player.input_count)


@kernel
def _rate(player: Record, option: Record, cell: int) -> bool:
    """Rate a cell by look-ahead. True if its win chance is exact."""
    set_option(option, cell, safety_of(player.counter, cell), 0.0, 0.0)
    if option.safety == 0.0:
        return True
    look_ahead(player, option)
    if player.method != SOLVED:
        return False
    endgame = player.endgame
    won = solve(endgame, bit_of(endgame.listing, cell))
    if won != UNSOLVED:
        option.wins = won / endgame.listing.count
    return won != UNSOLVED


@kernel
def _rate_rivals(player: Record, asked: int) -> None:
    """Fill `rated`: the choice, the cell asked about if any, and then the likeliest others."""
    chosen = player.rated[0]
    copy_option(player.choice, chosen)
    exact_wins = chosen.wins
    looked = player.method == JUDGED and player.option_count > 1
    survey_position(player)
    # The rivals share what work the search left, and a little more.
    player.endgame.work_left = player.endgame.work_left // 2 + min(
        player.effort.endgame_work, _RATING_WORK
    )
    if not looked:
        shortlist(player, RIVALS + 1)
        look_ahead(player, chosen)
        if player.method == SOLVED:
            chosen.wins = exact_wins
    player.rated_exactly[0], player.rated_count = player.method == SOLVED, 1
    for place in range(player.option_count):
        option, rated = player.options[place], player.rated[player.rated_count]
        wanted = option.cell == asked if asked != NO_CELL else player.rated_count <= RIVALS
        if wanted and option.cell != chosen.cell:
            copy_option(option, rated)
            player.rated_exactly[player.rated_count] = not looked and _rate(
                player, rated, option.cell
            )
            player.rated_count += 1
    if asked != NO_CELL and player.rated_count == 1:
        player.rated_exactly[1], player.rated_count = _rate(player, player.rated[1], asked), 2


@entry
def advise(
    player: Record,
    trials: Record,
    cells: NDArray[np.int8],
    mine_count: int,
    density: float,
    asked_row: int,
    asked_col: int,
) -> int:
    """Choose a move and rate it, and then its rivals or the cell asked about (row -1 for none).

    The ratings are left in `player.rated`. Some cell must be safe or in doubt.
    """
    counter, grid = player.counter, player.counter.grid
    show(grid, cells, mine_count)
    counter.density = density
    outcome = count(counter)
    if outcome != COUNTED:
        return outcome
    mark_certain(counter)
    outcome = count(counter)  # as in self-play, where the proved mines are already marked
    if outcome != COUNTED:
        return outcome
    asked = NO_CELL if asked_row < 0 else index_of(grid, asked_row, asked_col)
    if _first_safe_cell(player) == NO_CELL:
        think(player, trials)
        _rate_rivals(player, asked)
        return COUNTED
    _value_safe_position(player)
    set_option(player.rated[0], _first_safe_cell(player), 1.0, player.choice.wins, 1.0)
    player.rated_exactly[0], player.rated_count = player.method == SOLVED, 1
    if asked != NO_CELL:
        player.method = player.method if count_cells(grid, COVERED) else JUDGED
        survey_position(player)
        player.rated_exactly[1], player.rated_count = _rate(player, player.rated[1], asked), 2
    return COUNTED
