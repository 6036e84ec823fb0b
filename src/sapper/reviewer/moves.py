"""A move with its judgement."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sapper.game import Action
from sapper.guess import Move
from sapper.proof import Proof


class Judgement(StrEnum):
    FIRST_CLICK = "first-click"
    FLAG = "flag"  # flags are notes, and are not judged
    SAFE = "safe"
    FORCED_GUESS = "forced-guess"  # as good as the best, within the engine's error
    EARLY_GUESS = "early-guess"  # a safe cell was left, but waiting would have gained nothing
    POOR_GUESS = "poor-guess"  # forced, but another was better
    NEEDLESS_GUESS = "needless-guess"
    PROVED_MINE = "proved-mine"
    WRONG_FLAG = "wrong-flag"  # a chord on a flag that could be proved wrong
    UNJUDGED = "unjudged"

    @property
    def is_mistake(self) -> bool:
        return self in _MISTAKES


_MISTAKES = {
    Judgement.POOR_GUESS,
    Judgement.NEEDLESS_GUESS,
    Judgement.PROVED_MINE,
    Judgement.WRONG_FLAG,
}


@dataclass(frozen=True, slots=True)
class JudgedMove:
    """`risk` is the chance of hitting a mine, an estimate unless `exact`, or None if odds do not
    apply. `safe_proof` proves a safe cell that was there instead, or the one under a wrong flag,
    and `mine_proof` that the move had to hit a mine. For a forced guess, `played` and `best` are
    the engine's ratings.
    """

    action: Action
    judgement: Judgement
    text: str
    risk: float | None = 0.0
    exact: bool = True
    safe_proof: Proof | None = None
    mine_proof: Proof | None = None
    played: Move | None = None
    best: Move | None = None

    @property
    def is_mistake(self) -> bool:
        return self.judgement.is_mistake

    @property
    def is_guess(self) -> bool:
        return self.risk != 0

    @property
    def missed(self) -> Proof | None:
        """The deduction that would have prevented this mistake."""
        return self.mine_proof or self.safe_proof

    def to_json(self, highlights: bool = False) -> dict[str, Any]:
        """Plain data. `highlights` adds what a display needs to play the proofs on a board."""
        data: dict[str, Any] = {
            "kind": self.action.kind,
            "cell": self.action.cell,
            "seconds": self.action.seconds,
            "judgement": self.judgement,
            "mistake": self.is_mistake,
            "risk": self.risk,
            "exact": self.exact,
            "text": self.text,
        }
        for name, proof in ("safe_proof", self.safe_proof), ("mine_proof", self.mine_proof):
            if proof:
                data[name] = proof.to_json(highlights)
        for name, move in ("played", self.played), ("best", self.best):
            if move:
                fields = "cell", "safety", "win_probability", "optimal"
                data[name] = {field: getattr(move, field) for field in fields}
        return data
