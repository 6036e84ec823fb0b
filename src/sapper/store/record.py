"""A game as the history keeps it."""

import secrets
import time
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from sapper.errors import SapperError
from sapper.formats.replay import Clicks, Replay
from sapper.game import Game, Status
from sapper.position import Cell, Size, Start


class Mark(StrEnum):
    """Help that a game had. A game with any mark sets no record."""

    HINT = "hint"
    ODDS = "odds"
    ANALYSER = "analyser"
    RETRY = "retry"  # played again, from the start or from the middle
    KNOWN = "known"  # the layout came from a file, a code or a chosen seed
    AUTO = "auto"  # Sapper made some of the moves


@dataclass(frozen=True, slots=True)
class Mode:
    """The games that are compared with one another."""

    size: Size
    start: Start | None = Start.ZERO
    no_guess: bool = False
    grade: str | None = None


@dataclass(slots=True, eq=False)
class Record:
    """A game and all that is kept with it. Change it freely, then pass it to `Store.save`.

    `game` may be replaced by one that has made the same moves, as when a no-guess board is
    found at the first click. `marks` are plain text, so that those of a later release survive.
    """

    game: Game
    no_guess: bool = False
    grade: str | None = None  # the no-guess grade that the player asked for
    start_cell: Cell | None = None  # where a given board is meant to be started
    marks: set[str] = field(default_factory=set)
    clicks: Clicks = field(default_factory=Clicks)
    clock: float = 0.0  # the seconds shown when the game was last paused
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    started: int = field(default_factory=lambda: time.time_ns() // 10**6)  # Unix milliseconds
    saved_moves: int = 0  # the store's own note of how many moves it holds

    @property
    def mode(self) -> Mode:
        return Mode(self.game.size, self.game.start, self.no_guess, self.grade)

    @property
    def seconds(self) -> float:
        """The game's time, or for one in progress where its clock resumes."""
        last = self.game.actions[-1].seconds if self.game.actions else 0.0
        return last if self.game.over else max(last, self.clock)

    @property
    def layout(self) -> NDArray[np.bool_] | None:
        """The mines, or None while they are still to be dealt."""
        undealt = self.game.status is Status.READY and self.game.seed is not None
        return None if undealt else self.game.layout

    def replay(self) -> Replay:
        """The game, ready to review. One that can still be played on is refused."""
        if not self.game.over:
            raise SapperError("That game is not over, and a review would give its mines away.")
        return Replay(self.game, self.clicks, self.seconds)
