"""Summing up many reviews."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from sapper.formats.replay import SUFFIXES
from sapper.game import Status
from sapper.reviewer.moves import Judgement
from sapper.reviewer.walk import Review


@dataclass
class Summary:
    """Of the `losses`, those that are neither `unlucky` nor `mistaken` could not be judged."""

    games: int = 0
    wins: int = 0
    losses: int = 0
    unlucky: int = 0
    mistaken: int = 0
    guesses: int = 0
    mistakes: int = 0
    missed: Counter[str] = field(default_factory=Counter)
    best_seconds: dict[str, float] = field(default_factory=dict)  # by size

    def add(self, review: Review) -> None:
        self.games += 1
        self.guesses += sum(bool(move.risk) for move in review.moves)
        self.mistakes += len(review.mistakes)
        self.missed += review.missed
        if review.won:
            self.wins += 1
            size = str(review.game.size)
            if not review.variant:
                best = self.best_seconds.get(size, review.seconds)
                self.best_seconds[size] = min(best, review.seconds)
        elif review.game.status is Status.LOST:
            last = review.moves[-1]
            self.losses += 1
            self.mistaken += last.is_mistake
            self.unlucky += not last.is_mistake and last.judgement is not Judgement.UNJUDGED


def replays_in(folder: Path | str) -> list[Path]:
    """The AVF, RMV and EVF files in a folder and in those under it, by name."""
    found = (path for path in Path(folder).rglob("*") if path.suffix.lower() in SUFFIXES)
    return sorted(path for path in found if path.is_file())
