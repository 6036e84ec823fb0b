"""The figures by which players compare games: 3BV, openings, islands, speed and efficiency."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sapper.formats.replay import Clicks
from sapper.game import Game

Mask = NDArray[np.bool_]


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
        return self.solved_bbbv / self.seconds if self.seconds else None

    @property
    def ioe(self) -> float | None:
        """Efficiency: solved 3BV for each click. Chords can lift it above 1."""
        return self.solved_bbbv / self.clicks.total if self.clicks.total else None


def measure(game: Game, clicks: Clicks, seconds: float) -> Figures:
    """The figures of a game as it stands. They give the layout away, so show none during play."""
    mined, covered = game.layout, game.position.covered
    zeros = ~_spread(mined)
    lone = ~mined & ~_spread(zeros)  # numbers that no opening uncovers
    openings, opening_of = _groups(zeros)
    unfinished = len(set(opening_of[zeros & _spread(covered)].tolist()))
    return Figures(
        seconds=seconds,
        bbbv=openings + int(lone.sum()),
        solved_bbbv=openings - unfinished + int((lone & ~covered).sum()),
        openings=openings,
        islands=_groups(lone)[0],
        clicks=clicks,
    )


def _spread(mask: Mask) -> Mask:
    """The cells of a mask, and those that touch one."""
    tall = mask.copy()
    tall[1:] |= mask[:-1]
    tall[:-1] |= mask[1:]
    wide = tall.copy()
    wide[:, 1:] |= tall[:, :-1]
    wide[:, :-1] |= tall[:, 1:]
    return wide


def _groups(mask: Mask) -> tuple[int, NDArray[np.int32]]:
    """How many connected groups a mask has, and each cell's group, counted from 1."""
    stride = mask.shape[1] + 1  # a spare column keeps one row's end from the next one's start
    around = [row * stride + col for row in (-1, 0, 1) for col in (-1, 0, 1) if row or col]
    rows, cols = np.nonzero(mask)
    waiting = set((rows * stride + cols).tolist())
    labels = np.zeros(mask.shape[0] * stride, np.int32)
    count = 0
    while waiting:
        group = [waiting.pop()]
        for index in group:
            for step in around:
                if index + step in waiting:
                    waiting.remove(index + step)
                    group.append(index + step)
        count += 1
        labels[group] = count
    return count, labels.reshape(-1, stride)[:, :-1]
