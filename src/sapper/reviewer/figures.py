"""The figures by which players compare games: 3BV, openings, islands, speed and efficiency."""

from dataclasses import dataclass

from sapper.formats.replay import Clicks
from sapper.game import Game
from sapper.position.masks import groups, spread


@dataclass(frozen=True, slots=True)
class Figures:
    """`bbbv` is the fewest left clicks that clear the board; `solved_bbbv` is the part done."""

    seconds: float
    bbbv: int
    solved_bbbv: int
    openings: int
    islands: int
    clicks: Clicks

    @property
    def bbbv_per_second(self) -> float | None:
        return bbbv_per_second(self.solved_bbbv, self.seconds)

    @property
    def ioe(self) -> float | None:
        return ioe(self.solved_bbbv, self.clicks)


def bbbv_per_second(solved_bbbv: int, seconds: float) -> float | None:
    return solved_bbbv / seconds if seconds else None


def ioe(solved_bbbv: int, clicks: Clicks) -> float | None:
    """Efficiency: solved 3BV for each click. Chords can lift it above 1."""
    return solved_bbbv / clicks.total if clicks.total else None


def measure(game: Game, clicks: Clicks, seconds: float) -> Figures:
    """The figures of a game as it stands. They give the layout away, so show none during play."""
    mined, covered = game.layout, game.position.covered
    zeros = ~spread(mined)
    lone = ~mined & ~spread(zeros)  # numbers that no opening uncovers
    openings, opening_of = groups(zeros)
    unfinished = len(set(opening_of[zeros & covered].tolist()))
    return Figures(
        seconds=seconds,
        bbbv=openings + int(lone.sum()),
        solved_bbbv=openings - unfinished + int((lone & ~covered).sum()),
        openings=openings,
        islands=groups(lone)[0],
        clicks=clicks,
    )
