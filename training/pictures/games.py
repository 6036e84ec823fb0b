"""The cells of games in progress."""

import cv2
import numpy as np
from numpy.random import Generator

from sapper.position import COVERED, FLAG, MINE
from training.pictures.skins import QUERY, SIGN, ZERO

_NEAR = np.ones((3, 3), np.uint8)


def midgame(
    rng: Generator,
    height: int,
    width: int,
    progress: tuple[float, float] = (0.25, 0.95),
    density: tuple[float, float] = (0.13, 0.23),
) -> tuple[np.ndarray, np.ndarray]:
    """The cells and the mines of a game that someone has played for a while, with some flags."""
    mines = rng.random((height, width)) < rng.uniform(*density)
    row, col = rng.integers(height), rng.integers(width)
    mines[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2] = False
    numbers = cv2.filter2D(np.uint8(mines), -1, _NEAR, borderType=cv2.BORDER_CONSTANT)
    opened = np.zeros_like(mines)
    opened[row, col] = True
    goal = rng.uniform(*progress) * (~mines).sum()
    for _ in range(500):
        while (flood := _around(opened & (numbers == 0)) & ~opened).any():
            opened |= flood
        if opened.sum() >= goal:
            break
        opened |= _around(opened) & ~mines & (rng.random(mines.shape) < 0.25)
    flags = mines & _around(opened) & (rng.random(mines.shape) < rng.choice([0, 0.5, 0.8, 0.95]))
    return np.where(opened, np.int8(numbers), np.where(flags, FLAG, COVERED)), mines


def any_game(rng: Generator, height: int, width: int) -> np.ndarray:
    """A game at any stage, untouched to lost, with the marks and slips of a real player."""
    if rng.random() < 0.025:
        return np.full((height, width), COVERED)
    progress = [(0.25, 0.95), (0.02, 0.25), (0.85, 0.99)][rng.choice(3, p=[0.6, 0.15, 0.25])]
    density = (0.23, 0.5) if rng.random() < 0.15 else (0.1, 0.25)
    cells, mines = midgame(rng, height, width, progress, density)

    def some(share: float) -> np.ndarray:
        return (cells == COVERED) & (rng.random(cells.shape) < share)

    if rng.random() < 0.25:  # every mine that the numbers leave no doubt about
        closed = cv2.filter2D(np.uint8(cells < 0), -1, _NEAR, borderType=cv2.BORDER_CONSTANT)
        cells[_around(cells == closed) & (cells < 0)] = FLAG
    if rng.random() < 0.2:  # guesses, where the player found no way on
        guessed = some(0.03) & ~mines
        numbers = cv2.filter2D(np.uint8(mines), -1, _NEAR, borderType=cv2.BORDER_CONSTANT)
        cells = np.where(guessed & (numbers > 0), np.int8(numbers), cells)
    for code, chance in ((FLAG, 0.15), (QUERY, 0.08), (SIGN, 0.08)):
        if rng.random() < chance:
            cells[some(rng.uniform(0.01, 0.12)) & _around(cells >= 0)] = code
    if rng.random() < 0.06:
        cells[mines & (cells != FLAG)] = MINE
    return np.where(cells == 0, ZERO, cells) if rng.random() < 0.02 else cells


def _around(mask: np.ndarray) -> np.ndarray:
    return cv2.dilate(np.uint8(mask), _NEAR) > 0
