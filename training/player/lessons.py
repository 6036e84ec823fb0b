"""Lessons from self-play, and the batches that the networks learn from."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sapper.engine.play.cell_features import CELL_INPUTS
from sapper.engine.play.features import POSITION_INPUTS
from sapper.engine.play.player import PLAYER
from sapper.engine.play.playout import SCOUT
from sapper.engine.play.selfplay import TABLE
from sapper.engine.records import allocate
from sapper.guess.efforts import Budget, equip
from sapper.guess.games import set_table
from sapper.position import LEVELS, Size, Start
from training.player.kernels import NOTEBOOK, RIVALS, describe_lessons, study_game

Floats: TypeAlias = NDArray[np.float32]
Weights: TypeAlias = dict[str, Floats]

_CAPACITY = 20_000
BATCH = 250
_STUDENT = Budget(endgame_layouts=500, endgame_work=100_000, options=1)
_SCOUT = Budget(endgame_layouts=200, endgame_work=20_000, options=1)


@dataclass(frozen=True)
class Batch:
    """A rival's win chance is the sum, over the rows that it owns, of chance times output."""

    contexts: Floats  # a row for each lesson
    inputs: Floats
    chances: Floats
    owners: NDArray[np.int64]  # lesson * RIVALS + rival
    shares: Floats  # the rival's safety, times the share of its playouts that the row stands for
    scores: Floats  # that, times their mean score
    tried: NDArray[np.bool_]  # (lessons, RIVALS): which rivals exist


def _pick_size(rng: np.random.Generator) -> Size:
    """Mostly Expert. The rest keeps the networks sensible on other boards."""
    luck = rng.random()
    if luck < 0.75:
        return LEVELS["expert"]
    if luck < 0.93:
        return LEVELS["intermediate" if luck < 0.87 else "beginner"]
    width, height = int(rng.integers(9, 31)), int(rng.integers(9, 21))
    return Size(width, height, round(width * height * rng.uniform(0.14, 0.26)))


def gather(weights: Weights, seed: list[int], lessons: int, playouts: int) -> NDArray[Any]:
    """Lessons from games that the fast player plays with these weights."""
    notebook, table = allocate(NOTEBOOK, lessons), allocate(TABLE)
    player, scout = allocate(PLAYER, _CAPACITY), allocate(SCOUT, _CAPACITY)
    equip(player, _STUDENT, weights)
    equip(scout["player"], _SCOUT, weights)
    notebook["playouts"], rng = playouts, np.random.default_rng(seed)
    while notebook["count"] < lessons:
        set_table(table, _pick_size(rng), Start.ZERO if rng.random() < 0.6 else Start.SAFE)
        study_game(notebook, table, player, scout, rng.integers(2**64, dtype=np.uint64))
    taken: NDArray[Any] = notebook.pools[0]
    return taken


def describe(lessons: NDArray[Any]) -> list[tuple[Batch, Batch]]:
    """For each run of lessons, a batch for the cell network and one for the position network."""
    notebook, player = allocate(NOTEBOOK, BATCH), allocate(PLAYER, _CAPACITY)
    batches = []
    for start in range(0, len(lessons) - BATCH + 1, BATCH):
        some = notebook.pools[0][:] = lessons[start : start + BATCH]
        notebook["count"], rivals = BATCH, BATCH * RIVALS
        contexts = np.zeros((BATCH, POSITION_INPUTS), np.float32)
        cells, safeties = np.zeros((rivals, CELL_INPUTS), np.float32), np.zeros(rivals, np.float32)
        positions = np.zeros((9 * rivals, POSITION_INPUTS), np.float32)
        chances, owners = np.zeros(9 * rivals, np.float32), np.zeros(9 * rivals, np.int64)
        rows = describe_lessons(
            notebook, player, contexts, cells, safeties, positions, chances, owners
        )
        tried = np.arange(RIVALS) < some["rival_count"][:, None]
        shares, scores = (
            some[name].reshape(-1, 9) * safeties[:, None] for name in ("shares", "scores")
        )
        by_cell = Batch(
            contexts, cells, safeties, np.arange(rivals), safeties, scores.sum(1), tried
        )
        owners = owners[:rows]
        by_position = Batch(
            contexts,
            positions[:rows].copy(),
            chances[:rows].copy(),
            owners // 9,
            shares.ravel()[owners],
            scores.ravel()[owners],
            tried,
        )
        batches.append((by_cell, by_position))
    return batches
