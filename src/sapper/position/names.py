"""How sentences refer to cells, clues and amounts."""

from collections.abc import Sequence

from sapper.position.board import Cell, cell_name
from sapper.position.position import Position


def clue_name(position: Position, at: Cell) -> str:
    """`the 3 at R2C4`, or `the 3'` where a diagram has primed it."""
    if label := position.labels.get(at):
        return f"the {label}"
    return f"the {position.cells[at]} at {cell_name(at)}"


def counted(count: int, noun: str) -> str:
    """`1 mine`, `2 mines`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listing(names: Sequence[str], joiner: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = names
    return f"{', '.join(first)} {joiner} {last}" if first else last
