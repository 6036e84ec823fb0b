"""What the three formats have in common: a layout, and what the mouse buttons did over it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper.errors import UnreadableError
from sapper.formats.replay.cursor import damaged
from sapper.position import Cell, Start

MAX_EVENTS = 400_000  # six for each cell of the largest board


class Button(Enum):
    LEFT_DOWN = auto()
    LEFT_UP = auto()
    RIGHT_DOWN = auto()
    RIGHT_UP = auto()
    MIDDLE_DOWN = auto()
    MIDDLE_UP = auto()
    EARLY_FLAG = auto()  # a flag placed before the recording began
    SECOND_DOWN = auto()  # whichever of left and right was still up
    LEFT_TOGGLE = auto()
    RIGHT_TOGGLE = auto()
    MIDDLE_TOGGLE = auto()
    SHIFT_LEFT_DOWN = auto()


MOVED = 1
# RMV and EVF number their mouse events alike, though RMV stops at 7.
BUTTON_CODES = dict(zip(range(2, 13), Button, strict=False))

# They number their game modes alike too. Up to 5 the game is classic: standard, known board,
# cheat, density, Windows 7 and classic no-guess.
MODES = 17
ZERO_START_MODES = (4, 5)
FIXED_GUESS_MODES = {  # the program, and not the layout, decides how a guess turns out
    6: "strict no-guess",
    7: "weak no-guess",
    8: "blessing",
    9: "guessable no-guess",
    10: "lucky",
}
RULE_CHANGING_MODES = {
    11: "recursive chording",
    12: "recursive flagging",
    13: "recursive chording and flagging",
    14: "no-guess with recursive chording",
    15: "no-guess with recursive flagging",
    16: "no-guess with recursive chording and flagging",
}


class Event(NamedTuple):
    button: Button
    milliseconds: int
    cell: Cell | None  # None off the board


@dataclass(slots=True)
class Recording:
    layout: NDArray[np.bool_]
    cell_size: int = 16  # pixels
    mode: int = 0
    question_marks: bool = False
    won: bool | None = None  # what the file says, where it does
    events: list[Event] = field(default_factory=list)

    def __post_init__(self) -> None:
        if name := RULE_CHANGING_MODES.get(self.mode):
            raise UnreadableError(
                f'The game was played in the mode "{name}", which changes the rules: '
                "Sapper cannot replay it."
            )
        if self.mode >= MODES:
            raise damaged(f"its game mode is {self.mode}, which no program is known to write")
        if self.layout.all():
            raise damaged("every cell of its board is a mine")
        if not self.cell_size:
            raise damaged("its cells are 0 pixels wide")

    @property
    def start(self) -> Start:
        return Start.ZERO if self.mode in ZERO_START_MODES else Start.SAFE

    def add(self, button: Button, milliseconds: int, x: int, y: int) -> None:
        if len(self.events) == MAX_EVENTS:
            raise UnreadableError(f"The replay has more than {MAX_EVENTS:,} presses and releases.")
        height, width = self.layout.shape
        row, col = y // self.cell_size, x // self.cell_size
        on_board = 0 <= row < height and 0 <= col < width
        self.events.append(Event(button, milliseconds, (row, col) if on_board else None))
