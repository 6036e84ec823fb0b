"""How much `deep` gains on `strong`: `python -m benchmarks.deep --start zero --games 2000`.

Two players' win rates differ by the sum, over one's game, of what each of its moves gains on the
other's choice, when the other plays on from both. So `deep` plays real games, and wherever
`strong` would choose another cell, `strong` plays both cells out on the same fresh layouts, with
luck subtracted. That is unbiased, and far less noisy than `sapper bench --against`.
"""

import argparse
import time

import numpy as np

import sapper
from sapper.engine.chance import reseed, scramble
from sapper.engine.codes import SAFE
from sapper.engine.counter import COUNTER, count
from sapper.engine.grid import copy_grid, index_of, show
from sapper.engine.jit import entry, kernel
from sapper.engine.logic import mark_certain
from sapper.engine.minefield import number_cells
from sapper.engine.play.playout import dodge
from sapper.engine.play.selfplay import TABLE, play_game
from sapper.engine.records import allocate
from sapper.engine.sampling import draw_layout
from sapper.generator.seeds import board_seeds
from sapper.guess.efforts import Effort, players

PLAYOUTS = 100


@kernel
def _lay_out(table, counter, cell, seed):
    """Draw a layout in which this cell is safe. One seed gives like layouts for any cell."""
    reseed(table.field.dice, seed)
    reseed(table.spare.dice, ~seed)
    draw_layout(counter, table.field)
    number_cells(table.field, counter.grid)
    if table.field.mined[cell]:
        dodge(counter, table.field, table.spare, cell)


@entry
def mean_score(table, player, trials, counter, cells, mine_count, cell, seed):
    """The player's win chance after this cell, given that it is safe."""
    show(counter.grid, cells, mine_count)
    count(counter)
    mark_certain(counter)
    count(counter)
    index, total = index_of(counter.grid, cell[0], cell[1]), 0.0
    for _ in range(PLAYOUTS):
        seed = scramble(seed + np.uint64(1))
        _lay_out(table, counter, index, seed)
        copy_grid(counter.grid, player.counter.grid)
        player.counter.grid.cells[index] = SAFE
        total += play_game(table, player, trials)[1]
    return total / PLAYOUTS


class Referee:
    def __init__(self, seed):
        self.table, self.counter = allocate(TABLE), allocate(COUNTER, 100_000)
        self.table["scoring"] = True
        self.rng = np.random.default_rng(seed)

    def lead(self, position, move, rival):
        """What a move gains on a rival, if `strong` plays on from both."""
        seed = self.rng.integers(2**64, dtype=np.uint64)
        shared = self.table, *players(Effort.STRONG), self.counter, position.cells
        ours, theirs = (
            each.safety * mean_score(*shared, position.mine_count, each.cell, seed)
            for each in (move, rival)
        )
        return ours - theirs


def gain_in(game, referee, move_times):
    """Play a game as `deep`, until `strong` too has solved it."""
    gain = 0.0
    while not game.over:
        position = game.position
        cells = sapper.analyse(position).safe
        if game.status == "ready":
            cells = [sapper.best_move(position).cell]
        if not cells:
            rival, began = sapper.best_move(position), time.process_time()
            if rival.optimal:
                break
            move = sapper.best_move(position, "deep")
            move_times.append(time.process_time() - began)
            if move.cell != rival.cell:
                gain += referee.lead(position, move, rival)
            cells = [move.cell]
        for cell in cells:
            game.open(cell)
    return gain


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=sapper.Size.parse, default="expert")
    parser.add_argument("--start", type=sapper.Start, default="zero")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    size, referee, gains, times = options.size, Referee(options.seed), [], []
    for seed in board_seeds(options.seed, 0, options.games).tolist():
        game = sapper.Game(size.width, size.height, size.mines, options.start, seed)
        gains.append(100 * gain_in(game, referee, times))
        if len(gains) % 100 == 0 or len(gains) == options.games:
            error = 1.96 * np.std(gains) / len(gains) ** 0.5
            print(
                f"{len(gains)} games: deep gains {np.mean(gains):+.3f} ± {error:.3f} points;"
                f" a guess takes {np.mean(times):.2f} s, and {max(times):.2f} s at worst;"
                f" {time.process_time() / 60:.1f} CPU minutes",
                flush=True,
            )


if __name__ == "__main__":
    main()
