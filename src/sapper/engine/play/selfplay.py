"""Whole games, compiled. The player sees only its own grid; the minefield answers its clicks."""

import numpy as np
from numpy.typing import NDArray

from sapper.engine.chance import reseed
from sapper.engine.codes import SAFE
from sapper.engine.grid import cover, index_of
from sapper.engine.jit import entry, kernel
from sapper.engine.logic import CLEARED, STUCK
from sapper.engine.minefield import MINEFIELD, deal
from sapper.engine.play.player import SOLVED
from sapper.engine.play.playout import dodge, reach_guess
from sapper.engine.play.thinking import think
from sapper.engine.records import Record, Word, structure

LOST, WON, UNFINISHED = 0, 1, 2  # the last where a position was too wide to count

TABLE = structure(
    width=np.int64,
    height=np.int64,
    mine_count=np.int64,
    first_row=np.int64,
    first_col=np.int64,
    reach=np.int64,
    scoring=np.bool_,  # play on after a loss, for the score without luck
    field=MINEFIELD,
    spare=MINEFIELD,
)


@kernel
def begin_game(table: Record, player: Record, seed: Word) -> None:
    grid = player.counter.grid
    cover(grid, table.width, table.height, table.mine_count)
    deal(table.field, grid, table.first_row, table.first_col, table.reach, seed)
    reseed(table.spare.dice, ~seed)
    grid.cells[index_of(grid, table.first_row, table.first_col)] = SAFE


@kernel
def play_game(table: Record, player: Record, trials: Record) -> tuple[int, float]:
    """Play on from the cells marked `SAFE`. Returns the result, and the score without luck."""
    result, score, settled = WON, 1.0, not table.scoring
    while True:
        outcome = reach_guess(player, table.field)
        if outcome != STUCK:
            return result if outcome == CLEARED else UNFINISHED, score
        think(player, trials)
        choice = player.choice
        if not settled:
            settled = player.method == SOLVED
            score *= choice.wins if settled else choice.safety
        if table.field.mined[choice.cell]:
            result = LOST
        if settled and result == LOST:
            return result, score
        if table.field.mined[choice.cell]:
            dodge(player.counter, table.field, table.spare, choice.cell)
        player.counter.grid.cells[choice.cell] = SAFE


@entry
def play_seeds(
    table: Record,
    player: Record,
    trials: Record,
    seeds: NDArray[np.uint64],
    results: NDArray[np.int8],
    scores: NDArray[np.float64],
) -> None:
    for k in range(len(seeds)):
        begin_game(table, player, seeds[k])
        results[k], scores[k] = play_game(table, player, trials)
