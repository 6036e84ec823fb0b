"""Rebuild the player's weights from a seed: `uv run python -m training.player`.

Each round gathers lessons with the latest weights, and fits both networks afresh to the lessons
of every round but the first, whose player knows almost nothing.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # so that sums are taken in one order

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

import sapper.guess
from sapper.engine.lanes import LANES
from sapper.engine.play.network import MAX_INPUTS
from training.player.fitting import Network, error, fit
from training.player.lessons import BATCH, Batch, Weights, describe, gather

_ROUNDS = (2, 10, 34)  # chunks
_CHUNK = 20_000  # lessons
_PLAYOUTS = 3
_EPOCHS = 10
_NETWORKS = ("cell_network", "position_network")


def _first_weights() -> Weights:
    """A player that likes safe cells, and progress a little."""
    first, last = np.zeros((MAX_INPUTS, LANES), np.float32), np.zeros(LANES, np.float32)
    first[1, 0], last[0] = 1.0, 0.3
    parts = {"first": first, "second": np.eye(LANES, dtype=np.float32), "last": last}
    return {f"cell_network.{name}": values for name, values in parts.items()}


def _study(weights: Weights, lessons: int, seed: list[int]) -> list[tuple[Batch, Batch]]:
    return describe(gather(weights, seed, lessons, _PLAYOUTS))


def _learn(batches: list[tuple[Batch, Batch]], rng: np.random.Generator) -> Weights:
    weights: Weights = {}
    for name, own in zip(_NETWORKS, map(list, zip(*batches, strict=True)), strict=True):
        network = Network(own[:80], rng, relative=name == "position_network")
        scaled = [network.scaled(batch) for batch in own]
        held_out = max(len(scaled) // 30, 1)
        fit(network, scaled[held_out:], _EPOCHS, rng)
        print(f"  {name}: held-out error {error(network, scaled[:held_out]):.5f}", flush=True)
        weights |= {f"{name}.{part}": values for part, values in network.export().items()}
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--chunk", type=int, default=_CHUNK, help="lessons in each chunk")
    parser.add_argument("--out", default=Path(sapper.guess.__file__).with_name("weights.npz"))
    options, began = parser.parse_args(), time.monotonic()
    weights, rng = _first_weights(), np.random.default_rng(options.seed)
    batches: list[tuple[Batch, Batch]] = []
    _study(weights, BATCH, [0])  # compile once, before the workers start
    with ProcessPoolExecutor() as pool:
        for number, chunks in enumerate(_ROUNDS):
            seeds = [[options.seed, number, chunk] for chunk in range(chunks)]
            batches = batches if number > 1 else []
            for studied in pool.map(partial(_study, weights, options.chunk), seeds):
                batches += studied
            print(f"Round {number + 1}, after {time.monotonic() - began:.0f} s", flush=True)
            weights = _learn(batches, rng)
    np.savez_compressed(options.out, allow_pickle=False, **weights)


if __name__ == "__main__":
    main()
