"""What people and apps draw over a board: scribbles, highlights, buttons and tooltips."""

import cv2
import numpy as np
from numpy.random import Generator

from training.pictures import marks
from training.pictures.paints import any_colour, colour
from training.pictures.surroundings import WORDS, stamp


def scribble(rng: Generator, board: np.ndarray, size: int) -> np.ndarray:
    """Ring a part of the board or point at it, as people do. Gives what the pen hides, 0 to 1."""
    mask = np.zeros(board.shape[:2], np.uint8)
    marker = rng.random() < 0.15
    width = max(round(size * (rng.uniform(0.3, 0.8) if marker else rng.uniform(0.04, 0.18))), 1)
    for _ in range(rng.choice([1, 1, 2, 3])):
        middle = rng.uniform(0.15, 0.85, 2) * mask.shape[::-1]
        stroke = [_ring, _ring, _arrow, _box][rng.integers(4)](rng)
        cv2.polylines(mask, [np.int32(middle + size * stroke)], False, 255, width, cv2.LINE_AA)
    pens = (colour(0, 0.9, 0.95), colour(rng.random(), 0.9, 0.95), any_colour(rng))
    return _lay(board, mask, pens[rng.integers(3)], 0.35 if marker else 1)


def _ring(rng: Generator) -> np.ndarray:
    turns = np.linspace(0, rng.uniform(6, 7.2), 40) + rng.uniform(0, 7)
    wobble = 1 + 0.08 * np.sin(turns * rng.uniform(1, 3)) + np.linspace(0, 0.1, 40)
    return (
        np.column_stack([np.cos(turns), np.sin(turns)]) * wobble[:, None] * rng.uniform(0.6, 3, 2)
    )


def _arrow(rng: Generator) -> np.ndarray:
    points = np.array([rng.uniform(1.5, 4), 0, 0.5 + 0.35j, 0, 0.5 - 0.35j])
    points *= np.exp(2j * np.pi * rng.random())
    return np.column_stack([points.real, points.imag])


def _box(rng: Generator) -> np.ndarray:
    return np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * rng.uniform(0.5, 2.5, 2)


def jot(rng: Generator, board: np.ndarray, covered: np.ndarray, font: str, size: int) -> None:
    """Tint, dot or letter some covered cells, as a hint, a solver or a player does."""
    style, inks = rng.integers(3), [colour(rng.random(), 0.85, rng.uniform(0.4, 1)) for _ in "ab"]
    for row, col in rng.permutation(np.argwhere(covered))[: rng.integers(1, 9)] * size:
        cell, ink = board[row : row + size, col : col + size], inks[rng.integers(2)]
        if style == 0:
            _lay(cell, np.full((size, size), 255, np.uint8), ink, rng.uniform(0.3, 0.5))
        else:
            mask = marks.sign(rng, font) if style == 1 else np.ones((4, 4), np.float32)
            tall = int(size * rng.uniform(0.25, 0.7 if style == 1 else 0.5))
            tall = max(min(tall, size * 4 // 5 * mask.shape[0] // mask.shape[1]), 2)
            left = (size - tall * mask.shape[1] // mask.shape[0]) // 2
            stamp(cell, mask, left + rng.integers(-2, 3), (size - tall) // 2, tall, ink)


def blot(rng: Generator, board: np.ndarray, among: np.ndarray, size: int) -> np.ndarray:
    """Paint over the marks of a few cells. Gives what that hides, 0 to 1."""
    mask, inset = np.zeros(board.shape[:2], np.uint8), round(size * rng.uniform(0.1, 0.22))
    for row, col in rng.permutation(np.argwhere(among))[: rng.integers(1, 4)] * size:
        mask[row + inset : row + size - inset, col + inset : col + size - inset] = 255
    return _lay(board, mask, colour(rng.random(), 0.8, 0.9), 1)


def button(rng: Generator, board: np.ndarray, font: str, size: int) -> np.ndarray:
    """Float a button, a tooltip or a blot over the board. Gives what it hides, 0 to 1."""
    mask = np.zeros(board.shape[:2], np.uint8)
    x, y = np.int32(rng.uniform(0.05, 0.95, 2) * mask.shape[::-1]).tolist()
    radius = int(size * rng.uniform(0.35, 1.1))
    reach = int(size * rng.choice([0, rng.uniform(0.3, 2)]))
    if rng.random() < 0.6:
        cv2.line(mask, (x - reach, y), (x + reach, y), 255, 2 * radius, cv2.LINE_AA)
    else:
        cv2.rectangle(
            mask, (x - reach - radius, y - radius), (x + reach + radius, y + radius), 255, -1
        )
    opacity = rng.choice([1, 1, rng.uniform(0.5, 0.9)])
    hidden = _lay(board, mask, any_colour(rng), opacity)
    if opacity < 1 or rng.random() < 0.8:
        label = marks.text_mask(font, rng.choice(WORDS)) if reach else marks.sign(rng, font)
        tall = max(min(radius, 2 * (reach + radius) * label.shape[0] // label.shape[1] - 2), 2)
        stamp(board, label, x - tall * label.shape[1] // label.shape[0] // 2, y - tall // 2, tall)
    return hidden


def _lay(image: np.ndarray, mask: np.ndarray, ink: np.ndarray, opacity: float) -> np.ndarray:
    cover, touched = mask * np.float32(opacity / 255), mask > 0
    image[touched] = image[touched] + cover[touched][:, None] * (ink - image[touched])
    return cover
