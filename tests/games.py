"""Seeded games for the tests of replays, reviews and the history."""

import random

import numpy as np

from sapper import Action, Game
from sapper.position import cells_where


def on_rows(rows, start="safe"):
    """A game on rows of `.` and `*`."""
    return Game.from_layout(
        np.array([[cell == "*" for cell in row] for row in rows.split()]), start
    )


def wander(seed, size=(9, 9, 10), slips=0.03, start="zero", most_moves=10**9):
    """A game by a player who sees the mines, stays near open cells, and sometimes slips."""
    dice, game = random.Random(seed), Game(*size, start, seed)
    game.open((dice.randrange(game.height), dice.randrange(game.width)))
    layout = game.layout
    while not game.over and len(game.actions) < most_moves:
        cells = game.position.cells
        around = game.position.neighbours(clue := dice.choice(cells_where(cells >= 0)))
        covered = [cell for cell in around if cells[cell] < 0]
        cell = dice.choice(covered if covered and dice.random() < 0.99 else cells_where(cells < 0))
        if not covered and dice.random() < 0.95:
            continue
        thinks_mine = layout[cell] != (dice.random() < slips)
        seconds = round(game.actions[-1].seconds + dice.randrange(1, 90) / 100, 2)
        if dice.random() < 0.3:
            game.play(Action("chord", clue, seconds))
        elif thinks_mine != (cell in game.flags):
            game.play(Action("flag", cell, seconds))
        elif not thinks_mine:
            game.play(Action("open", cell, seconds))
    return game
