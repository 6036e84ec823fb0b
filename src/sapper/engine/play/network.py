"""A small neural network: inputs, two hidden layers of one vector each, and a chance out."""

import math

import numpy as np

from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, Lanes, add_lanes, load, select, store
from sapper.engine.records import Record, Span, structure

MAX_INPUTS = 128

NETWORK = structure(
    first=(np.float32, (MAX_INPUTS, LANES)),  # for the cell, or the position after the click
    context=(np.float32, (MAX_INPUTS, LANES)),  # for the position before it
    first_bias=(np.float32, LANES),
    second=(np.float32, (LANES, LANES)),
    second_bias=(np.float32, LANES),
    last=(np.float32, LANES),
    last_bias=np.float32,
    primed=(np.float32, LANES),  # the first layer's sums from the context alone
    hidden=(np.float32, LANES),
)


@kernel
def _layer(sums: Lanes, weights: Span, inputs: Span, count: int) -> Lanes:
    for k in range(count):
        sums = sums + load(weights[k], 0) * inputs[k]
    return sums


@kernel
def _rectified(sums: Lanes) -> Lanes:
    return select(sums > 0.0, sums, 0.0)


@kernel
def prime(network: Record, context: Span, count: int) -> None:
    """Take in what all the moves of one position share."""
    store(network.primed, 0, _layer(load(network.first_bias, 0), network.context, context, count))


@kernel
def predict(network: Record, inputs: Span, count: int) -> float:
    first = _layer(load(network.primed, 0), network.first, inputs, count)
    store(network.hidden, 0, _rectified(first))
    second = _layer(load(network.second_bias, 0), network.second, network.hidden, LANES)
    logit = add_lanes(_rectified(second) * load(network.last, 0)) + network.last_bias
    return 1.0 / (1.0 + math.exp(-np.float64(logit)))
