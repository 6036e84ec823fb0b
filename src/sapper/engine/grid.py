"""What a player sees, as one flat array with a margin, so that no kernel tests for edges."""

import numpy as np
from numpy.typing import NDArray

from sapper.engine.codes import BLANK, COVERED, FLAG, MAX_SIDE
from sapper.engine.jit import entry, kernel
from sapper.engine.lanes import LANES, Lanes, load, store
from sapper.engine.records import Record, Span, structure

# Two cells of margin all round, a ring for what lies beyond cut sides, and room for a last
# vector to overrun.
CELLS = (MAX_SIDE + 4) * (MAX_SIDE + 6) + 127
OVERRUN = 2 * LANES

GRID = structure(
    width=np.int64,
    height=np.int64,
    stride=np.int64,
    first=np.int64,  # the index of the top left cell
    end=np.int64,  # one past the index of the bottom right cell
    mine_count=np.int64,  # the total, or UNKNOWN_TOTAL
    around=(np.int64, 8),  # from a cell's index to its neighbours', in reading order
    cells=(np.int8, CELLS),
)
UNKNOWN_TOTAL = -1


@kernel
def index_of(grid: Record, row: int, col: int) -> int:
    index: int = grid.first + row * grid.stride + col
    return index


@kernel
def cell_of(grid: Record, index: int) -> tuple[int, int]:
    offset = index - grid.first
    return offset // grid.stride, offset % grid.stride


@kernel
def fill(values: Span, start: int, stop: int, value: float) -> None:
    for i in range(start, stop):
        values[i] = value


@kernel
def sum_around(values: Span, index: int, stride: int) -> Lanes:
    """For 32 cells from `index` on, the sum over each one's eight neighbours."""
    up, down = index - stride, index + stride
    return (
        (load(values, up - 1) + load(values, up) + load(values, up + 1))
        + (load(values, index - 1) + load(values, index + 1))
        + (load(values, down - 1) + load(values, down) + load(values, down + 1))
    )


@kernel
def extent(grid: Record) -> int:
    """How much of a flat array this board uses, margins included."""
    used: int = grid.end + grid.first + OVERRUN
    return used


@kernel
def frame(grid: Record, width: int, height: int, mine_count: int) -> None:
    """Size the grid, and leave every cell blank."""
    stride = width + 2
    grid.width, grid.height, grid.stride, grid.mine_count = width, height, stride, mine_count
    grid.first = 2 * stride + 2
    grid.end = index_of(grid, height - 1, width)
    for k in range(8):
        place = k + (k >= 4)
        grid.around[k] = (place // 3 - 1) * stride + place % 3 - 1
    for index in range(0, extent(grid), LANES):
        store(grid.cells, index, BLANK)


@kernel
def copy_grid(source: Record, target: Record) -> None:
    frame(target, source.width, source.height, source.mine_count)
    for index in range(source.first, source.end, LANES):
        store(target.cells, index, load(source.cells, index))


@kernel
def show(grid: Record, cells: NDArray[np.int8], mine_count: int) -> None:
    """Set the grid to a position's cells. Flags are not evidence, so they become covered."""
    height, width = cells.shape
    frame(grid, width, height, mine_count)
    for row in range(height):
        start = index_of(grid, row, 0)
        for col in range(width):
            code = cells[row, col]
            grid.cells[start + col] = COVERED if code == FLAG else code


@entry
def cover(grid: Record, width: int, height: int, mine_count: int) -> None:
    """Set up an untouched board."""
    frame(grid, width, height, mine_count)
    for row in range(height):
        fill(grid.cells, index_of(grid, row, 0), index_of(grid, row, width), COVERED)


def as_rows(grid: Record, flat: NDArray[np.int8]) -> NDArray[np.int8]:
    """A (height, width) view of an array that is laid out like the grid."""
    first, stride, height = grid["first"], grid["stride"], grid["height"]
    rows: NDArray[np.int8] = flat[first : first + height * stride].reshape(height, stride)
    return rows[:, : grid["width"]]
