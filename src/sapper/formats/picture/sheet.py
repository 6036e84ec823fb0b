"""The cells of a lattice, each boiled down to its mark and its look."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from sapper.formats.picture import marks
from sapper.formats.picture.lattice import WHOLE, Lattice, as_patches
from sapper.formats.picture.marks import PATCH, Floats, Mask, Pixels

THUMB = 8
BANDS = 3
_NEIGHBOURS = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.float32)
_STEEPNESS = np.asarray(46 * np.log1p(np.arange(256)), np.uint8)  # faint lines count too


@dataclass(frozen=True, slots=True)
class Sheet:
    """A rectangle of cells, of which the outermost show in part or not at all.

    The arrays of cells start with the axes (row, col).
    """

    chances: Floats  # of each mark
    faces: Floats  # background colours
    thumbs: Pixels
    upright: Pixels  # the edges that are met going across each of a few bands
    level: Pixels  # and going down
    rows_shown: Floats  # how much of each line of a thumb is in the picture
    cols_shown: Floats

    @classmethod
    def of(cls, image: Pixels, lattice: Lattice) -> Self:
        """All that the picture has."""
        height, width = image.shape[:2]
        rows, cols = lattice.y.across(height), lattice.x.across(width)
        mosaic, shape = lattice.mosaic(image, rows, cols), (len(rows), len(cols))
        patches = as_patches(mosaic).reshape(-1, PATCH, PATCH, 3)
        return cls(
            marks.name_marks(patches).reshape(*shape, -1),
            marks.face_colours(patches).reshape(*shape, 3),
            _shrunk(mosaic, THUMB, THUMB),
            _shrunk(_steps(mosaic, axis=1), BANDS, PATCH)[..., 0],
            _shrunk(_steps(mosaic, axis=0), PATCH, BANDS)[..., 0].swapaxes(2, 3),
            lattice.y.shown(rows, height, THUMB),
            lattice.x.shown(cols, width, THUMB),
        )

    @property
    def whole(self) -> Mask:
        rows, cols = (shown.mean(axis=1) >= WHOLE for shown in (self.rows_shown, self.cols_shown))
        return np.asarray(np.outer(rows, cols), bool)

    def glyphs(self) -> Floats:
        """How each mark looks, apart from what lies behind it. Distances are in levels."""
        middles = self.thumbs[:, :, 1:-1, 1:-1] - self.faces[:, :, None, None]
        flat = middles.reshape(*middles.shape[:2], -1)
        return np.asarray(flat / flat.shape[2] ** 0.5, np.float32)


def _steps(mosaic: Pixels, axis: int) -> Pixels:
    """How sharply the colour changes at each pixel, along an axis."""
    after = cv2.copyMakeBorder(mosaic, 1 - axis, 1 - axis, axis, axis, cv2.BORDER_REPLICATE)
    ahead, behind = (after[:, 2:], after[:, :-2]) if axis else (after[2:], after[:-2])
    red, green, blue = cv2.split(cv2.absdiff(ahead, behind))
    return np.asarray(cv2.LUT(cv2.max(cv2.max(red, green), blue), _STEEPNESS), np.uint8)


def _shrunk(mosaic: Pixels, height: int, width: int) -> Pixels:
    size = (mosaic.shape[1] // PATCH * width, mosaic.shape[0] // PATCH * height)
    small = cv2.resize(mosaic, size, interpolation=cv2.INTER_AREA)
    return as_patches(np.asarray(small, np.uint8), height, width)


def around(values: Mask | Floats, beyond: float = 0) -> Floats:
    """The sum over each cell's eight neighbours, with `beyond` for those off the sheet."""
    padded = cv2.copyMakeBorder(
        values.astype(np.float32), 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=[beyond]
    )
    return np.asarray(cv2.filter2D(padded, -1, _NEIGHBOURS)[1:-1, 1:-1], np.float32)
