"""What a run found, with 95% intervals."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

from sapper.position import Size, Start
from sapper.selfplay.bots import name_of
from sapper.selfplay.match import Match, Player
from sapper.selfplay.tally import UNIT, Side, Sums, Tally

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class Score:
    """How one player did. Rates are fractions, and the time leaves start-up out."""

    player: str
    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    games_per_cpu_second: float


@dataclass(frozen=True)
class Comparison(Score):
    """How the rival did, and the player's win rate less the rival's, on the same boards.

    `luck_subtracted` estimates the same difference more tightly. It is None if either is a
    bot, which does not say how lucky its guesses were.
    """

    difference: Estimate
    luck_subtracted: Estimate | None


@dataclass(frozen=True)
class BenchResult(Score):
    """The first `games` games of a run."""

    size: Size
    start: Start
    seed: int
    against: Comparison | None

    @classmethod
    def of(cls, match: Match, tally: Tally) -> Self:
        score = vars(_score(match.player, tally.player, tally.games))
        against = _compare(match, tally)
        return cls(**score, size=match.size, start=match.start, seed=match.seed, against=against)


def _score(player: Player, side: Side, games: int) -> Score:
    name = player if isinstance(player, str) else name_of(player)
    speed = games / max(side.cpu_seconds, 1e-6)  # some clocks tick more slowly than a batch
    return Score(name, games, side.wins, side.wins / games, wilson(side.wins, games), speed)


def _compare(match: Match, tally: Tally) -> Comparison | None:
    if match.rival is None:
        return None
    without_luck = paired(tally.lead_without_luck, tally.games)
    return Comparison(
        **vars(_score(match.rival, tally.rival, tally.games)),
        difference=paired(tally.lead, tally.games),
        luck_subtracted=without_luck if match.subtracts_luck else None,
    )


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's score interval, which stays honest near 0% and 100%."""
    centre = wins + _Z**2 / 2
    margin = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = (centre - margin) / (games + _Z**2), (centre + margin) / (games + _Z**2)
    return low if wins else 0.0, high if wins < games else 1.0


def paired(lead: Sums, games: int) -> Estimate:
    """The mean of paired differences.

    The interval counts one more game won by each player alone (Bonett and Price's adjustment),
    so that a short run in which they never differ does not claim certainty.
    """
    total, squares, padded = lead.total / UNIT, lead.squares / UNIT**2 + 2, games + 2
    centre = total / padded
    margin = _Z * math.sqrt((squares / padded - centre**2) / padded)
    return Estimate(total / games, (max(centre - margin, -1.0), min(centre + margin, 1.0)))
