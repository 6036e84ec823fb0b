"""How hard to think, and the engine's players that think that hard."""

import threading
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from sapper.engine.codes import MAX_SIDE
from sapper.engine.play.player import PLAYER
from sapper.engine.play.trials import TRIALS
from sapper.engine.records import Record, allocate
from sapper.position.board import Choice


class Effort(Choice):
    SAFEST = "safest"  # the baseline: always the safest cell
    FAST = "fast"
    STRONG = "strong"
    DEEP = "deep"


@dataclass(frozen=True)
class Budget:
    """The engine's `EFFORT` record. Work is counted, never timed, so moves are repeatable."""

    endgame_layouts: int
    endgame_work: int
    options: int
    margin: float = 0.0
    second_looks: int = 0
    close: float = 0.0
    playout_work: int = 0


BUDGETS = {
    Effort.SAFEST: Budget(0, 0, options=0),
    Effort.FAST: Budget(400, 40_000, options=2, margin=0.01),
    Effort.STRONG: Budget(2_000, 5_000_000, options=6, margin=0.04, second_looks=4, close=0.02),
    Effort.DEEP: Budget(
        60_000,
        150_000_000,
        options=10,
        margin=0.06,
        second_looks=6,
        close=0.04,
        playout_work=130_000_000,
    ),
}
_SCOUT = Budget(400, 40_000, options=1)  # plays out the deep effort's trials
_CAPACITY = 100_000


@cache
def _weights() -> dict[str, Any]:
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as archive:
        return dict(archive)


def equip(player: Any, budget: Budget, weights: dict[str, Any]) -> None:
    """Give an engine player its budget, and weights named like `cell_network.first`."""
    for name, value in asdict(budget).items():
        player["effort"][name] = value
    player["bounds"][:] = 0, 0, MAX_SIDE, MAX_SIDE
    for name, values in weights.items():
        network, part = name.split(".")
        player[network][part] = values


class _Players(threading.local):
    def __init__(self) -> None:
        self.player: Record = allocate(PLAYER, _CAPACITY)
        self.trials: Record = allocate(TRIALS, _CAPACITY // 4)
        equip(self.player, BUDGETS[Effort.STRONG], _weights())
        equip(self.trials["scout"]["player"], _SCOUT, _weights())


_players = cache(_Players)


def players(effort: Effort) -> tuple[Record, Record]:
    """This thread's player, set to an effort, and its workspace for playouts."""
    mine = _players()
    equip(mine.player, BUDGETS[effort], {})
    return mine.player, mine.trials
