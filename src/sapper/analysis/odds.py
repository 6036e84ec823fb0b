"""`analyse` and its result."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sapper.analysis.conflict import conflict_error
from sapper.analysis.counting import Cells, Risks, count, fits, frozen
from sapper.analysis.wide import count_wide
from sapper.engine.grid import UNKNOWN_TOTAL
from sapper.errors import ImpossiblePositionError, InvalidBoardError
from sapper.position import COVERED, Cell, Position, Side, Size, cells_where

DEFAULT_DENSITY = 0.2  # about Expert's


class Analysis:
    """The odds of a position.

    `mine_probability` is a (height, width) array, NaN on open cells. It is exactly 0 or 1 only
    where that is proved. `density` is the stated density that the odds rest on, or None if they
    use the mine total. If the position was `too_wide` to count, the odds are an estimate and
    some certain cells may be missed.

    Before the `first_click` under a start rule any one click is safe, so every probability is
    0, but `safe`, whose cells can all be opened together, holds just the best cell to start on.
    """

    def __init__(
        self, position: Position, risks: Risks, density: float | None, too_wide: bool
    ) -> None:
        self.position = position
        self.mine_probability = risks
        self.density = density
        self.too_wide = too_wide

    @property
    def exact(self) -> bool:
        return self.density is None and not self.too_wide

    @property
    def first_click(self) -> bool:
        return self.position.start is not None

    @property
    def safe_mask(self) -> NDArray[np.bool_]:
        mask: NDArray[np.bool_] = self.mine_probability == 0
        if self.first_click:
            mask[:] = False
            mask[_first_cell(self.position)] = True
        return mask

    @property
    def mine_mask(self) -> NDArray[np.bool_]:
        mask: NDArray[np.bool_] = self.mine_probability == 1
        return mask

    @cached_property
    def safe(self) -> frozenset[Cell]:
        """The covered cells that are safe in every layout."""
        return frozenset(cells_where(self.safe_mask))

    @cached_property
    def mines(self) -> frozenset[Cell]:
        """The cells that are mines in every layout, known mines included."""
        return frozenset(cells_where(self.mine_mask))

    def __repr__(self) -> str:
        odds = "exact" if self.exact else "estimated"
        return f"<Analysis: {len(self.safe)} safe, {len(self.mines)} mines, {odds} odds>"


def analyse(position: Position, density: float | None = None) -> Analysis:
    """Each covered cell's chance of a mine, and the cells that are certain.

    With no total, or with a cut side, the clues alone decide what is certain, and the odds take
    each cell to be a mine with chance `density` (0.2 by default) before the clues are read.
    Raises `ImpossiblePositionError` if no layout fits, naming a smallest set of clues that
    conflict. That takes longer than `is_possible`.
    """
    cells, total = position.cells, position.mine_count
    try:
        if total is None or position.cut or position.start:
            return _analyse_special(position, density)
        risks = np.empty(cells.shape)
        exact = count(cells, total, 0.0, risks) or count_wide(cells, total, 0.0, risks)
    except ImpossiblePositionError:
        raise conflict_error(position) from None
    return Analysis(position, risks, None, not exact)


def _analyse_special(position: Position, density: float | None) -> Analysis:
    cells, board = beyond_cuts(position)
    total, stated = total_or_density(position, density)
    risks = np.zeros(cells.shape)
    if position.start:
        Size(position.width, position.height, max(total, 0)).check(position.start)
        return Analysis(position, risks[board], stated, False)
    exact = count(cells, total, stated or 0.0, risks) or count_wide(
        cells, total, stated or 0.0, risks
    )
    return Analysis(position, risks[board].copy(), stated, not exact)


def total_or_density(position: Position, density: float | None) -> tuple[int, float | None]:
    """The total for the engine, and the density that stands in where the total is no use."""
    if position.mine_count is not None and not position.cut:
        return position.mine_count, None
    if density is not None and not 0.001 <= density <= 0.999:
        raise InvalidBoardError(f"A density is a fraction from 0.001 to 0.999, not {density}.")
    return UNKNOWN_TOTAL, DEFAULT_DENSITY if density is None else float(density)


def beyond_cuts(position: Position) -> tuple[Cells, tuple[slice, slice]]:
    """The cells, with a covered row beyond each cut side; and where the board lies in them."""
    if not position.cut:
        return position.cells, (slice(0, None), slice(0, None))
    top, right, bottom, left = (int(side in position.cut) for side in Side)
    cells = np.pad(position.cells, ((top, bottom), (left, right)), constant_values=COVERED)
    return frozen(cells), (slice(top, top + position.height), slice(left, left + position.width))


def _first_cell(position: Position) -> Cell:
    assert position.start
    size = Size(position.width, position.height, position.mine_count or 0)
    best = position.start.best_cell(size)
    unflagged = position.cells == COVERED
    return best if unflagged[best] or not unflagged.any() else cells_where(unflagged)[0]


def is_possible(position: Position) -> bool:
    """False if it is quickly proved that no layout fits. True if it is too wide to tell."""
    return fits(beyond_cuts(position)[0], total_or_density(position, None)[0])
