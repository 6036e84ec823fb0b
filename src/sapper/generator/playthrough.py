"""Play a board as far as logic goes, with a proof of every move."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from sapper.errors import InvalidBoardError
from sapper.game import Game
from sapper.generator.board import Board
from sapper.position import MINE, Cell, Position
from sapper.proof import Prover, Step


@dataclass(frozen=True, slots=True)
class Round:
    """`steps` follow from `before`. Opening the cells that they prove safe gives `after`.

    Mines proved in earlier rounds are known mines in both.
    """

    before: Position
    steps: tuple[Step, ...]
    after: Position


def prove(board: Board) -> Iterator[Round]:
    """Open the easiest safe cells, round after round, until none is left or a guess is forced.

    The proofs see only the position. The mines are used just to say what each opened cell shows.
    """
    if board.start is None:
        raise InvalidBoardError("This board has no start cell, so nothing can be proved on it.")
    before = board.game().position
    while True:
        prover = Prover(before)
        if not (easiest := prover.easiest_cells()):
            return
        steps = prover.walkthrough(easiest)
        after = open_cells(board, before, (c for step in steps for c in step.safe | step.mines))
        yield Round(before, steps, after)
        before = after


def open_cells(board: Board, position: Position, cells: Iterable[Cell]) -> Position:
    """The position once these cells of the board are opened.

    A mine among them becomes a known mine, as do all the rest once every safe cell is open.
    """
    if board.layout.shape != position.cells.shape:
        raise InvalidBoardError(f"The position is not one of a {board.size} board.")
    game, shown = Game.from_layout(board.layout), position.cells.copy()
    for cell in map(position.check, cells):
        if board.layout[cell]:
            shown[cell] = MINE
        else:
            game.open(cell)
    opened = game.position.cells
    shown = np.where(opened >= 0, opened, shown)
    if (shown[~board.layout] >= 0).all():
        shown[board.layout] = MINE
    return position.replace(cells=shown)
