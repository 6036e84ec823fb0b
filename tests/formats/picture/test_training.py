"""The network's training."""

import numpy as np
import pytest

from sapper.formats.picture import marks
from training.pictures.__main__ import SMOOTHING, first_weights, gradients


def test_backpropagation_agrees_with_finite_differences():
    rng = np.random.default_rng(1)
    weights = [np.float64(matrix) for matrix in first_weights(rng)]
    inks, labels = rng.normal(size=(3, marks.PATCH, marks.PATCH, marks.CHANNELS)), [1, 9, 13]

    def loss(layer, move):
        moved = [matrix + move if index == layer else matrix
                 for index, matrix in enumerate(weights)]  # fmt: skip
        logs = np.log(marks.forward(moved, inks)[0])
        return -(1 - SMOOTHING) * logs[range(3), labels].mean() - SMOOTHING * logs.mean()

    for layer, slope in enumerate(gradients(weights, inks, np.array(labels))[0]):
        move = rng.normal(size=slope.shape) * 1e-7
        change = (loss(layer, move) - loss(layer, -move)) / 2
        assert (slope * move).sum() == pytest.approx(change, rel=1e-3)
