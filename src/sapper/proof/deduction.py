"""A deduction: a step that has been found, and not yet put into words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from sapper.position import Cell
from sapper.proof.rules import Rule

Facts: TypeAlias = Mapping[Cell, bool]  # proved cells: true for a mine


@dataclass(frozen=True, slots=True, eq=False)
class Deduction:
    """`found` follows from `clues`, once the cells in `needs` are proved.

    `needs` holds no more than the argument uses: "all mines", for one, needs to know which
    neighbours are safe, but not which are mines.
    """

    rule: Rule
    clues: tuple[Cell, ...]
    found: Facts
    needs: tuple[Cell, ...]


def verdicts(safe: Iterable[Cell] = (), mines: Iterable[Cell] = ()) -> dict[Cell, bool]:
    return dict.fromkeys(safe, False) | dict.fromkeys(mines, True)


def proved(cells: Iterable[Cell], facts: Facts, mine: bool) -> list[Cell]:
    """Those of these cells that are proved to be mines, or else safe."""
    return [cell for cell in cells if facts.get(cell) is mine]
