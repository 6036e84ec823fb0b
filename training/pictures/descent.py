"""Gradient descent on a list of matrices, each with its bias as its last row."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from numpy.random import Generator

_MOMENTUM = 0.92
_DECAY = 0.03


def first_matrix(rng: Generator, inputs: int, outputs: int, gain: float = 1) -> np.ndarray:
    matrix = np.float32(rng.normal(0, gain * np.sqrt(2 / inputs), (inputs + 1, outputs)))
    matrix[-1] = 0
    return matrix


def descend(
    first: Sequence[np.ndarray],
    learn: Callable[[list[torch.Tensor]], float],
    steps: int,
    rate: float,
) -> list[np.ndarray]:
    """Muon: each step is the momentum made orthogonal. `learn` backpropagates a batch's loss."""
    weights = [torch.tensor(matrix, requires_grad=True) for matrix in first]
    momenta, losses = [torch.zeros_like(weight) for weight in weights], []
    for step in range(steps):
        losses.append(learn(weights))
        pace = rate * min((step + 1) / 50, 1, 1.4 * (1 - step / steps))
        with torch.no_grad():
            norm = float(sum(weight.grad.square().sum() for weight in weights)) ** 0.5
            for weight, momentum in zip(weights, momenta, strict=True):
                slope, weight.grad = weight.grad / norm, None
                momentum.lerp_(slope, 1 - _MOMENTUM)
                weight -= pace * (_orthogonal(slope.lerp(momentum, _MOMENTUM)) + _DECAY * weight)
        if (step + 1) % 250 == 0:
            print(f"step {step + 1} of {steps}: loss {np.mean(losses[-250:]):.4f}", flush=True)
    return [weight.detach().numpy() for weight in weights]


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """Nearly the closest orthogonal matrix, by Newton-Schulz iteration."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
