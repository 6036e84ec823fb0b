"""Teaching diagrams, whose covered cells are letters."""

import re
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from sapper.engine.codes import BLANK, COVERED, FLAG, MINE
from sapper.position.board import Cell, cell_name, cells_where
from sapper.position.masks import count_around
from sapper.position.text.fields import Fields, realign
from sapper.position.text.notations import EMPTY, SYMBOLS, Notation, Transcript

_PRIMED_CLUE = re.compile(r"[0-8]'{1,3}")
_LETTERS = ascii_lowercase.replace("x", "")


def read_diagram(fields: Fields) -> Transcript | None:
    """The diagram that the fields make, or None if they make none."""
    # A short row has lost its empty fields only where the grid shows that it uses them.
    uses_gaps = not fields.symbols.isdisjoint([EMPTY, "a", "A"])
    if fields.ragged and fields.separated and uses_gaps:
        fields = realign(fields).padded()
    symbols = {symbol.lower() for symbol in fields.symbols}
    # "F" is a flag until the letters have run that far.
    letters = symbols & (set(_LETTERS) if "e" in symbols else set(_LETTERS) - {"f"})
    primed = set(filter(_PRIMED_CLUE.fullmatch, symbols))
    codes = SYMBOLS[Notation.NATIVE] | dict.fromkeys([*letters, EMPTY], COVERED)
    codes |= {clue: int(clue[0]) for clue in primed}
    if fields.ragged or not symbols <= codes.keys():
        return None
    rows = [[symbol.lower() for symbol in row] for row in fields.rows]
    cells = np.array([[codes[symbol] for symbol in row] for row in rows], np.int8)
    names = letters | primed
    labels = {(r, c): s for r, row in enumerate(rows) for c, s in enumerate(row) if s in names}
    if not letters:
        return (
            Transcript(cells, Notation.DIAGRAM, (), labels) if names or EMPTY in symbols else None
        )
    # Stray letters in a typed grid are slips, not names.
    named_once = sum(label in letters for label in labels.values()) == len(letters)
    if not (named_once and (cells >= 0).any() and ("a" in letters or "." not in symbols)):
        return None
    empty = [(r, c) for r, row in enumerate(rows) for c, s in enumerate(row) if s == EMPTY]
    notes = _letter_empty_fields(empty, labels) + _drop_idle_border_clues(cells)
    return Transcript(cells, Notation.DIAGRAM, tuple(notes), labels)


def _letter_empty_fields(empty: list[Cell], labels: dict[Cell, str]) -> list[str]:
    """Give each empty field the next letter, so that an answer can name it like the others."""
    unused = [letter for letter in _LETTERS if letter not in labels.values()]
    if len(empty) > len(unused):
        return []
    labels.update(zip(empty, unused, strict=False))
    return [
        f"The empty field at {cell_name(cell)} is a covered cell, called {labels[cell]} here."
        for cell in empty
    ]


def _drop_idle_border_clues(cells: NDArray[np.int8]) -> list[str]:
    """Blank each border clue that counts undrawn mines and touches no covered cell."""
    on_border = count_around(np.zeros(cells.shape, np.bool_), beyond=True) > 0
    settled = count_around((cells == COVERED) | (cells == FLAG)) == 0
    idle = on_border & settled & (cells > count_around(cells == MINE))
    notes = [
        f"The {cells[cell]} at {cell_name(cell)} counts a mine outside the diagram and touches "
        "no covered cell, so it affects nothing and was left out."
        for cell in cells_where(idle)
    ]
    cells[idle] = BLANK
    return notes
