"""Which way to make a no-guess board, how long to try, and what to suggest after a failure.

Budgets count the engine's work and never read a clock, so a seed means one board everywhere.
"""

from functools import lru_cache

from sapper.engine.noguess import DEAL, REPAIR
from sapper.generator.search import Grade, Layout, Order, find
from sapper.position import Cell, Size, Start

MILLISECOND = 1_000_000  # of work, give or take a factor of three
_PILOT_BOARDS = 5
_BAD_LUCK = 40  # where rejection is practical, it may take this many times the most it should


def centre(size: Size) -> Cell:
    return size.height // 2, size.width // 2


def by_rejection(order: Order, seed: int, insist: bool) -> Layout | None:
    """A uniform layout, if that is practical. To `insist` is to spend the whole budget on it."""
    if insist:
        return find(order, DEAL, seed, _budget(order.size))[0]
    if _is_practical(order.size, order.grade):
        return find(order, DEAL, seed, _BAD_LUCK * _patience(order.size))[0]
    return None


def by_repair(order: Order, seed: int, share: float = 1.0) -> Layout | None:
    """A repaired layout, within a share of the budget.

    A very dense layout can go round in circles, so it is dropped after a spell that doubles.
    """
    left, spell = int(share * _budget(order.size)), 4 * _patience(order.size)
    while left > 0:
        layout, _ = find(order, REPAIR, seed, min(spell, left))
        if layout is not None:
            return layout
        left, spell, seed = left - spell, 2 * spell, (seed + 1) % 2**64
    return None


def size_that_works(order: Order, uniform: bool) -> Size | None:
    """The same board with the nearest density, in steps of 2.5%, that is made with ease."""
    size = order.size
    counts = {round(size.width * size.height * step / 40) for step in range(19)} - {size.mines}
    for mines in sorted(counts, key=lambda count: (abs(count - size.mines), count)):
        other = order._replace(size=Size(size.width, size.height, mines))
        if mines > size.most_mines(Start.ZERO):
            continue
        if _is_practical(other.size, order.grade) if uniform else _is_easy(other):
            return other.size
    return None


def _is_easy(order: Order) -> bool:
    return all(by_repair(order, seed << 32, share=0.04) is not None for seed in range(3))


@lru_cache(maxsize=256)
def _is_practical(size: Size, grade: Grade | None) -> bool:
    """Whether rejection finds boards within our patience, judged by a pilot on fixed seeds."""
    order, left = Order(size, centre(size), grade), _patience(size)
    for seed in range(_PILOT_BOARDS):
        layout, left = find(order, DEAL, seed, left + _patience(size))
        if layout is None:
            return False
    return True


def _patience(size: Size) -> int:
    """The work that a uniform board is worth: a few milliseconds, and more if it is large."""
    return min(3 * MILLISECOND + 2_000 * size.width * size.height, 25 * MILLISECOND)


def _budget(size: Size) -> int:
    return 1_000 * MILLISECOND + 40_000 * size.width * size.height
