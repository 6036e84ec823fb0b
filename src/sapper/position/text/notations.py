"""What each symbol means in each notation."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from sapper.engine.codes import BLANK, COVERED, FLAG, MINE
from sapper.position.board import Cell, Choice


class Notation(Choice):
    """A way to write a position. Of two that read a text alike, the earlier is named."""

    NATIVE = "native"
    MINE = "mine"
    MINESWEEPR = "minesweepr"
    MINESOLVER = "minesolver"
    TATHAM = "tatham"
    REDDIT = "reddit"
    METASWEEPER = "metasweeper"
    ARRAY = "array"
    EMOJI = "emoji"
    DIAGRAM = "diagram"

    @property
    def legend(self) -> str:
        """The symbols that tell this notation from the others."""
        return _LEGENDS[self]


@dataclass(frozen=True, slots=True, eq=False)
class Transcript:
    """One reading of a text, with what its reader should be told about it."""

    cells: NDArray[np.int8]
    notation: Notation
    notes: tuple[str, ...] = ()
    labels: Mapping[Cell, str] = field(default_factory=dict)
    mines: int | None = None


_LEGENDS = {
    Notation.NATIVE: "'.' covered, 'F' flag, 'X' known mine",
    Notation.MINE: "'H' covered, 'F' flag",
    Notation.MINESWEEPR: "'x' covered, '.' zero, '*' flag",
    Notation.MINESOLVER: "'#' covered, '.' zero, '*' flag",
    Notation.TATHAM: "'?' covered, '-' zero, '*' flag",
    Notation.REDDIT: "'.' covered, a space zero, 'F' flag",
    Notation.METASWEEPER: "'U' covered, 'F' flag",
    Notation.ARRAY: "10 covered, 11 known mine",
    Notation.EMOJI: "a square covered, a keycap open",
    Notation.DIAGRAM: "a letter or an empty field covered, 'X' known mine",
}

EMPTY = ""  # a field with nothing in it, or a space where cells are not separated
_CLUES = {str(number): number for number in range(9)}


def _either_case(symbols: dict[str, int]) -> dict[str, int]:
    return _CLUES | {symbol.lower(): code for symbol, code in symbols.items()} | symbols


# Another program's "mine" is a flag wherever a player could have put it there.
SYMBOLS: dict[Notation, dict[str, int]] = {
    Notation.NATIVE: _either_case({".": COVERED, "F": FLAG, "X": MINE, "-": BLANK}),
    # Minesweeper Explorer's "m" is a mine that the player has not seen, and must not see here.
    Notation.MINE: _either_case(
        {"H": COVERED, "?": COVERED, "F": FLAG, "O": FLAG, "I": MINE, "M": FLAG, "m": COVERED}
    ),
    Notation.MINESWEEPR: _either_case({"X": COVERED, ".": 0, "*": FLAG}),
    Notation.MINESOLVER: _either_case({"#": COVERED, ".": 0, "*": FLAG, "*1": FLAG}),
    # "!" marks a wrong flag as well as a mine.
    Notation.TATHAM: _either_case({"?": COVERED, "-": 0, "*": FLAG, "!": FLAG}),
    Notation.REDDIT: _either_case({".": COVERED, EMPTY: 0, "F": FLAG, "?": BLANK}),
    Notation.METASWEEPER: _either_case({"U": COVERED, "F": FLAG, "#": FLAG, "X": MINE}),
    Notation.ARRAY: _either_case({"10": COVERED, "-1": COVERED, "11": MINE, "12": BLANK}),
    Notation.EMOJI: _either_case(
        {"⬜": COVERED, "🟦": COVERED, "🚩": FLAG, "💣": MINE, "💥": MINE}
    ),
}

# Symbols whose nearest meaning here is worth a word.
REMARKS = {
    (Notation.REDDIT, "?"): "Each '?' was read as an open cell whose number is not given.",
    (Notation.ARRAY, "12"): "Each 12 (known safe) was read as an open cell with no number given.",
}
