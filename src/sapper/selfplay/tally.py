"""The sums that a run is reduced to.

They are all integers but for the time, so the way games fall into batches changes no result.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

UNIT = 2**16  # the steps in one win


@dataclass(frozen=True)
class Sums:
    """The sum, and the sum of squares, of one figure a game, in `UNIT`s."""

    total: int = 0
    squares: int = 0

    @classmethod
    def of(cls, figures: NDArray[np.float64]) -> Self:
        steps = np.rint(figures * UNIT).astype(np.int64)
        return cls(int(steps.sum()), int(steps @ steps))

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(self.total + other.total, self.squares + other.squares)


@dataclass(frozen=True)
class Side:
    """How one player did."""

    wins: int = 0
    cpu_seconds: float = 0.0

    def __add__(self, other: "Side") -> "Side":
        return Side(self.wins + other.wins, self.cpu_seconds + other.cpu_seconds)


@dataclass(frozen=True)
class Tally:
    games: int = 0
    player: Side = Side()
    rival: Side = Side()
    lead: Sums = Sums()  # the player's win less the rival's, board by board
    lead_without_luck: Sums = Sums()

    @property
    def cpu_seconds(self) -> float:
        return self.player.cpu_seconds + self.rival.cpu_seconds

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.games + other.games,
            self.player + other.player,
            self.rival + other.rival,
            self.lead + other.lead,
            self.lead_without_luck + other.lead_without_luck,
        )
