"""Name the mark on a cell, with a small convolutional network."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sapper.formats.picture.weights import stored

Floats: TypeAlias = NDArray[np.float32]
Pixels: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]

PATCH = 24  # each cell is scaled to this many pixels a side

# The marks. 1 to 8 are themselves, SIGN is any other icon, and JUNK is not one whole cell.
PLAIN, FLAGGED, BOMB, QUERY, ZERO, SIGN, JUNK = 0, 9, 10, 11, 12, 13, 14
DIGITS = slice(1, 9)

# Each layer's window, stride and outputs. The last two see the whole cell.
LAYERS = ((4, 2, 32), (3, 2, 64), (3, 1, 96), (3, 1, 128), (1, 1, JUNK + 1))
_FAINTEST_INK = 36  # contrast is stretched up to here, and no further, so noise stays noise
_EVEN = 10  # a cell more even than this holds no mark
_BATCH = 64
# From RGB to a spare channel, lightness, red against green and blue against yellow. JPEG keeps
# lightness sharp and smears colour, so lightness counts for more.
_OPPONENTS = np.array([[0, 0.3, 0.3, -0.15], [0, 0.59, -0.3, -0.15], [0, 0.11, 0, 0.3]], np.float32)
CHANNELS = 4
_MIDDLE = np.hypot(*(np.indices((PATCH, PATCH)) - (PATCH - 1) / 2)) < 8  # inside a round tile too
_BAND = np.pad(np.pad(np.zeros((12, 12), bool), 4, constant_values=True), 2)
_BAND &= np.indices((PATCH, PATCH)).sum(axis=0) % 2 == 0  # half of the pixels are plenty


def face_colours(patches: Pixels) -> Floats:
    """Each cell's background: the commonest colour between its border and its middle."""
    band = patches[:, _BAND]
    shades = (band[..., 0].astype(np.int16) + band[..., 1] + band[..., 1] + band[..., 2]) // 32
    bins = 34 * np.arange(len(band))[:, None] + shades + 1
    counts = np.bincount(bins.ravel(), minlength=34 * len(band)).reshape(-1, 34)
    usual = (counts[:, :-2] + 1.5 * counts[:, 1:-1] + counts[:, 2:]).argmax(axis=1)
    near = (np.abs(shades - usual[:, None]) <= 1).astype(np.float32)[:, None]
    return np.asarray((near @ band.astype(np.float32))[:, 0] / near.sum(axis=2), np.float32)


def ink(patches: Pixels) -> Floats:
    """How each pixel differs from its cell's background: in all, in lightness and in hue."""
    change = (patches - face_colours(patches)[:, None, None]) @ _OPPONENTS
    change[..., 0] = np.sqrt(np.einsum("nyxc,nyxc->nyx", change, change))
    contrast = np.maximum(change[:, 4:-4, 4:-4, 0].max(axis=(1, 2)), _FAINTEST_INK)
    scaled: Floats = np.clip(change / contrast[:, None, None, None], -1.5, 1.5)
    return scaled


def _windows(values: Floats, size: int, stride: int) -> Floats:
    """Each window of a batch of images as one vector, so that a layer is one matrix product."""
    views = sliding_window_view(values, (size, size), axis=(1, 2))[:, ::stride, ::stride]
    return views.transpose(0, 1, 2, 4, 5, 3).reshape(*views.shape[:3], -1)


def forward(weights: Sequence[Floats], values: Floats) -> Floats:
    """The score of each mark, from the ink of each cell."""
    for layer, ((size, stride, _), matrix) in enumerate(zip(LAYERS, weights, strict=True)):
        seen = _windows(np.maximum(values, 0) if layer else values, size, stride)
        values = seen.reshape(-1, seen.shape[-1]) @ matrix[:-1] + matrix[-1]
        values = values.reshape(*seen.shape[:3], -1)
    return values[:, 0, 0]


def as_chances(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def unevenness(patches: Pixels) -> Floats:
    """The widest range of a colour in the middle of each cell."""
    middle = patches[:, _MIDDLE].swapaxes(0, 1).copy()
    ranges = middle.max(axis=0) - middle.min(axis=0)
    return np.asarray(ranges.max(axis=1), np.float32)


def name_marks(patches: Pixels) -> Floats:
    """For each patch, the chance of each mark."""
    chances = np.zeros((len(patches), JUNK + 1), np.float32)
    chances[:, PLAIN] = 1
    marked = np.flatnonzero(unevenness(patches) > _EVEN)
    for start in range(0, len(marked), _BATCH):
        batch = marked[start : start + _BATCH]
        chances[batch] = as_chances(forward(stored("marks"), ink(patches[batch])))
    return chances
