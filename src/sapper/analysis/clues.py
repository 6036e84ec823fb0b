"""A position's clues as equations, and how they link up through the cells that they share.

Past a cut side lies one more line of covered cells, which the clues on that side can see.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper.position import BLANK, COVERED, FLAG, MINE, Cell, Position, Side, cells_where
from sapper.position.masks import Mask, count_around, spread

AROUND = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


class Clue(NamedTuple):
    """The number at `at` says that `cells` hold exactly `need` mines."""

    at: Cell
    need: int
    cells: frozenset[Cell]

    def given(self, facts: Mapping[Cell, bool]) -> "Clue":
        """What is left of it once some cells are known: true for a mine, false for safe."""
        known = [cell for cell in self.cells if cell in facts]
        if not known:
            return self
        mines = sum(facts[cell] for cell in known)
        return Clue(self.at, self.need - mines, self.cells.difference(known))

    @property
    def broken(self) -> bool:
        return not 0 <= self.need <= len(self.cells)


class Clues:
    """Every clue of a position, less its known mines. Each is built when first asked for."""

    def __init__(self, position: Position) -> None:
        self.position = position
        framed = _frame(position)
        self._covered = (framed == COVERED) | (framed == FLAG)
        self.numbered = position.cells >= 0
        self.room = _beside_clues(self._covered)
        self.need = position.cells - _beside_clues(framed == MINE)
        self._built: dict[Cell, Clue] = {}
        self._touching: dict[Cell, list[Clue]] = {}

    def __getitem__(self, at: Cell) -> Clue:
        if (clue := self._built.get(at)) is None:
            row, col = at
            covered = self._covered.item
            cells = [(row + r, col + c) for r, c in AROUND if covered(row + r + 1, col + c + 1)]
            clue = self._built[at] = Clue(at, self.need.item(at), frozenset(cells))
        return clue

    def touching(self, cell: Cell) -> list[Clue]:
        """The clues that see a covered cell, in reading order."""
        if (clues := self._touching.get(cell)) is None:
            numbered = self.numbered.item
            clues = [self[at] for at in self.position.neighbours(cell) if numbered(at)]
            self._touching[cell] = clues
        return clues

    def known_mines(self, at: Cell) -> list[Cell]:
        """The mines beside a clue that the position itself shows."""
        shown = self.position.cells.item
        if shown(at) == self[at].need:
            return []
        return [cell for cell in self.position.neighbours(at) if shown(cell) == MINE]

    def where(self, mask: Mask) -> list[Clue]:
        return [self[at] for at in cells_where(mask & self.numbered)]

    def plain_mines(self) -> tuple[list[Cell], list[Clue]]:
        """The mines that one clue shows at a glance, and the clues that see anything else.

        Behind the frontier that is nearly every mine and no clue, so what follows costs in
        proportion to the frontier, not to the board.
        """
        full = np.zeros_like(self._covered)
        full[1:-1, 1:-1] = self.numbered & (self.need == self.room)
        mined = self._covered & spread(full)
        mines = [(row - 1, col - 1) for row, col in cells_where(mined)]
        near = _beside_clues(mined)
        return mines, self.where((near < self.room) | (near != self.need))


def _beside_clues(framed: Mask) -> NDArray[np.int8]:
    """For each cell inside the frame, how many of its neighbours are in the mask."""
    return count_around(framed)[1:-1, 1:-1]


def _frame(position: Position) -> NDArray[np.int8]:
    framed = np.full((position.height + 2, position.width + 2), COVERED, np.int8)
    framed[1:-1, 1:-1] = position.cells
    edges = {
        Side.TOP: framed[0],
        Side.BOTTOM: framed[-1],
        Side.LEFT: framed[:, 0],
        Side.RIGHT: framed[:, -1],
    }
    for side, edge in edges.items():
        if side not in position.cut:
            edge[:] = BLANK
    return framed


def cells_of(clues: Iterable[Clue]) -> frozenset[Cell]:
    return frozenset().union(*(clue.cells for clue in clues))


def by_cell(clues: Iterable[Clue]) -> dict[Cell, list[Clue]]:
    """For each covered cell, those of these clues that see it."""
    seen_by: dict[Cell, list[Clue]] = {}
    for clue in clues:
        for cell in clue.cells:
            seen_by.setdefault(cell, []).append(clue)
    return seen_by


def linked(cells: Iterable[Cell], seen_by: Mapping[Cell, list[Clue]]) -> list[Clue]:
    """The clues that a chain of shared cells joins to these cells, nearest first."""
    queue = sorted(cells)
    queued = set(queue)
    found: dict[Clue, None] = {}
    for cell in queue:
        for clue in seen_by.get(cell, ()):
            if clue not in found:
                found[clue] = None
                queue += sorted(clue.cells - queued)
                queued |= clue.cells
    return list(found)


def components(clues: Collection[Clue]) -> list[list[Clue]]:
    """The clues in groups that share no cell. A clue that sees no cell is left out."""
    seen_by = by_cell(clues)
    groups: list[list[Clue]] = []
    placed: set[Clue] = set()
    for clue in clues:
        if clue.cells and clue not in placed:
            groups.append(linked(clue.cells, seen_by))
            placed.update(groups[-1])
    return groups
