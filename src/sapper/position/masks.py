"""Which cells of a (height, width) mask touch which, diagonals included."""

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]


def count_around(mask: Mask, beyond: bool = False) -> NDArray[np.int8]:
    """How many of each cell's neighbours are in the mask. Those off the board count if `beyond`."""
    ones = np.full((mask.shape[0] + 2, mask.shape[1] + 2), beyond, np.int8)
    ones[1:-1, 1:-1] = mask
    rows = ones[:-2] + ones[1:-1] + ones[2:]
    around: NDArray[np.int8] = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - mask
    return around


def spread(mask: Mask) -> Mask:
    """The cells of a mask, and those that touch one."""
    return mask | (count_around(mask) > 0)


def groups(mask: Mask) -> tuple[int, NDArray[np.int32]]:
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
