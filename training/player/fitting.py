"""Fitting one network, by Adam, to the differences between the rivals of each position.

Only those differences decide a move, and playouts on shared layouts measure them far better than
they measure the win chance itself. That gets just enough weight to keep it calibrated.
"""

from dataclasses import replace

import numpy as np

from sapper.engine.lanes import LANES
from sapper.engine.play.network import MAX_INPUTS
from training.player.kernels import RIVALS
from training.player.lessons import Batch, Floats, Weights

_LEVEL_WEIGHT = 0.02
_RATE = 0.004
_DECAY = 0.03


class Network:
    """The engine's network, on inputs scaled to unit size. `export` folds the scaling in."""

    def __init__(self, sample: list[Batch], rng: np.random.Generator, relative: bool) -> None:
        self.relative = relative  # inputs are like the context, and count by how they differ
        contexts = np.concatenate([batch.contexts for batch in sample])
        inputs = np.concatenate([self._inputs(batch) for batch in sample])
        self.scales = {
            name: (values.mean(0), 1 / (values.std(0) + 1e-3))
            for name, values in (("first", inputs), ("context", contexts))
        }
        self.fixed = contexts.std(0) == 0
        shapes = {"first": inputs.shape[1], "context": contexts.shape[1], "second": LANES}
        self.weights = {
            name: rng.standard_normal((rows, LANES), np.float32) * np.float32(0.7 / rows**0.5)
            for name, rows in shapes.items()
        }
        self.weights |= {
            name: np.zeros(LANES, np.float32) for name in ("first_bias", "second_bias", "last")
        }
        self.weights["last_bias"] = np.zeros((), np.float32)

    def _inputs(self, batch: Batch) -> Floats:
        return (
            batch.inputs - batch.contexts[batch.owners // RIVALS] if self.relative else batch.inputs
        )

    def scaled(self, batch: Batch) -> Batch:
        """A batch as `run` takes it."""
        mean, scale = self.scales["first"]
        return replace(batch, inputs=(self._inputs(batch) - mean) * scale)

    def run(self, batch: Batch) -> tuple[Floats, Weights]:
        """The error in each rival's win chance, and the gradient of the loss."""
        w, lessons = self.weights, batch.owners // RIVALS
        contexts = (batch.contexts - self.scales["context"][0]) * self.scales["context"][1]
        first = batch.inputs @ w["first"]
        first += (contexts @ w["context"] + w["first_bias"])[lessons]
        np.maximum(first, 0, out=first)
        second = first @ w["second"]
        second += w["second_bias"]
        np.maximum(second, 0, out=second)
        output = 1 / (1 + np.exp(-(second @ w["last"] + w["last_bias"])))
        # Each playout is set against the output for the number that it met, which cuts the noise.
        errors = _by_rival(batch.shares * output - batch.scores, batch)
        pull = centred(errors, batch, 1 - _LEVEL_WEIGHT).ravel()[batch.owners]
        d_output = pull * batch.chances * output * (1 - output)
        d_second = np.outer(d_output, w["last"])
        d_second *= second > 0
        d_first = d_second @ w["second"].T
        d_first *= first > 0
        starts = np.flatnonzero(np.diff(lessons, prepend=-1))
        d_primed = np.add.reduceat(d_first, starts)
        return errors, {
            "first": batch.inputs.T @ d_first,
            "context": contexts[lessons[starts]].T @ d_primed,
            "first_bias": d_primed.sum(0),
            "second": first.T @ d_second,
            "second_bias": np.ones_like(d_output) @ d_second,
            "last": d_output @ second,
            "last_bias": d_output.sum(),
        }

    def export(self) -> Weights:
        """The weights as the engine takes them."""
        w = dict(self.weights)
        for name, (mean, scale) in self.scales.items():
            w[name] = w[name] * scale[:, None]
            w["first_bias"] = w["first_bias"] - mean @ w[name]
        if self.relative:
            w["context"] = w["context"] - w["first"]
        # A lesson has no safe cell, so the inputs about them never vary. A user's position may.
        w["first_bias"] = w["first_bias"] + (self.scales["context"][0] * self.fixed) @ w["context"]
        w["context"] = w["context"] * ~self.fixed[:, None]
        return w | {
            name: np.pad(w[name], ((0, MAX_INPUTS - len(w[name])), (0, 0))) for name in self.scales
        }


def _by_rival(rows: Floats, batch: Batch) -> Floats:
    sums = np.bincount(batch.owners, rows, batch.tried.size)
    return sums.astype(np.float32).reshape(batch.tried.shape)


def centred(values: Floats, batch: Batch, share: float = 1.0) -> Floats:
    """Each rival's value, less this share of the mean over its lesson."""
    mean = (values * batch.tried).sum(1, keepdims=True) / batch.tried.sum(1, keepdims=True)
    result: Floats = ((values - share * mean) * batch.tried).astype(np.float32)
    return result


def fit(network: Network, batches: list[Batch], epochs: int, rng: np.random.Generator) -> None:
    order = np.concatenate([rng.permutation(len(batches)) for _ in range(epochs)])
    means = {name: np.zeros_like(values) for name, values in network.weights.items()}
    squares = {name: np.zeros_like(values) for name, values in network.weights.items()}
    for step, pick in enumerate(order, 1):
        rate = _RATE * min(step / 100, 1 - step / len(order))
        for name, gradient in network.run(batches[pick])[1].items():
            means[name] += 0.1 * (gradient - means[name])
            squares[name] += 0.005 * (gradient**2 - squares[name])
            push = means[name] / (np.sqrt(squares[name] / (1 - 0.995**step)) + 1e-9)
            network.weights[name] -= rate * (push + _DECAY * network.weights[name])


def error(network: Network, batches: list[Batch]) -> float:
    """The root mean square error of the differences between rivals, playout noise included."""
    errors = [centred(network.run(batch)[0], batch)[batch.tried] for batch in batches]
    return float(np.sqrt(np.mean(np.concatenate(errors).astype(np.float64) ** 2)))
