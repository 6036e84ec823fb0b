"""What a replay holds once it is read: a game, and the clicks that went into it."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from sapper.game import Game


@dataclass(slots=True)
class Clicks:
    """Clicks of each kind. Unlike a game's moves, they include those that did nothing."""

    left: int = 0
    right: int = 0
    chord: int = 0

    @classmethod
    def of(cls, game: Game) -> Self:
        """One click for each move, for a game whose wasted clicks nobody counted."""
        kinds = Counter(action.kind for action in game.actions)
        return cls(kinds["open"], kinds["flag"], kinds["chord"])

    def add(self, kind: str) -> None:
        """Count an attempt to "open", "flag" or "chord"."""
        self.left += kind == "open"
        self.right += kind == "flag"
        self.chord += kind == "chord"

    @property
    def total(self) -> int:
        return self.left + self.right + self.chord


@dataclass(frozen=True, slots=True)
class Replay:
    """A recorded game. `seconds` runs to the event that ended it.

    `variant` names a mode in which the program decided how guesses turned out, by moving mines
    or by punishing guesses. The layout is then the final one, and odds say nothing of the play.
    """

    game: Game
    clicks: Clicks
    seconds: float
    variant: str | None = None
