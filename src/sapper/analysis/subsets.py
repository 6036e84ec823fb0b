"""Questions about only some of a position's clues, answered by the engine's counting."""

from collections.abc import Callable, Collection, Sequence, Set
from itertools import islice
from typing import TypeVar

import numpy as np

from sapper.analysis.clues import Clue, cells_of
from sapper.analysis.counting import Cells, fits, frozen
from sapper.engine.grid import UNKNOWN_TOTAL
from sapper.position import BLANK, COVERED, Cell

T = TypeVar("T")


def can_hold(
    clues: Collection[Clue], mines: int | None = None, covered: Set[Cell] = frozenset()
) -> bool:
    """Whether some layout meets all these clues.

    With `mines`, it must have exactly that many among the clues' cells and `covered`.
    False is certain. True is also the answer when the clues are too wide to count.
    """
    if any(clue.broken for clue in clues):
        return False
    clues = [clue for clue in clues if clue.cells]
    cells = cells_of(clues)
    if mines is None:
        return not clues or fits(_grid_of(clues, cells), UNKNOWN_TOTAL)
    # Cells that no clue sees only widen the range of the clues' own total, so few are needed.
    spare = covered - cells
    least, most = max(mines - len(spare), 0), min(mines, len(cells))
    if least > most or not clues:
        return least <= most
    return fits(_grid_of(clues, cells.union(islice(spare, most - least))), most)


def totals(clues: Collection[Clue]) -> list[int]:
    """Each number of mines that the cells of these clues can hold, in order."""
    most = min(len(cells_of(clues)), sum(clue.need for clue in clues))
    least = max(clue.need for clue in clues)
    if len(clues) == 1:
        return [least]
    return [mines for mines in range(least, most + 1) if can_hold(clues, mines)]


def _grid_of(clues: Collection[Clue], cells: Set[Cell]) -> Cells:
    """The smallest grid that holds these clues and covered cells, and nothing else."""
    places = np.array([*(clue.at for clue in clues), *cells])
    places -= places.min(axis=0)
    grid = np.full(places.max(axis=0) + 1, BLANK, np.int8)
    grid[places[:, 0], places[:, 1]] = [clue.need for clue in clues] + [COVERED] * len(cells)
    return frozen(grid)


def irreducible(items: Sequence[T], suffice: Callable[[list[T]], bool]) -> list[T]:
    """Some items that suffice, none of which can be spared. All of them together must suffice.

    Earlier items are preferred. This is Junker's QuickXplain, which halves the list, and so
    asks about k log n questions to keep k items of n.
    """

    def needed(kept: list[T], rest: Sequence[T], ask: bool) -> list[T]:
        if ask and suffice(kept):
            return []
        if len(rest) <= 1:
            return list(rest)
        first, second = rest[: len(rest) // 2], rest[len(rest) // 2 :]
        from_second = needed([*kept, *first], second, True)
        return needed(kept + from_second, first, bool(from_second)) + from_second

    return needed([], items, True)


def shortest_start(items: Sequence[T], suffice: Callable[[list[T]], bool]) -> list[T]:
    """The first 4, 8, 16... items that suffice, so that no question is wider than it must be."""
    length = 4
    while length < len(items) and not suffice(list(items[:length])):
        length *= 2
    return list(items[:length])
