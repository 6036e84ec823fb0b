"""What a player can see, the boards it can be seen on, and how both are written down."""

from sapper.engine.codes import BLANK, COVERED, FLAG, MAX_SIDE, MINE
from sapper.position.board import LEVELS, Cell, Side, Size, Start, cell_name, cells_where
from sapper.position.position import Position
from sapper.position.text import AmbiguousNotationError, Notation

__all__ = [
    "BLANK",
    "COVERED",
    "FLAG",
    "LEVELS",
    "MAX_SIDE",
    "MINE",
    "AmbiguousNotationError",
    "Cell",
    "Notation",
    "Position",
    "Side",
    "Size",
    "Start",
    "cell_name",
    "cells_where",
]
