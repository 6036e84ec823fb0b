"""Play by logic alone: open whatever is proved safe, until nothing is.

The deductions read only `counter.grid`. The minefield does nothing but answer clicks.
"""

from sapper.engine.codes import COVERED, MINE, SAFE
from sapper.engine.counter import step_at, use_clues, use_total
from sapper.engine.grid import extent
from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, load, select, store
from sapper.engine.pairs import mark_pairs
from sapper.engine.records import Record
from sapper.engine.rules import apply_rules, count_cells, read_grid
from sapper.engine.sweep import COUNTED, TOO_WIDE

CLEARED, STUCK, UNCOUNTABLE = 0, 1, TOO_WIDE


@kernel
def _open_safe_cells(field: Record, grid: Record, start: int, stop: int) -> None:
    for index in range(start, stop, LANES):
        cells = load(grid.cells, index)
        store(grid.cells, index, select(cells == SAFE, load(field.numbers, index), cells))


@kernel
def play_single_clues(counter: Record, field: Record) -> None:
    """Open the cells marked `SAFE`, and go on for as long as one clue at a time proves more."""
    grid = counter.grid
    read_grid(counter.rules, grid)
    start, stop = grid.first, grid.end
    while start < stop:
        counter.work += (stop - start) // 12
        _open_safe_cells(field, grid, start, stop)
        start, stop = apply_rules(counter.rules, grid, start, stop)


@kernel
def mark_certain(counter: Record) -> bool:
    """Mark what `use_clues` or `use_total` has proved. True if any cell is safe."""
    grid, frontier, found = counter.grid, counter.frontier, False
    for k in range(frontier.cell_count):
        step = step_at(counter, frontier.cells[k])
        if step.options == 1:
            grid.cells[frontier.cells[k]], found = SAFE, True
        elif step.options == 1 << step.size:
            grid.cells[frontier.cells[k]] = MINE
    if frontier.interior and not (counter.interior_can_be_mined & counter.interior_can_be_clear):
        found |= counter.interior_can_be_clear
        for index in range(grid.first, grid.end):
            if grid.cells[index] == COVERED and frontier.touching[index] == 0:
                grid.cells[index] = SAFE if counter.interior_can_be_clear else MINE
    return found


@kernel
def play_logic(counter: Record, field: Record) -> int:
    """Open the cells marked `SAFE`, and all that can then be proved: CLEARED, STUCK or UNCOUNTABLE.

    Every proved mine is left marked `MINE`.
    """
    while True:
        play_single_clues(counter, field)
        counter.work += extent(counter.grid) // 2
        if mark_pairs(counter.rules, counter.grid):  # a short cut: the sweep finds these too
            continue
        if use_clues(counter) != COUNTED:
            return UNCOUNTABLE
        if mark_certain(counter):
            continue
        if use_total(counter) != COUNTED:
            return UNCOUNTABLE
        if not mark_certain(counter):
            return STUCK if count_cells(counter.grid, COVERED) else CLEARED
