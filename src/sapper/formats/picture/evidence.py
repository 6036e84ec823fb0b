"""What the board's network is told: each cell's mark and look, and which cells look alike.

Nearly all of it is relative, since a colour means nothing until it is compared with others.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from sapper.formats.picture import marks
from sapper.formats.picture.marks import Floats, Mask
from sapper.formats.picture.sheet import THUMB, Sheet

LIKENESSES = 4  # of the whole cell, its rim, its face and its mark
_RIM = np.pad(np.zeros((THUMB - 2, THUMB - 2), bool), 1, constant_values=True).ravel()
_LIGHTNESS = np.array([0.3, 0.59, 0.11], np.float32)
_PAIRS = 1_000_000  # of cells that are compared, unless that leaves too few samples
_SAMPLES = 64, 400


class Evidence(NamedTuple):
    features: Floats  # (row, col, feature)
    samples: NDArray[np.intp]  # the cells, counted along the rows, that all are compared with
    likeness: Floats  # (kind, cell, sample), from 0 to 1
    digits: Floats  # (row, col, digit): the logarithm of its chance, by the mark alone


def gather(sheet: Sheet) -> Evidence:
    shape, samples = sheet.faces.shape[:2], _samples(sheet)
    chances, faces = sheet.chances.reshape(-1, marks.JUNK + 1), sheet.faces.reshape(-1, 3)
    thumbs = sheet.thumbs.reshape(len(faces), -1, 3).astype(np.float32)
    digits, flags = chances[:, marks.DIGITS].sum(axis=1) > 0.5, chances[:, marks.FLAGGED] > 0.5
    gaps, tolerances = _gaps(sheet, thumbs, samples)
    likeness = tolerances / (tolerances + gaps)
    likeness *= likeness
    likeness *= likeness
    ground = np.median(faces[digits] if digits.any() else faces, axis=0)
    features = [
        chances,
        np.log(chances + 1e-4) / 8 + 1,
        np.arcsinh((thumbs @ _LIGHTNESS - (faces @ _LIGHTNESS)[:, None]) / 4) / 4,
        np.arcsinh((faces - ground) / 6) / 3,
        faces / 128 - 1,
        *(
            edges.reshape(len(faces), -1) / np.float32(200)
            for edges in (sheet.upright, sheet.level)
        ),
        1 - np.repeat(sheet.rows_shown, shape[1], axis=0),
        1 - np.tile(sheet.cols_shown, (shape[0], 1)),
        np.log1p(likeness.sum(axis=2).T) / 3,
        *(_nearness(gaps[:3], known[samples]) for known in (digits, flags)),
        *(_changes(looks.reshape(*shape, -1)) for looks in (faces, thumbs[:, _RIM])),
    ]
    stacked = np.hstack(features, dtype=np.float32).reshape(*shape, -1)
    return Evidence(stacked, samples, likeness, np.log(sheet.chances[..., marks.DIGITS] + 1e-3))


def _samples(sheet: Sheet) -> NDArray[np.intp]:
    """The whole cells or, if there are too many, some of them, mostly from among the digits."""
    whole = np.flatnonzero(sheet.whole)
    count = int(np.clip(_PAIRS // sheet.whole.size, *_SAMPLES))
    if len(whole) <= count:
        return whole
    weights = cv2.blur(sheet.chances[..., marks.DIGITS].sum(axis=2), (5, 5)).ravel()[whole]
    running = np.cumsum(np.minimum(weights, 0.25) + 10 / len(whole) + 0.002)
    chosen = np.searchsorted(running, (np.arange(count) + 0.5) / count * running[-1])
    return np.asarray(whole[np.unique(chosen)], np.intp)


def _gaps(sheet: Sheet, thumbs: Floats, samples: NDArray[np.intp]) -> tuple[Floats, Floats]:
    """Mean squared differences from each cell to each sample, and those at which likeness fades."""
    faces, glyphs = sheet.faces.reshape(-1, 3), sheet.glyphs().reshape(len(thumbs), -1)
    shown = (sheet.rows_shown[:, None, :, None] * sheet.cols_shown[:, None]).reshape(len(faces), -1)
    gaps, tolerances = [], []
    for pixels, weights in ((thumbs, shown), (thumbs[:, _RIM], shown[:, _RIM])):
        # Only the part of a cell that is in the picture counts.
        weights = (weights + 1e-3) / (weights + 1e-3).sum(axis=1, keepdims=True) / 3
        looks = (pixels - 128).reshape(len(faces), -1)
        weighted = looks * weights.repeat(3, axis=1)
        theirs = weights @ np.einsum("ijk,ijk->ji", *[pixels[samples] - 128] * 2)
        gaps.append(_squares(weighted, looks, samples, theirs))
        spread = (pixels - faces[:, None]).reshape(len(faces), -1)
        tolerances.append(np.einsum("ij,ij->i", spread, spread) / spread.shape[1] / 4)
    for looks in ((faces - 128) / 3**0.5, glyphs):
        gaps.append(_squares(looks, looks, samples, (looks[samples] ** 2).sum(axis=1)))
    floors = np.array([60, 200, 400, 60], np.float32)[:, None]
    tolerances += [np.zeros(len(faces), np.float32), (glyphs**2).sum(axis=1) / 2]
    return np.stack(gaps), (np.stack(tolerances) + floors)[..., None]


def _squares(weighted: Floats, looks: Floats, samples: NDArray[np.intp], theirs: Floats) -> Floats:
    squares: Floats = weighted @ (-2 * looks[samples].T)
    squares += theirs
    squares += np.einsum("ij,ij->i", weighted, looks)[:, None]
    return np.abs(squares, out=squares)


def _nearness(gaps: Floats, known: Mask) -> Floats:
    """How near each cell's look is to the nearest of the known samples, and to them on average."""
    if not known.any():
        return np.full((gaps.shape[1], 2 * len(gaps)), -0.5, np.float32)
    chosen = np.flatnonzero(known)
    nearness = 1 - np.log(gaps.transpose(2, 0, 1)[chosen[:: len(chosen) // 32 + 1]] + 1) / 6
    return np.vstack([nearness.max(axis=0), nearness.mean(axis=0)]).T


def _changes(looks: Floats) -> Floats:
    """How much each cell differs from the next below, to the right and on each diagonal."""
    moves = ((1, 0), (0, 1), (1, 1), (1, -1))
    steps = (looks - np.roll(looks, move, (0, 1)) for move in moves)
    squares = [np.einsum("ijk,ijk->ij", step, step).ravel() / looks.shape[2] for step in steps]
    return np.asarray(np.log1p(np.column_stack(squares)) / 6, np.float32)
