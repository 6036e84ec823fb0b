"""Choosing a guess: an exact endgame, else a forced guess, else the best by look-ahead."""

import math

from sapper.engine.counter import step_at
from sapper.engine.grid import UNKNOWN_TOTAL
from sapper.engine.jit import kernel
from sapper.engine.play.endgame import ANY_MOVE, UNSOLVED, prepare, solve
from sapper.engine.play.forced import (
    NO_CELL,
    OPEN_TO_CLUES,
    SEALED,
    TOSS_UP,
    fifty_fifty_partner,
    find_blind_pair,
    isolation,
)
from sapper.engine.play.listing import MAX_CELLS, bit_of, list_board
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
def _search(player: Record) -> bool:
    """Choose the best move of the prepared endgame. False if that takes too much work."""
    endgame, listing = player.endgame, player.endgame.listing
    won = solve(endgame, ANY_MOVE)
    player.search_work += player.effort.endgame_work - endgame.work_left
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
def _note_forced(endgame: Record, counter: Record, isolated: int) -> None:
    """Tell the search of the isolated components, a bit for each, and of the blind pairs."""
    listing = endgame.listing
    for number in range(counter.sweep.component_count):
        endgame.forced[number] = 0
    endgame.forced_count = counter.sweep.component_count
    for bit in range(counter.frontier.cell_count):
        number = step_at(counter, listing.cells[bit]).component
        endgame.forced[number] |= (isolated >> number & 1) << bit
        partner = fifty_fifty_partner(counter, listing.cells[bit])
        if partner != NO_CELL:
            endgame.forced[endgame.forced_count] = 1 << bit | 1 << bit_of(listing, partner)
            endgame.forced_count += 1


@kernel
def solve_endgame(player: Record) -> bool:
    """Choose the best move of the whole position, if its layouts and the work allow."""
    endgame, counter, limit = player.endgame, player.counter, player.effort.endgame_layouts
    if player.log_layouts > math.log(limit + 0.5) or counter.frontier.cell_count > MAX_CELLS:
        return False
    isolated = 0
    for number in range(counter.sweep.component_count):
        isolated |= (isolation(endgame.listing, counter, number) != OPEN_TO_CLUES) << number
    if not list_board(endgame.listing, counter, 2 * limit):
        return False
    prepare(endgame, counter, player.effort.endgame_work)
    _note_forced(endgame, counter, isolated)
    return _search(player)


@kernel
def _choose_forced(player: Record) -> bool:
    counter, sweep, listing = player.counter, player.counter.sweep, player.endgame.listing
    index = find_blind_pair(counter)
    for number in range(sweep.component_count if index == NO_CELL else 0):
        verdict = isolation(listing, counter, number)
        if verdict == SEALED:
            prepare(player.endgame, counter, player.effort.endgame_work)
            if _search(player):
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
    player.option_count = player.search_work = 0
    has_total = player.counter.grid.mine_count != UNKNOWN_TOTAL
    if player.effort.options == 0:
        choose_safest(player)
    elif has_total and solve_endgame(player):
        player.method = SOLVED
    elif has_total and _choose_forced(player):
        player.method = FORCED
    else:
        judge(player)
