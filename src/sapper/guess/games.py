"""Compiled self-play: the games that `best_move` would play, without leaving the engine."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sapper.analysis import analyse
from sapper.engine.play.selfplay import TABLE, UNFINISHED, WON, play_seeds
from sapper.engine.records import Record, allocate
from sapper.game import Game, Status
from sapper.guess.advice import best_move
from sapper.guess.efforts import Effort, players
from sapper.position import Size, Start


@dataclass(frozen=True)
class Results:
    """By game: whether it was `won`, and a `score` with the same mean and less luck.

    The score is the chance of surviving the game's guesses. If it was not asked for, it is `won`.
    """

    won: NDArray[np.bool_]
    score: NDArray[np.float64]


def set_table(table: Record, size: Size, start: Start) -> None:
    size.check(start)
    table["width"], table["height"], table["mine_count"] = size.width, size.height, size.mines
    table["first_row"], table["first_col"] = start.best_cell(size)
    table["reach"] = start.reach


def play_games(
    size: Size, start: Start | str, effort: Effort | str, seeds: Iterable[int], scores: bool = False
) -> Results:
    """Play `Game(..., seed=seed)` for each seed, as `best_move` would. `scores` costs more."""
    start, effort, numbers = (
        Start(start),
        Effort(effort),
        np.array([int(s) % 2**64 for s in seeds], np.uint64),
    )
    table = allocate(TABLE)
    set_table(table, size, start)
    table["scoring"] = scores
    results, score = np.empty(len(numbers), np.int8), np.empty(len(numbers))
    play_seeds(table, *players(effort), numbers, results, score)
    won = results == WON
    for k in np.flatnonzero(results == UNFINISHED):
        game = Game(size.width, size.height, size.mines, start, int(numbers[k]))
        score[k] = won[k] = play(game, effort)
    return Results(won, score if scores else won.astype(np.float64))


def play(game: Game, effort: Effort) -> bool:
    """Play a game out through the library, which copes with positions too wide to count."""
    while not game.over:
        for cell in analyse(game.position).safe or [best_move(game.position, effort).cell]:
            game.open(cell)
    return game.status is Status.WON
