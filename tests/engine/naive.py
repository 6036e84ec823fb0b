"""Slow, obvious twins of the engine, which share no code with it."""

from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np

from sapper import Position
from sapper.position import BLANK, COVERED, FLAG, MINE


def numbers_of(layout):
    height, width = layout.shape
    framed = np.pad(layout, 1).astype(int)
    return sum(framed[r : r + height, c : c + width] for r in range(3) for c in range(3)) - layout


def layouts_of(position):
    """Every layout that fits, by trying them all."""
    cells = position.cells
    covered = np.flatnonzero((cells == COVERED) | (cells == FLAG))
    known = cells == MINE
    counts = range(len(covered) + 1)
    if position.mine_count is not None:
        counts = [k for k in counts if k + known.sum() == position.mine_count]
    found = []
    for count in counts:
        for chosen in combinations(covered, count):
            layout = known.copy()
            layout.flat[list(chosen)] = True
            if (numbers_of(layout) == cells)[cells >= 0].all():
                found.append(layout)
    return found


def best_play(position):
    """For each covered cell, the chance of winning by opening it next and then playing best."""
    layouts = layouts_of(position)
    shows = [np.where(layout, -1, numbers_of(layout)) for layout in layouts]
    covered = [tuple(map(int, cell)) for cell in np.argwhere(position.covered)]

    def split(left, cell):
        parts = {}
        for k in left:
            parts.setdefault(shows[k][cell], []).append(k)
        return [tuple(part) for number, part in parts.items() if number >= 0]

    @cache
    def wins(left):
        if len(left) == 1:
            return 1
        options = (split(left, cell) for cell in covered)
        return max(sum(map(wins, parts)) for parts in options if parts != [left])

    everything = tuple(range(len(layouts)))
    return {
        cell: Fraction(sum(map(wins, split(everything, cell))), len(layouts)) for cell in covered
    }


def random_position(rng, most_covered=10, marks=True):
    """A small position that some layout fits, with flags, known mines and blanks if `marks`."""
    height, width = rng.integers(1, 6, 2)
    layout = rng.random((height, width)) < rng.uniform(0.1, 0.6)
    cells = np.where(layout, MINE, numbers_of(layout))
    order = rng.permutation(layout.size)
    cells.flat[order[: rng.integers(1, most_covered + 1)]] = COVERED
    if marks:
        noise = rng.random(cells.shape) < 0.25
        cells[noise & (cells == COVERED)] = FLAG
        cells[noise & (cells >= 0)] = BLANK
    return Position(cells, int(layout.sum()))


def scattered_position(rng, width, height, density, opened):
    """A random layout with random safe cells open, and the layout."""
    layout = rng.random((height, width)) < density
    cells = np.where(~layout & (rng.random(layout.shape) < opened), numbers_of(layout), COVERED)
    return Position(cells, int(layout.sum())), layout
