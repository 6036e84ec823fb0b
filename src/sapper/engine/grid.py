"""What a player sees, as one flat array with a margin, so that no kernel tests for edges."""

import numpy as np
from numpy.typing import NDArray

from sapper.engine.codes import BLANK, COVERED, MAX_SIDE
from sapper.engine.jit import Array, Record, entry, kernel, structure

# Two cells of margin all round, a ring for what lies beyond cut sides, and room for a last
# vector to overrun.
CELLS = (MAX_SIDE + 4) * (MAX_SIDE + 6) + 127
OVERRUN = 96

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
def fill(values: Array, start: int, stop: int, value: float) -> None:
    for i in range(np.uint64(start), np.uint64(stop)):
        values[i] = value


@kernel
def copy(source: Array, target: Array, count: int) -> None:
    for i in range(count):
        target[i] = source[i]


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
    fill(grid.cells, 0, extent(grid), BLANK)


@entry
def cover(grid: Record, width: int, height: int, mine_count: int) -> None:
    """Set up an untouched board."""
    frame(grid, width, height, mine_count)
    for row in range(height):
        fill(grid.cells, index_of(grid, row, 0), index_of(grid, row, width), COVERED)


def as_rows(grid: Record, flat: Array) -> NDArray[np.int8]:
    """A (height, width) view of an array that is laid out like the grid."""
    first, stride, height = grid["first"], grid["stride"], grid["height"]
    rows: NDArray[np.int8] = flat[first : first + height * stride].reshape(height, stride)
    return rows[:, : grid["width"]]
