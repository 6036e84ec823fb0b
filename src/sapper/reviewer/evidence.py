"""What the clues had proved, move by move, found with as little counting as will do."""

import numpy as np

from sapper.analysis import Analysis, analyse
from sapper.game import Game
from sapper.position import BLANK, COVERED, MINE, Cell, Position

# Nearly every safe move follows from the clues close by. On a board of more cells than
# `SMALL_BOARD`, looking only within each reach in turn keeps the cost of a move constant.
SMALL_BOARD = 1500
REACHES = (4, 12)

# A guess costs a unit for each cell of the board. Only someone who knows the mines can survive
# enough guesses to spend this, and clicking all over a large board would take hours to judge.
WORK_BUDGET = 6_000_000


class Evidence:
    """Follows a game as it is replayed. What is once proved stays proved, so it is remembered."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._safe = np.zeros((game.height, game.width), np.bool_)
        self._mines = np.zeros_like(self._safe)
        self._work = 0
        self._reaches = REACHES if self._safe.size > SMALL_BOARD else ()

    @property
    def spent(self) -> bool:
        return self._work >= WORK_BUDGET

    def plainly_safe(self, cells: list[Cell]) -> bool:
        """Whether what is remembered, or the clues close by, prove all these cells safe."""
        for reach in self._reaches:
            if not self._proved(cells):
                self._look_around(self._game.position, cells[0], reach)
        return self._proved(cells)

    def doubt(self, cells: list[Cell]) -> Analysis | None:
        """None if the whole board proves all these cells safe, or else its analysis."""
        analysis = analyse(self._game.position)
        self._note(analysis, (slice(None), slice(None)))
        proved = self._proved(cells)
        if analysis.too_wide:
            self._work += WORK_BUDGET // 2
        elif not proved:
            self._work += self._safe.size
        return None if proved else analysis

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
