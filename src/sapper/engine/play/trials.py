"""Trials: playing the close rivals out on the same imagined layouts."""

import math

import numpy as np

from sapper.engine.jit import kernel
from sapper.engine.play.player import MAX_OPTIONS, choose_best_option
from sapper.engine.play.playout import SCOUT, imagine, play_out, position_key
from sapper.engine.records import Record, structure

# For each option, over the playouts so far: its score less the first option's, and the square.
TRIAL = structure(count=np.float64, total=np.float64, squares=np.float64, running=np.bool_)
TRIALS = structure(trials=(TRIAL, MAX_OPTIONS), scout=SCOUT)

_NETWORK_ERROR = 0.016  # the spread of its differences between rivals, as a share of the win chance
_DOUBT = 2.5  # a rival is dropped once it trails by this many standard errors


@kernel
def _lead(player: Record, trial: Record, place: int) -> tuple[float, float]:
    """An option's lead over the first, from network and playouts together, and its error."""
    first = player.options[0].wins
    lead, precision = player.options[place].wins - first, 1.0 / (_NETWORK_ERROR * first) ** 2
    if trial.count:
        mean = trial.total / trial.count
        variance = (trial.squares - trial.total * mean + (0.3 * first) ** 2) / trial.count
        weight = trial.count / variance
        lead, precision = (
            (lead * precision + mean * weight) / (precision + weight),
            precision + weight,
        )
    return lead, 1.0 / math.sqrt(precision)


@kernel
def _drop_stragglers(player: Record, trials: Record) -> bool:
    """False once nothing is left to decide."""
    best, running = 0.0, 0
    for place in range(1, player.option_count):
        lead, error = _lead(player, trials.trials[place], place)
        best = max(best, lead - _DOUBT * error)
    for place in range(1, player.option_count):
        lead, error = _lead(player, trials.trials[place], place)
        trials.trials[place].running &= lead + _DOUBT * error > best
        running += trials.trials[place].running
    return running > (best > 0.0)


@kernel
def _play_round(player: Record, trials: Record, seed: int) -> None:
    scout, options = trials.scout, player.options
    imagine(scout, player.counter, seed)
    first = options[0].safety * play_out(scout, player.counter, options[0].cell, seed)
    for place in range(1, player.option_count):
        trial, option = trials.trials[place], options[place]
        if trial.running and not scout.spoiled:
            lead = option.safety * play_out(scout, player.counter, option.cell, seed) - first
            if not scout.spoiled:
                trial.count, trial.total = trial.count + 1.0, trial.total + lead
                trial.squares += lead * lead


@kernel
def hold_trials(player: Record, trials: Record) -> None:
    """Spend the effort's playout work on the options, and choose again."""
    for place in range(player.option_count):
        trial = trials.trials[place]
        trial.count, trial.total, trial.squares, trial.running = 0.0, 0.0, 0.0, True
    scout, seed = trials.scout, position_key(player.counter)
    scout.deadline, scout.spoiled = player.effort.playout_work, False
    spent = scout.player.counter
    spent.work = player.search_work * 2 // 3  # the search's units are a little shorter
    while spent.work < scout.deadline and not scout.spoiled and _drop_stragglers(player, trials):
        seed += np.uint64(1)
        _play_round(player, trials, seed)
    for place in range(1, player.option_count):
        player.options[place].wins = (
            player.options[0].wins + _lead(player, trials.trials[place], place)[0]
        )
    choose_best_option(player)
