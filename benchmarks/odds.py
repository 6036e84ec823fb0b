"""Exact odds against ms_toollib, through both Python calls: `python -m benchmarks.odds`.

The positions are made from a seed. They are those of real games at which single-clue rules have
run out, but for `scattered`: Expert with random safe cells opened, so that its frontier is wide.
"""

import argparse
import gzip
import json
import time
from pathlib import Path

import ms_toollib
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import sapper

# The size, how many positions, and the target speed as a multiple of the peer's.
SETS = {
    "expert": ("30x16/99", 1000, 50),
    "dense": ("30x16/130", 300, 50),
    "large": ("50x50/500", 50, 300),
    "huge": ("100x100/2000", 20, 1000),
    "scattered": ("30x16/99", 15, 500),
}
SCATTERED_SHARE = 0.3  # of the safe cells


def around(values):
    return sliding_window_view(np.pad(values, 1), (3, 3)).sum((2, 3)) - values


def safe_by_one_clue(cells):
    covered = cells < 0
    mines = covered & (around(~covered & (around(covered) == cells)) > 0)
    return covered & ~mines & (around(~covered & (around(mines) == cells)) > 0)


def from_play(size, rng):
    """Each game opens its safest cell, until it is won or lost."""
    while True:
        game = sapper.Game(size.width, size.height, size.mines, seed=int(rng.integers(2**53)))
        game.open((3, 3))
        while not game.over:
            position = game.position
            cells = np.argwhere(safe_by_one_clue(position.cells))
            if not len(cells):
                yield position
                risks = sapper.analyse(position).mine_probability
                cells = (
                    np.argwhere(risks == 0)
                    if (risks == 0).any()
                    else [sapper.best_move(position, "safest").cell]
                )
            for cell in cells:
                game.open(cell)


def scattered(size, rng):
    while True:
        mines = (rng.permutation(size.width * size.height) < size.mines).reshape(size.height, -1)
        opened = ~mines & (rng.random(mines.shape) < SCATTERED_SHARE)
        yield sapper.Position.from_array(np.where(opened, around(mines), -1), size.mines)


def make_positions(name, seed):
    size, count, _ = SETS[name]
    rng = np.random.default_rng([seed, list(SETS).index(name)])
    source = (scattered if name == "scattered" else from_play)(sapper.Size.parse(size), rng)
    drawn = [next(source) for _ in range(count if name == "scattered" else max(3 * count, 600))]
    return [drawn[k] for k in rng.permutation(len(drawn))[:count]]


def read_positions(path):
    with gzip.open(path) as lines:
        cases = map(json.loads, lines)
        return [
            sapper.Position.parse("\n".join(case["rows"]), case["mine_count"]) for case in cases
        ]


def mean_seconds(call, arguments):
    began = time.perf_counter()
    for each in arguments:
        call(*each)
    return (time.perf_counter() - began) / len(arguments)


def peer_seconds(positions):
    """The mean time of the peer. On Expert positions this is the yardstick, T."""
    boards = [(np.where(p.cells < 0, 10, p.cells).tolist(), p.mine_count) for p in positions]
    return mean_seconds(ms_toollib.cal_probability_onboard, boards)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--positions", type=Path, help="a folder of NAME.jsonl.gz to time instead")
    options = parser.parse_args()
    print(f"{'positions':10}{'Sapper µs':>12}{'peer µs':>12}{'ratio':>9}{'target':>9}")
    for name, (_, _, target) in SETS.items():
        if options.positions:
            positions = read_positions(options.positions / f"{name}.jsonl.gz")
        else:
            positions = make_positions(name, options.seed)
        sapper.analyse(positions[0])  # loads the compiled code
        ours = mean_seconds(sapper.analyse, [(position,) for position in positions])
        assert all(sapper.analyse(position).exact for position in positions)
        peer = peer_seconds(positions)
        print(
            f"{name:10}{ours * 1e6:12.1f}{peer * 1e6:12.0f}{peer / ours:8.0f}x{target:8}x",
            flush=True,
        )


if __name__ == "__main__":
    main()
