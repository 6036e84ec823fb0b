"""Choosing a guess: an exact endgame, else a forced guess, else the best by look-ahead."""

import math

from sapper.engine.grid import UNKNOWN_TOTAL
from sapper.engine.jit import kernel
from sapper.engine.play.endgame import ANY_MOVE, UNSOLVED, prepare, solve
from sapper.engine.play.forced import NO_CELL, SEALED, TOSS_UP, find_blind_pair, isolation
from sapper.engine.play.listing import list_board
from sapper.engine.play.lookahead import judge
from sapper.engine.play.player import (
    FORCED,
    JUDGED,
    SOLVED,
    choose_safest,
    log_weight,
    safety_of,
    set_option,
)
from sapper.engine.records import Record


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
