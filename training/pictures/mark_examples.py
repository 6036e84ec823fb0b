"""Labelled cells to learn from: every mark in random skins, and things that are no cell at all."""

import cv2
import numpy as np
from numpy.random import Generator

from sapper.formats.picture import marks as names
from sapper.formats.picture.lattice import Axis, Lattice
from sapper.position import COVERED, FLAG, MINE
from training.pictures import marks, overlays, skins
from training.pictures.boards import paint
from training.pictures.surroundings import surround
from training.pictures.wear import degrade, random_pitch

_SIDE = 6
_LABELS = {n: n for n in range(9)} | {
    COVERED: names.PLAIN,
    FLAG: names.FLAGGED,
    MINE: names.BOMB,
    skins.QUERY: names.QUERY,
    skins.ZERO: names.ZERO,
    skins.SIGN: names.SIGN,
}
_SHARES = np.array([2, 3, 2.5, 2.5, 2.5, 2, 2, 1.5, 1.5, 3, 4, 1.2, 0.7, 0.7, 1])


def examples_of_a_skin(rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    """Patches and their marks, from one small board."""
    skin = skins.skin_to_learn_from(rng)
    cells = rng.choice(list(_LABELS), (_SIDE, _SIDE), p=_SHARES / _SHARES.sum())
    size = 16 if skin.font == "heavy" and rng.random() < 0.4 else int(rng.choice([24, 32, 40]))
    pitch, board = random_pitch(rng, skin), paint(skin, cells, size)
    if rng.random() < 0.25:
        overlays.scribble(rng, board, size)
    image, left, top = surround(rng, skin, board, size, phone=False)
    scale = pitch / size
    image = degrade(rng, image, scale)
    left, top = left * scale, top * scale

    def cut(x: float, y: float, across: float, down: float, rows: int, cols: int) -> np.ndarray:
        lattice = Lattice(Axis(x, across), Axis(y, down))
        return lattice.cut(image, range(rows), range(cols)).reshape(-1, names.PATCH, names.PATCH, 3)

    slip = np.clip(rng.normal(0, 0.045, 2), -0.13, 0.13) * pitch
    patches = cut(left + slip[0], top + slip[1], pitch, pitch, _SIDE, _SIDE)
    _clip_some(rng, patches)
    if rng.random() < 0.15:  # no colour may be taken for granted
        patches = patches[..., rng.permutation(3)].copy()
    if skin.font not in marks.PIXEL_FONTS or rng.random() < 0.5:
        _bend(rng, patches)
    astray = rng.permutation([rng.uniform(0.3, 0.7), rng.choice([0, 0.5, rng.random()])]) * pitch
    wrong = pitch * rng.choice([0.33, 0.5, 0.5, 1.5, 2, 2, 3])
    junk = [
        cut(left + astray[0], top + astray[1], pitch, pitch, 2, 3),
        cut(left + wrong * rng.choice([0, 0.5]), top, wrong, wrong, 2, 2),
        cut(rng.uniform(0, pitch), rng.uniform(0, max(top - 2 * pitch, 0)), pitch, pitch, 1, 3),
    ]
    junk = np.concatenate(junk)
    # An empty patch is plain, wherever it was cut from.
    junk = junk[names.ink(junk)[:, 5:-5, 5:-5, 0].max(axis=(1, 2)) > 0.45]
    labels = [_label(skin, code) for code in cells.flat] + [names.JUNK] * len(junk)
    return np.concatenate([patches, junk]), np.array(labels)


def _label(skin: skins.Skin, code: int) -> int:
    if code == FLAG and skin.flag_is_icon:
        return names.BOMB if skin.flag[0][0] is skin.mine else names.SIGN
    return names.SIGN if code == COVERED and skin.emblem is not None else _LABELS[code]


def _bend(rng: Generator, patches: np.ndarray) -> None:
    """Warp half of the cells a little, so that a few fonts stand for many."""
    side = names.PATCH
    grid = np.float32(np.indices((side, side))[::-1].transpose(1, 2, 0))
    for patch in patches[::2]:
        knots = np.pad(rng.normal(0, 0.6, (3, 3, 2)), ((1, 1), (1, 1), (0, 0)))
        moved = grid + cv2.resize(np.float32(knots), (side, side), interpolation=cv2.INTER_CUBIC)
        patch[:] = cv2.remap(patch, moved, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)


def _clip_some(rng: Generator, patches: np.ndarray) -> None:
    """Lose a strip of a few cells, as at a picture's edge or under a toolbar."""
    for index in rng.choice(len(patches), 3, replace=False):
        view, depth = np.rot90(patches[index], rng.integers(4)), rng.integers(1, 6)
        view[:depth] = view[depth] if rng.random() < 0.7 else rng.integers(0, 256)
