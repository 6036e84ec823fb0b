"""How long proofs take, and how often each rule is the hardest one needed.

Run `python -m benchmarks.proofs [--seed N] [--games N]`.
"""

import argparse
import itertools
import time
from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np

import sapper
from sapper.position import LEVELS, cells_where
from sapper.proof import Rule, all_proofs


def played(size: sapper.Size, seed: int, singly: bool = False) -> Iterator[sapper.Position]:
    """The positions of one game, played with no flags and lucky guesses, so that it ends.

    Each turn opens every safe cell, or `singly` the one with the easiest proof.
    """
    game = sapper.Game(size.width, size.height, size.mines, seed=seed)
    game.open((size.height // 2, size.width // 2))
    while not game.over:
        yield (position := game.position)
        analysis = sapper.analyse(position)
        if not analysis.safe:
            risks = np.where(game.layout, np.nan, analysis.mine_probability)
            game.open(cells_where(risks == np.nanmin(risks))[0])
        for cell in sapper.Prover(position).easiest_cells() if singly else analysis.safe:
            game.open(cell)


def milliseconds(call: Callable[[sapper.Position], object], position: sapper.Position) -> float:
    start = time.process_time()
    call(position)
    return 1000 * (time.process_time() - start)


def print_times(name: str, times: list[float]) -> None:
    median, p99, worst = np.percentile(times, [50, 99, 100])
    print(f"{name:<44}{len(times):>10}{median:>10.2f}{p99:>10.1f}{worst:>10.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=40, help="Expert games to play")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    expert = [p for seed in seeds for p in played(LEVELS["expert"], seed, singly=True)]
    proofs = [(position, sapper.next_proof(position)) for position in expert]
    moves = [(position, proof) for position, proof in proofs if proof]
    hard = [position for position, proof in moves if proof.kind.rank]

    print(f"{'CPU milliseconds':<44}{'positions':>10}{'median':>10}{'p99':>10}{'worst':>10}")
    print_times("Expert, next proof", [milliseconds(sapper.next_proof, p) for p, _ in moves])
    print_times(
        "  where one clue is not enough", [milliseconds(sapper.next_proof, p) for p in hard]
    )
    print_times("Expert, all proofs", [milliseconds(all_proofs, p) for p in expert[::10]])
    for size, stride in ((sapper.Size(100, 100, 2000), 10), (sapper.Size(255, 255, 13000), 40)):
        large = list(itertools.islice(played(size, arguments.seed), stride, 6 * stride, stride))
        print_times(f"{size}, next proof", [milliseconds(sapper.next_proof, p) for p in large])
        print_times(f"{size}, all proofs", [milliseconds(all_proofs, p) for p in large])

    print(f"\nThe hardest rule in the easiest next proof, over {len(moves)} Expert positions")
    hardest = Counter(proof.rule for _, proof in moves)
    for rule in filter(hardest.get, Rule):
        print(f"{rule:<14}{hardest[rule]:>7}{hardest[rule] / len(moves):>9.2%}")


if __name__ == "__main__":
    main()
