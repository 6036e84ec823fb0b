"""One seed for a whole run, spread into a seed for each of its boards."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sapper.game import read_seed


def board_seeds(seed: int, first: int, count: int) -> NDArray[np.uint64]:
    """The seeds of a run's boards, from number `first` on.

    Runs with different seeds are unrelated, where `seed + number` would make them overlap.
    NumPy promises never to change the raw stream of PCG64.
    """
    seeds: NDArray[np.uint64] = np.random.PCG64(seed % 2**64).advance(first).random_raw(count)
    return seeds


def each_seed(seed: int | None, count: int) -> Iterator[int]:
    """The seeds of a run's first boards, one at a time."""
    run, chunk = read_seed(seed), 1024
    for first in range(0, count, chunk):
        yield from board_seeds(run, first, min(chunk, count - first)).tolist()
