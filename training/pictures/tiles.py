"""Tiles put together at random from shapes, reliefs and patterns, so that no two are alike."""

import numpy as np
from numpy.random import Generator

from training.pictures import paints
from training.pictures.paints import blend, within

SIZE = 48
_X, _Y = paints.coordinates(SIZE)


def random_shape(rng: Generator) -> np.ndarray:
    """How far each pixel lies inside a square, rounded, round or cut-cornered tile."""
    inset = rng.choice([0, rng.uniform(0.01, 0.05), rng.uniform(0.02, 0.12)])
    radius = rng.choice([0, rng.uniform(0.04, 0.3), 0.5], p=[0.42, 0.5, 0.08])
    depth = paints.depth_in_tile(SIZE, inset, radius)
    if rng.random() < 0.1:
        corner = 1 - np.abs(_X - 0.5) - np.abs(_Y - 0.5) - 2 * inset - rng.uniform(0.1, 0.28)
        depth = np.minimum(depth, corner / 2**0.5)
    return depth


def random_tile(
    rng: Generator, depth: np.ndarray, face: np.ndarray, page: np.ndarray, covered: bool
) -> np.ndarray:
    """A tile of this shape on the page. Covered tiles are the more ornate."""
    tile = np.tile(np.float32(face), (SIZE, SIZE, 1))
    ornaments = (_sheen, _pattern, _relief, _border, _inlay)
    chances = (0.35, 0.2, 0.35, 0.25, 0.1) if covered else (0.12, 0.04, 0.12, 0.3, 0.02)
    for ornament, chance in zip(ornaments, chances, strict=True):
        if rng.random() < chance:
            ornament(rng, tile, depth, face, covered)
    cell, shape = np.tile(np.float32(page), (SIZE, SIZE, 1)), within(-depth, 0)
    if covered and rng.random() < 0.2:
        drop = rng.integers(1, 5)
        blend(cell, np.roll(shape, (drop, drop * rng.integers(2)), (0, 1)), page * 0.5)
    blend(cell, shape, tile)
    return cell


def _sheen(rng: Generator, tile, depth, face, covered) -> None:
    glow = -1.5 * np.hypot(_X - rng.uniform(0.2, 0.6), _Y - rng.uniform(0.2, 0.6))
    gloss = within(_Y + rng.choice([0, 0.4, 1]) * (_X - 0.5), rng.uniform(0.3, 0.55)) / 2
    facets = np.sign(1 - _X - _Y) * np.abs(_X - _Y)
    slope = [-_Y, -_Y, _Y, -(_X + _Y) / 2, glow, gloss, facets][rng.integers(7)]
    tile += ((slope - slope.mean()) * rng.uniform(10, 80 if covered else 35))[..., None]


def _pattern(rng: Generator, tile, depth, face, covered) -> None:
    count = rng.integers(2, 9)
    slant = [_X + _Y, _X - _Y, _X, _Y][rng.integers(4)]
    stripes = within(np.abs(slant * count % 1 - 0.5) / count, rng.uniform(0.1, 0.25) / count)
    dots = within(np.hypot(_X * count % 1 - 0.5, _Y * count % 1 - 0.5) / count, 0.25 / count)
    dither = (np.floor(_X * 2 * count) + np.floor(_Y * 2 * count)) % 2
    blots = np.clip(paints.clouds(rng, _X.shape, rng.uniform(2, 12))[..., 0] / 3 + 0.4, 0, 1)
    pattern = [stripes, dots, dither, blots, blots][rng.integers(5)]
    strength = 0.08 + rng.random() ** 2 * (0.8 if covered else 0.08)
    blend(tile, np.float32(pattern * strength), paints.against(face))


def _relief(rng: Generator, tile, depth, face, covered) -> None:
    """A bevel, hard or soft: raised on a covered tile and sunken on an open one."""
    width = rng.uniform(0.04, 0.2 if covered else 0.1)
    edge = within(depth, width) if rng.random() < 0.6 else np.exp(-np.abs(depth) / width)
    lit = [_X + _Y < 1, _Y < 0.5, 1 - 2 * width > _Y][rng.integers(3)] == covered
    blend(tile, edge * lit * rng.uniform(0, 1 if covered else 0.4), face / 2 + 140)
    blend(tile, edge * ~lit * rng.uniform(0.2, 0.8), paints.grey(0))


def _border(rng: Generator, tile, depth, face, covered) -> None:
    ink = [paints.shade_of(rng, face), face * 0.6, paints.any_colour(rng)][rng.integers(3)]
    blend(tile, within(depth, rng.uniform(0.015, 0.08 if covered else 0.05)), ink)


def _inlay(rng: Generator, tile, depth, face, covered) -> None:
    inner = paints.depth_in_tile(SIZE, rng.uniform(0.12, 0.25), rng.choice([0, 0.1, 0.5]))
    mask = within(-inner, 0) if rng.random() < 0.6 else within(np.abs(inner), 0.025)
    blend(tile, mask * rng.uniform(0.1, 0.35), paints.against(face))


def ruled(rng: Generator, tiles: list[np.ndarray], ink: np.ndarray) -> None:
    """Draw grid lines on the tiles: whole, dotted, short of the corners or only at them."""
    width, short = rng.uniform(0.02, 0.07), rng.uniform(0.1, 0.3)
    centred = rng.random() < 0.5
    x, y = (2 * np.minimum(along, 1 - along) if centred else along for along in (_X, _Y))
    along = np.where(x < y, _Y, _X)
    middle = np.abs(along - 0.5) < 0.5 - short
    style = rng.choice(4, p=[0.68, 0.08, 0.2, 0.04])
    shown = [1, np.floor(along * 16) % 2, middle, ~middle][style]
    for tile in tiles:
        blend(tile, within(np.minimum(x, y), width + 0.01 * centred) * shown, ink)
