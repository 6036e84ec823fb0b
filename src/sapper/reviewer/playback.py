"""What a display needs to show a game at any move, with no rules of its own."""

import numpy as np
from numpy.typing import NDArray

from sapper.game import Game
from sapper.position.masks import spread

NEVER = -1


def opening_moves(game: Game) -> NDArray[np.int32]:
    """For each cell, the index in `game.actions` of the move that opened it, or `NEVER`."""
    again = Game.from_layout(game.layout)
    zeros = ~spread(game.layout)
    opened = np.full(zeros.shape, NEVER, np.int32)
    for index, action in enumerate(game.actions):
        targets = again.targets(action)
        again.play(action)
        if again.exploded:
            break
        if any(zeros[cell] for cell in targets):  # only a flood needs a look at the whole board
            opened[(opened == NEVER) & (again.position.cells >= 0)] = index
        for cell in targets:
            opened[cell] = index
    return opened
