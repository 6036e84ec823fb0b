"""Traps: mines that can change places without changing any number, which no logic can find.

Most layouts that need a guess hold one of the two smallest kinds, and looking for those takes
far less time than playing. Only layouts that play would reject are rejected.
"""

from sapper.engine.codes import BLANK
from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, Lanes, bits, load
from sapper.engine.records import Record


@kernel
def _mute(field: Record, grid: Record, index: int) -> Lanes:
    """Which of 32 cells will never show a number: mines, and cells off the board."""
    return (load(field.mined, index) == 1) | (load(grid.cells, index) == BLANK)


@kernel
def _differ(field: Record, grid: Record, index: int, step: int) -> Lanes:
    """Where a cell and the one `step` on are a mine and a safe cell, both on the board."""
    on_board = (load(grid.cells, index) != BLANK) & (load(grid.cells, index + step) != BLANK)
    return on_board & (load(field.mined, index) != load(field.mined, index + step))


@kernel
def has_trap(field: Record, grid: Record) -> bool:
    """Whether there is a pair with mute cells across both ends, or a checked 2x2 block with mute
    cells beyond its corners.
    """
    down = grid.stride
    for index in range(grid.first, grid.end, LANES):
        block = _differ(field, grid, index, 1)
        across, upright = block, _differ(field, grid, index, down)
        block = block & upright & _differ(field, grid, index + 1, down)
        for k in range(-1, 2):
            beside, above = index + k * down, index + k - down
            across = across & _mute(field, grid, beside - 1) & _mute(field, grid, beside + 2)
            upright = upright & _mute(field, grid, above) & _mute(field, grid, above + 3 * down)
        for left in (index - down - 1, index + 2 * down - 1):
            block = block & _mute(field, grid, left) & _mute(field, grid, left + 3)
        if bits(across | upright | block):
            return True
    return False
