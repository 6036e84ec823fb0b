"""Cells cut from a picture, how each looks, and which look alike."""

from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from sapper.formats.picture import marks
from sapper.formats.picture.marks import PATCH, Floats, Mask, Pixels

SAME_FACE = 12.0  # colours closer than this are one
_THUMB = 8
_RIM = np.pad(np.zeros((_THUMB - 2, _THUMB - 2), bool), 1, constant_values=True)
_SAME_ART = 0.45  # of its ink: how much a tile's art varies from cell to cell
_MOST_GROUPS = 120
_NEIGHBOURS = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.float32)


@dataclass(frozen=True, slots=True)
class Sheet:
    """A rectangle of cells. Each array starts with the axes (row, col)."""

    patches: Pixels
    chances: Floats  # of each mark
    faces: Floats  # background colours
    thumbs: Floats

    @classmethod
    def of(cls, patches: Pixels) -> Self:
        shape, flat = patches.shape[:2], patches.reshape(-1, PATCH, PATCH, 3)
        column = flat.reshape(-1, PATCH, 3)
        thumbs = cv2.resize(column, (_THUMB, _THUMB * len(flat)), interpolation=cv2.INTER_AREA)
        sheet = cls(
            patches,
            marks.name_marks(flat).reshape(*shape, -1),
            marks.face_colours(flat).reshape(*shape, 3),
            thumbs.reshape(*shape, _THUMB, _THUMB, 3).astype(np.float32),
        )
        sheet.chances[sheet._patterned()] = np.eye(marks.JUNK + 1)[marks.PLAIN]
        return sheet

    def _patterned(self) -> Mask:
        """Cells whose mark is only the art on a covered tile: no true mark fills solid blocks."""
        marked, found = self.chances[..., marks.PLAIN] < 0.9, np.zeros(self.faces.shape[:2], bool)
        packed = marked & (around(marked) == 8)
        looks = self.thumbs.reshape(*marked.shape, -1) / np.sqrt(self.thumbs[0, 0].size)
        rows, cols = np.nonzero(packed)
        reach = _SAME_ART * np.linalg.norm(self.glyphs(packed), axis=1)
        same = np.ones(len(rows), bool)
        for down, right in np.argwhere(_NEIGHBOURS) - 1:
            gaps = looks[rows + down, cols + right] - looks[rows, cols]
            same &= np.linalg.norm(gaps, axis=1) < reach
        if same.sum() >= 3:
            art = looks[rows[same], cols[same]]
            found[marked] = nearest(looks[marked], art) < 0.7 * np.median(reach[same])
        return found

    def at_its_clearest(self) -> Self:
        """With the marks named again without their tiles' borders, if those confuse the network."""
        unclear = self._unclear()
        if unclear < 0.1 * (self.chances[..., marks.PLAIN] < 0.9).sum() + 2:
            return self
        second = self.of(np.stack([marks.without_borders(row) for row in self.patches]))
        if second._unclear() > 0.6 * unclear:
            return self
        return replace(self, chances=second.chances, faces=second.faces)

    def _unclear(self) -> int:
        return int((self.chances[..., : marks.JUNK].max(axis=2) < 0.9).sum())

    def part(self, area: tuple[slice, slice]) -> Self:
        return type(self)(
            self.patches[area], self.chances[area], self.faces[area], self.thumbs[area]
        )

    def grounds(self, where: Mask) -> Floats:
        """How these cells look apart from any mark: the rim and the face, weighted equally."""
        rims = self.thumbs[where][:, _RIM].reshape(-1, 3 * _RIM.sum())
        return np.hstack([rims / np.sqrt(rims.shape[1]), self.faces[where] / 3**0.5], dtype="f")

    def middles(self, where: Mask) -> Floats:
        """How these cells look well inside any tile's edge."""
        middles = self.thumbs[where][:, 2:-2, 2:-2].reshape(-1, 3 * (_THUMB - 4) ** 2)
        return np.asarray(middles / middles.shape[1] ** 0.5, np.float32)

    def glyphs(self, where: Mask) -> Floats:
        """How the marks on these cells look, apart from what lies behind them."""
        middles = self.thumbs[where][:, ~_RIM] - self.faces[where][:, None]
        size = 3 * int((~_RIM).sum())
        return np.asarray(middles.reshape(-1, size) / size**0.5, np.float32)


def turned(patches: Pixels, turns: int) -> Pixels:
    """A rectangle of cells, turned so that the top, right, bottom or left side is on top."""
    return np.rot90(np.rot90(patches, turns), turns, (2, 3))


def distances(looks: Floats, others: Floats) -> Floats:
    """From each look to each other, in levels of colour."""
    return _root(looks, _partial_squares(looks, others))


def nearest(looks: Floats, others: Floats) -> Floats:
    """From each look to the closest of the others, of which a few hundred are enough."""
    if not len(others):
        return np.full(len(looks), 255, np.float32)
    squares = _partial_squares(looks, others[:: len(others) // 300 + 1])
    return _root(looks, squares.min(axis=1, keepdims=True))[:, 0]


def _partial_squares(looks: Floats, others: Floats) -> Floats:
    """Squared distances, less the term that is the same all along a row."""
    squares = looks @ (-2 * others.T)
    squares += (others**2).sum(axis=1)
    return squares


def _root(looks: Floats, partial: Floats) -> Floats:
    squares = partial + np.einsum("ij,ij->i", looks, looks)[:, None]
    return np.asarray(np.sqrt(np.maximum(squares, 0)), np.float32)


def group(looks: Floats, tolerance: float) -> NDArray[np.intp]:
    """Number the looks so that those with one number lie within the tolerance of its first."""
    groups = np.zeros(len(looks), np.intp)
    gaps = np.full(len(looks), np.inf, np.float32)
    for number in range(_MOST_GROUPS):
        if not (strays := np.flatnonzero(gaps > tolerance)).size:
            break
        gap = np.linalg.norm(looks - looks[strays[0]], axis=1)
        groups[gap < gaps] = number
        gaps = np.minimum(gaps, gap)
    return groups


def around(values: Mask | Floats, beyond: float = 0) -> Floats:
    """The sum over each cell's eight neighbours, with `beyond` for those off the sheet."""
    padded = cv2.copyMakeBorder(
        values.astype(np.float32), 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=[beyond]
    )
    return np.asarray(cv2.filter2D(padded, -1, _NEIGHBOURS)[1:-1, 1:-1], np.float32)
