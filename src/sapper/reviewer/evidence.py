"""What the clues had proved, move by move, found with as little counting as will do."""

import numpy as np

from sapper.analysis import Analysis, analyse
from sapper.game import Game
from sapper.position import BLANK, COVERED, MINE, Cell, Position

# Nearly every safe move follows from the clues close by. On a board of more cells than
# `SMALL_BOARD`, looking only within each reach in turn keeps the cost of a move constant.
SMALL_BOARD = 1500
REACHES = (4, 12)


class Evidence:
    """Follows a game as it is replayed. What is once proved stays proved, so it is remembered."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._safe = np.zeros((game.height, game.width), np.bool_)
        self._mines = np.zeros_like(self._safe)
        self._reaches = REACHES if self._safe.size > SMALL_BOARD else ()

    def doubt(self, cells: list[Cell]) -> Analysis | None:
        """None if all these cells are proved safe now, or else the analysis that fails to."""
        if self._proved(cells):
            return None
        position = self._game.position
        for reach in self._reaches:
            self._look_around(position, cells[0], reach)
            if self._proved(cells):
                return None
        analysis = analyse(position)
        self._note(analysis, (slice(None), slice(None)))
        return None if self._proved(cells) else analysis

    def _proved(self, cells: list[Cell]) -> bool:
        return all(self._safe[cell] for cell in cells)

    def _look_around(self, position: Position, cell: Cell, reach: int) -> None:
        """Analyse a window alone. It drops clues and the total, so all that it proves is true."""
        top, left = max(cell[0] - reach, 0), max(cell[1] - reach, 0)
        bottom, right = cell[0] + reach + 1, cell[1] + reach + 1
        window = slice(top, bottom), slice(left, right)
        cells = position.cells[window].copy()
        rim = np.zeros(cells.shape, np.bool_)  # clues here see cells outside the window
        rim[0] |= top > 0
        rim[-1] |= bottom < position.height
        rim[:, 0] |= left > 0
        rim[:, -1] |= right < position.width
        covered = cells < 0
        cells[covered] = COVERED
        cells[np.where(covered, self._safe[window], rim)] = BLANK
        cells[self._mines[window]] = MINE
        self._note(analyse(Position(cells)), window)

    def _note(self, analysis: Analysis, window: tuple[slice, slice]) -> None:
        self._safe[window] |= analysis.safe_mask
        self._mines[window] |= analysis.mine_mask
