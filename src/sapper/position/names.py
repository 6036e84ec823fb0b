"""How sentences refer to cells, clues and amounts."""

import re
from collections.abc import Sequence

from sapper.errors import OffBoardError, UnreadableError
from sapper.position.board import Cell, cell_name
from sapper.position.position import Position


def read_cell(name: str, width: int, height: int) -> Cell:
    """The inverse of `cell_name`, on a board of this size."""
    found = re.fullmatch(r"r(\d{1,9})\s*c(\d{1,9})", name.strip().lower())
    if not found:
        raise UnreadableError(f"Cannot read the cell {name!r}: write its row and column as R4C12.")
    row, col = int(found[1]), int(found[2])
    if not (1 <= row <= height and 1 <= col <= width):
        last = f"R{height}C{width}"
        raise OffBoardError(f"R{row}C{col} is off the board, which runs from R1C1 to {last}.")
    return row - 1, col - 1


def named_cell(position: Position, name: str) -> Cell:
    """The inverse of `Position.name`: the cell with this letter, or R3C12."""
    for cell, label in position.labels.items():
        if label.lower() == name.strip().lower():
            return cell
    return read_cell(name, position.width, position.height)


def clue_name(position: Position, at: Cell) -> str:
    """`the 3 at R2C4`, or `the 3'` where a diagram has primed it."""
    if label := position.labels.get(at):
        return f"the {label}"
    return f"the {position.cells[at]} at {cell_name(at)}"


def counted(count: int, noun: str) -> str:
    """`1 mine`, `2 mines`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def percent(chance: float, digits: int = 1) -> str:
    """A chance that is not certain, which rounding therefore never makes 0% or 100%."""
    least = 10.0**-digits
    if 100 * chance < least:
        return f"<{least:.{digits}f}%"
    if 100 * chance > 100 - least:
        return f">{100 - least:.{digits}f}%"
    return f"{100 * chance:.{digits}f}%"


def listing(names: Sequence[str], joiner: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = names
    return f"{', '.join(first)} {joiner} {last}" if first else last
