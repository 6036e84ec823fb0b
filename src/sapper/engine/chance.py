"""SplitMix64: our own generator, so that a seed means one board on every platform."""

import numpy as np

from sapper.engine.jit import kernel
from sapper.engine.records import Record, Word, structure

DICE = structure(state=np.uint64)
GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@kernel
def scramble(word: Word) -> Word:
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@kernel
def reseed(dice: Record, seed: Word) -> None:
    dice.state = scramble(np.uint64(seed))


@kernel
def roll(dice: Record) -> Word:
    dice.state += GOLDEN
    return scramble(dice.state)


@kernel
def below(dice: Record, bound: int) -> int:
    """Uniform on 0 .. bound - 1, for a bound under 2**17, to within one part in 2**30."""
    return int(np.int64(((roll(dice) >> np.uint64(17)) * np.uint64(bound)) >> np.uint64(47)))


@kernel
def uniform(dice: Record) -> float:
    """Uniform on [0, 1)."""
    return float(roll(dice) >> np.uint64(11)) * 2.0**-53
