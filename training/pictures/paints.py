"""Colours, and the soft masks that they are laid on with."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator


def colour(hue: float, saturation: float, value: float) -> np.ndarray:
    return np.float32(colorsys.hsv_to_rgb(hue % 1, saturation, value)) * 255


def any_colour(rng: Generator) -> np.ndarray:
    return colour(rng.random(), rng.random() ** 2, rng.random())


def grey(value: float) -> np.ndarray:
    return np.full(3, value, np.float32)


def against(ground: np.ndarray) -> np.ndarray:
    return grey(25 if ground.mean() > 125 else 240)


def shade_of(rng: Generator, ground: np.ndarray) -> np.ndarray:
    """A colour that shows on the ground, most often faintly."""
    return ground + (against(ground) - ground) * np.float32(0.07 + 0.8 * rng.random() ** 3)


def blend(image: np.ndarray, mask: np.ndarray, paint: np.ndarray) -> None:
    image += mask[..., None] * (paint - image)


def as_bytes(image: np.ndarray) -> np.ndarray:
    return np.uint8(np.clip(image, 0, 255))


def coordinates(size: int) -> tuple[np.ndarray, np.ndarray]:
    """The x and y of each pixel of a cell, from 0 to 1."""
    along = np.float32((np.arange(size) + 0.5) / size)
    return np.meshgrid(along, along)


def within(distance: np.ndarray, width: float) -> np.ndarray:
    """The mask of the pixels of a cell that lie no further than this."""
    return np.float32(np.clip((width - distance) * len(distance) + 0.5, 0, 1))


def depth_in_tile(size: int, inset: float, radius: float) -> np.ndarray:
    """How far each pixel lies inside a tile with round corners."""
    radius = min(radius, 0.5 - inset)
    x, y = (np.abs(along - 0.5) - (0.5 - inset - radius) for along in coordinates(size))
    return radius - np.hypot(np.maximum(x, 0), np.maximum(y, 0)) - np.minimum(np.maximum(x, y), 0)


def rounded(size: int, inset: float, radius: float) -> np.ndarray:
    return within(-depth_in_tile(size, inset, radius), 0)


def clouds(rng: Generator, shape: tuple[int, ...], grain: float) -> np.ndarray:
    """Coloured noise of about unit strength, in blots `grain` pixels wide."""
    knots = (int(shape[0] / grain) + 2, int(shape[1] / grain) + 2)
    noise = rng.normal(0, 1, (*knots, 1)) + rng.normal(0, 0.4, (*knots, 3))
    return cv2.resize(np.float32(noise), shape[1::-1])
