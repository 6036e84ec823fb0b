"""Judge every cell in the light of all the others, with a network over the whole sheet.

In each round a cell hears from its neighbours, from its row and column, from the whole sheet and
from the cells that look like it. So the network can tell that blanks which match the digits'
ground are zeros, that an odd icon which stands where mines must be is a flag, and where the board
gives way to its frame.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Self

import numpy as np

from sapper.formats.picture.evidence import LIKENESSES, Evidence, gather
from sapper.formats.picture.marks import DIGITS, Floats, as_chances
from sapper.formats.picture.sheet import Sheet
from sapper.formats.picture.weights import stored

# What a cell holds. 0 to 8 are themselves.
CLOSED, FLAGGED, BOMB = 9, 10, 11
# Where it is: on the board, on the board but out of sight, or off it.
INSIDE, BEYOND, OUTSIDE = 0, 1, 2
CONTENTS, PLACES, VIEWS = slice(0, 12), slice(12, 15), slice(15, 17)  # the last: clear or hidden

ROUNDS, _WIDTH, _HIDDEN = 6, 64, 96
_NEAR, _WORD = 20, 10  # the length of a message to a neighbour, and to cells further off
_LINES = ((0,), (1,), (0, 1))  # the axes of a column, a row and the whole sheet
_POOLS = LIKENESSES + len(_LINES)


@dataclass(frozen=True, slots=True)
class Opinion:
    """Chances for each cell of a sheet."""

    contents: Floats
    places: Floats
    hidden: Floats  # under a button or a scribble

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        scores = forward(stored("context"), gather(sheet))
        contents, places, views = (
            as_chances(scores[..., part]) for part in (CONTENTS, PLACES, VIEWS)
        )
        return cls(contents, places, views[..., 1])


def layer_sizes(features: int) -> list[tuple[int, int]]:
    """The inputs and outputs of each matrix."""
    speak = (_WIDTH, _NEAR + _POOLS * (_WORD + 1))
    listen = (_WIDTH + 9 * _NEAR + _POOLS * _WORD, _HIDDEN)
    return [(features, _WIDTH), *[speak, listen, (_HIDDEN, _WIDTH)] * ROUNDS, (_WIDTH, VIEWS.stop)]


def forward(weights: Sequence[Any], evidence: Evidence, xp: ModuleType = np) -> Any:
    """The scores of each cell. Training passes PyTorch as `xp`, with tensors for the arrays."""
    matrices = iter(weights)

    def layer(values: Any) -> Any:
        matrix = next(matrices)
        return values @ matrix[:-1] + matrix[-1]

    shape = evidence.features.shape[:2]
    state = layer(evidence.features.reshape(shape[0] * shape[1], -1))
    for _ in range(ROUNDS):
        own = _normalised(state)
        said = layer(own)
        near = _from_neighbours(said[:, :_NEAR].reshape(*shape, -1), xp)
        heard = xp.concat([own, near, _from_afar(said[:, _NEAR:], evidence, xp)], axis=1)
        state = state + layer(layer(heard).clip(min=0))
    scores = layer(_normalised(state)).reshape(*shape, -1)
    scores[..., DIGITS] += evidence.digits  # or it would not believe a 7, which games seldom hold
    return scores


def _normalised(state: Any) -> Any:
    return state * ((state * state).mean(axis=1, keepdims=True) + 1e-3) ** -0.5


def _from_neighbours(said: Any, xp: ModuleType) -> Any:
    for axis in (0, 1):
        said = xp.concat([xp.roll(said, 1, axis), said, xp.roll(said, -1, axis)], axis=2)
    return said.reshape(-1, 9 * _NEAR)


def _from_afar(said: Any, evidence: Evidence, xp: ModuleType) -> Any:
    """The mean word of each pool of cells, in which each speaks as loudly as it chooses."""
    shape, count = evidence.features.shape[:2], len(said)
    loudness = (1 + xp.tanh(said[:, :_POOLS, None])) / 2
    words = said[:, _POOLS:].reshape(count, _POOLS, _WORD)
    spoken = [*xp.concat([words * loudness, loudness], axis=2).swapaxes(0, 1)]
    pools = zip(evidence.likeness, spoken, strict=False)
    sums = [alike @ pool[evidence.samples] for alike, pool in pools]
    for axes, pool in zip(_LINES, spoken[LIKENESSES:], strict=True):
        total = pool.reshape(*shape, -1).sum(axis=axes, keepdims=True)
        sums.append(xp.broadcast_to(total, (*shape, _WORD + 1)).reshape(count, -1))
    total = xp.stack(sums, axis=1)
    return (total[..., :-1] / (total[..., -1:] + 0.5)).reshape(count, -1)
