"""Second thoughts on a close call: a second click of look-ahead, and then playouts."""

import math

from sapper.engine.codes import COVERED, SAFE
from sapper.engine.counter import count
from sapper.engine.grid import UNKNOWN_TOTAL, copy_grid
from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, bits, load, lowest_bit, store
from sapper.engine.logic import mark_certain
from sapper.engine.play.choosing import choose
from sapper.engine.play.lookahead import look_ahead, shortlist, survey_position
from sapper.engine.play.player import JUDGED, choose_best_option, log_weight, set_option
from sapper.engine.play.survey import look_at
from sapper.engine.play.trials import hold_trials
from sapper.engine.records import Record
from sapper.engine.rules import count_cells
from sapper.engine.sweep import COUNTED

_TRUST = 0.7  # in the second look, against the first: the blend that best predicts playouts


@kernel
def _pick_next_click(helper: Record) -> None:
    """The safe cell that should tell most or, with none, the likeliest guess, in `options[0]`."""
    grid, best = helper.counter.grid, -1.0
    for start in range(grid.first, grid.end, LANES):
        found = bits(load(grid.cells, start) == SAFE)
        while found:
            index, found = start + lowest_bit(found), found & (found - 1)
            prospect = look_at(helper.features.survey, helper.counter, index)
            if not prospect.dead and prospect.spread + prospect.progress > best:
                best = prospect.spread + prospect.progress
                set_option(helper.options[0], index, 1.0, 0.0, 0.0)
    if best < 0.0:
        shortlist(helper, 1)


@kernel
def _look_twice(player: Record, helper: Record, option: Record) -> float:
    """An option's win chance, from the positions two clicks on."""
    counter, wins, seen = helper.counter, 0.0, 0.0
    for number in range(9):
        if not option.numbers >> number & 1:
            continue
        copy_grid(player.counter.grid, counter.grid)
        counter.grid.cells[option.cell] = number
        if count(counter) != COUNTED:
            return float(option.wins)
        helper.log_layouts = log_weight(counter)
        chance = math.exp(helper.log_layouts - player.log_layouts)
        seen += chance
        mark_certain(counter)
        if count_cells(counter.grid, COVERED) == 0:
            wins += chance
            continue
        survey_position(helper)
        # Values are comparable only under one context, so the helper borrows the player's.
        store(helper.position_network.primed, 0, load(player.position_network.primed, 0))
        _pick_next_click(helper)
        if not look_ahead(helper, helper.options[0]):
            return float(option.wins)
        wins += chance * helper.options[0].wins
    return float(wins * option.safety / seen if seen else option.wins)


@kernel
def _look_again(player: Record, helper: Record) -> None:
    """Share out the leaders' win chances afresh. Their sum stays, to compare with the others."""
    least, leaders = player.options[0].wins * (1.0 - player.effort.close), 1
    while leaders < min(player.option_count, player.effort.second_looks):
        if player.options[leaders].wins < least:
            break
        leaders += 1
    if leaders == 1:
        return
    drift = 0.0
    for place in range(leaders):
        option = player.options[place]
        change = _TRUST * (_look_twice(player, helper, option) - option.wins)
        option.wins += change
        drift += change / leaders
    for place in range(leaders):
        player.options[place].wins -= drift
    choose_best_option(player)


@kernel
def think(player: Record, trials: Record) -> None:
    """`choose`, and then spend what the effort allows on the best few."""
    choose(player)
    if player.method != JUDGED or player.option_count < 2:
        return
    if player.counter.grid.mine_count != UNKNOWN_TOTAL:
        _look_again(player, trials.scout.player)
        if player.effort.playout_work and player.choice.wins > 1e-6:
            hold_trials(player, trials)
