"""What play can never find out: unavoidable 50/50s, and cells with only one number to show."""

from contextlib import suppress

import numpy as np

from sapper.analysis import Analysis, analyse, find_layout, is_possible
from sapper.analysis.counting import count, frozen
from sapper.engine.codes import SAFE
from sapper.engine.play.forced import MOST_POCKET_LAYOUTS, label_fifty_fifties
from sapper.engine.play.listing import LISTING
from sapper.engine.records import allocate
from sapper.errors import SapperError
from sapper.position import BLANK, MINE, Cell, Position, cells_where
from sapper.position.masks import Mask, count_around, spread

_SAMPLES = 8
_ROOMY = 20  # cells: an interior this large lets any of its cells be a mine or not


def fifty_fifties(position: Position) -> list[frozenset[Cell]]:
    """The sets of cells with two equally likely layouts, between which no clue can ever decide.

    None are claimed unless the position has exact odds.
    """
    analysis = analyse(position)
    if not analysis.exact or analysis.first_click or position.mine_count is None:
        return []
    cells = position.cells.copy()
    cells[analysis.safe_mask], cells[analysis.mine_mask] = SAFE, MINE
    labels = np.zeros(cells.shape, np.int64)
    if counter := count(frozen(cells), position.mine_count, 0.0, np.empty(cells.shape)):
        label_fifty_fifties(counter, allocate(LISTING, MOST_POCKET_LAYOUTS), labels)
    found = [frozenset(cells_where(labels == label)) for label in np.unique(labels[labels > 0])]
    return found + _hidden_pair(analysis)


def _hidden_pair(analysis: Analysis) -> list[frozenset[Cell]]:
    """The interior, if it is two cells that the total gives one mine and nothing else can see."""
    position = analysis.position
    interior = position.covered & ~spread(position.cells >= 0)
    if interior.sum() != 2 or (analysis.mine_probability[interior] % 1 == 0).any():
        return []
    witnesses = position.covered & ~analysis.mine_mask & ~interior & (count_around(interior) == 1)
    alike = (
        position.replace(cells=np.where(interior, code, position.cells)) for code in (MINE, BLANK)
    )
    return (
        []
        if witnesses.any() or any(map(is_possible, alike))
        else [frozenset(cells_where(interior))]
    )


def dead_cells(position: Position) -> frozenset[Cell]:
    """The covered cells that can show only one number, so that opening them tells nothing more."""
    analysis = analyse(position)
    if analysis.too_wide or analysis.first_click:
        return frozenset()
    suspects = position.covered & ~analysis.mine_mask
    interior = suspects & ~analysis.safe_mask & ~spread(position.cells >= 0)
    if interior.sum() >= _ROOMY:
        suspects &= count_around(interior) == 0
    layouts = []
    if not position.cut:  # a drawn layout leaves out the mines beyond a cut
        with suppress(SapperError):  # too wide to draw from, though windows made it countable
            layouts = [find_layout(position, seed=seed) for seed in range(_SAMPLES)]
    return frozenset(cell for cell in cells_where(suspects) if _is_dead(position, cell, layouts))


def _is_dead(position: Position, cell: Cell, layouts: list[Mask]) -> bool:
    """Sampled layouts settle most cells quickly; counting settles the rest."""
    around = position.neighbours(cell)
    numbers = {sum(layout[near] for near in around) for layout in layouts if not layout[cell]}
    cells = position.cells.copy()
    for number in range(9):
        if len(numbers) < 2 and number not in numbers:
            cells[cell] = number
            if is_possible(position.replace(cells=cells)):
                numbers.add(number)
    return len(numbers) < 2
