"""What each effort costs: `python -m benchmarks.strength`.

T is the mean time of ms_toollib's exact odds on an Expert position, in the same run. Win rates
need millions of games, so they come from `sapper bench`.
"""

import argparse
import math
import time
from itertools import islice

import numpy as np

import sapper
from benchmarks.odds import from_play, make_positions, peer_seconds
from sapper.analysis import find_layout
from sapper.guess import play_games

EXPERT = sapper.Size.parse("expert")
TARGETS = {"fast": (0.23, 20_000), "strong": (1.45, 8_000)}  # T a game, and games to time


def game_costs(seed):
    positions = make_positions("expert", seed)
    for effort, (target, games) in TARGETS.items():
        for start in sapper.Start:
            play_games(EXPERT, start, effort, [0])
            yardstick, began = peer_seconds(positions), time.perf_counter()
            play_games(EXPERT, start, effort, np.arange(games) + (seed << 32))
            seconds = (time.perf_counter() - began) / games
            print(
                f"{effort:7}{start} start: {seconds * 1e6:5.0f} µs a game"
                f" = {seconds / yardstick:.2f} T (target {target} T; T = {yardstick * 1e6:.0f} µs)"
            )


def count_layouts(position):
    """By the chain rule, along one layout."""
    layout, cells, chance = find_layout(position), position.cells.copy(), 1.0
    for cell in map(tuple, np.argwhere(position.covered)):
        risk = sapper.analyse(position.replace(cells=cells)).mine_probability[cell]
        chance *= risk if layout[cell] else 1 - risk
        cells[cell] = sapper.position.MINE if layout[cell] else sapper.position.BLANK
    return 1 / chance


def deep_moves(seed):
    guesses = (
        p for p in from_play(EXPERT, np.random.default_rng(seed)) if not sapper.analyse(p).safe
    )
    late = (p for p in guesses if p.covered.sum() < 150 and 10_000 < count_layouts(p) < 40_000)
    for name, positions in (
        ("any guess", islice(guesses, 15)),
        ("10,000-40,000 layouts", islice(late, 15)),
    ):
        times, solved = [], 0
        for position in positions:
            began = time.perf_counter()
            solved += sapper.best_move(position, "deep").optimal
            times.append(time.perf_counter() - began)
        mean = math.fsum(times) / len(times)
        print(
            f"deep, {name}: mean {mean:.2f} s, worst {max(times):.2f} s,"
            f" {solved} of {len(times)} solved"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    game_costs(seed)
    deep_moves(seed)


if __name__ == "__main__":
    main()
