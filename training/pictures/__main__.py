"""Rebuild the weights that name a cell's mark: `python -m training.pictures`."""

import argparse
from pathlib import Path

import numpy as np
from numpy.random import Generator

from sapper.formats.picture import marks
from training.pictures.examples import examples_of_a_skin

BATCH = 128
RATE, RESUMED_RATE = 3e-3, 1e-3
SMOOTHING = 0.002  # keeps the network from being certain of what it has never seen


def make_examples(seed: int, skins: int) -> tuple[np.ndarray, np.ndarray]:
    made = (examples_of_a_skin(np.random.default_rng([seed, n])) for n in range(skins))
    inks, labels = zip(*((np.float16(marks.ink(p)), label) for p, label in made), strict=True)
    return np.concatenate(inks), np.concatenate(labels)


def first_weights(rng: Generator) -> list[np.ndarray]:
    weights, channels = [], marks.CHANNELS
    for size, _, outputs in marks.LAYERS:
        inputs = size * size * channels
        matrix = rng.normal(0, np.sqrt(2 / inputs), (inputs + 1, outputs))
        matrix[-1] = 0
        weights.append(np.float32(matrix))
        channels = outputs
    return weights


def gradients(weights, inks, labels) -> tuple[list[np.ndarray], float]:
    """The slopes of the cross-entropy, by backpropagation, and the share of marks misnamed."""
    chances, inputs = marks.forward(weights, inks)
    wanted = np.eye(chances.shape[1], dtype=np.float32)[labels] * (1 - SMOOTHING)
    error = (chances - wanted - SMOOTHING / chances.shape[1]) / len(labels)
    slopes = []
    for layer in reversed(range(len(weights))):
        seen = inputs[layer].reshape(len(error), -1)
        slopes.append(np.vstack([seen.T @ error, error.sum(axis=0)]))
        if layer:
            spread = (error @ weights[layer][:-1].T) * (seen > 0)
            error = _gather(spread, inputs[layer].shape[1], inputs[layer - 1].shape[1], layer)
    return slopes[::-1], float((chances.argmax(axis=1) != labels).mean())


def _gather(spread: np.ndarray, side: int, side_before: int, layer: int) -> np.ndarray:
    """Add each window's error back onto the pixels that the window saw."""
    size, stride, _ = marks.LAYERS[layer]
    channels = marks.LAYERS[layer - 1][2]
    spread = spread.reshape(-1, side, side, size, size, channels)
    error = np.zeros((len(spread), side_before, side_before, channels), np.float32)
    for y, x in np.ndindex(size, size):
        error[:, y::stride, x::stride][:, :side, :side] += spread[:, :, :, y, x]
    return error.reshape(-1, channels)


def train(rng: Generator, inks, labels, steps: int, resume: bool = False) -> list[np.ndarray]:
    """Adam, with a rate that rises briefly and then falls to nothing."""
    weights = [w.copy() for w in marks.stored_weights()] if resume else first_weights(rng)
    peak = RESUMED_RATE if resume else RATE
    means, squares = ([np.zeros_like(w) for w in weights] for _ in range(2))
    misses = []
    for step in range(steps):
        batch = rng.integers(len(labels), size=BATCH)
        slopes, missed = gradients(weights, np.float32(inks[batch]), labels[batch])
        rate = peak * min((step + 1) / 200, 1) * (1 - step / steps)
        for weight, mean, square, slope in zip(weights, means, squares, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square) + 1e-20
            weight -= rate * (mean / (np.sqrt(square) + 1e-7) + 0.03 * weight)
        misses.append(missed)
        if (step + 1) % 500 == 0:
            print(f"step {step + 1}: {np.mean(misses[-500:]):.2%} misnamed", flush=True)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--skins", type=int, default=10000)
    parser.add_argument("--steps", type=int, default=18000)
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    options = parser.parse_args()
    inks, labels = make_examples(options.seed, options.skins)
    rng = np.random.default_rng(options.seed)
    weights = train(rng, inks, labels, options.steps, options.resume)
    np.savez_compressed(Path(marks.__file__).with_name("marks.npz"), *map(np.float16, weights))


if __name__ == "__main__":
    main()
