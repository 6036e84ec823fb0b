"""What a player can see, the boards it can be seen on, and how both are written down."""

from sapper.engine.codes import BLANK, COVERED, FLAG, MAX_SIDE, MINE
from sapper.position.board import LEVELS, Cell, Side, Size, Start, cell_name, cells_where
from sapper.position.position import Position

__all__ = [
    "BLANK",
    "COVERED",
    "FLAG",
    "LEVELS",
    "MAX_SIDE",
    "MINE",
    "Cell",
    "Position",
    "Side",
    "Size",
    "Start",
    "cell_name",
    "cells_where",
]
