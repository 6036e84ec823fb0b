"""Which sides of a board are walls, and which the picture cuts."""

import numpy as np

from sapper.formats.picture.lattice import Lattice
from sapper.formats.picture.looks import SAME_FACE, nearest, turned
from sapper.formats.picture.marks import PATCH, Floats, Pixels
from sapper.position import Side

_PLAIN_FRAME = 12.0  # the most that a frame's colour varies along it
_SAME_STRIP = 3.0


def cut_sides(
    image: Pixels, lattice: Lattice, rows: range, cols: range, ground: Floats
) -> set[Side]:
    """The sides where the picture shows no end to the board, whose open colour is `ground`."""
    x, y = lattice.x, lattice.y
    room = {
        Side.TOP: y.at(rows.start) / y.pitch,
        Side.RIGHT: (image.shape[1] - x.at(cols.stop)) / x.pitch,
        Side.BOTTOM: (image.shape[0] - y.at(rows.stop)) / y.pitch,
        Side.LEFT: x.at(cols.start) / x.pitch,
    }
    wider = lattice.cut(
        image, range(rows.start - 1, rows.stop + 1), range(cols.start - 1, cols.stop + 1)
    )
    return {
        side
        for turns, side in enumerate(Side)
        if _goes_on(turned(wider, turns), int(room[side] * PATCH), ground)
    }


def _goes_on(patches: Pixels, room: int, ground: Floats) -> bool:
    """Whether the top row, of which `room` pixels show, may be the start of more cells.

    A frame or a margin is the same all along the side. More cells look like the board's own.
    """
    if room < 3:
        return True
    # Rows of pixels are counted from the board outwards.
    outer = patches[0, 1:-1, ::-1].astype(np.float32)
    inner = patches[1:-1, 1:-1][:16, :, ::-1].reshape(-1, PATCH, PATCH, 3).astype(np.float32)
    along = outer.mean(axis=2, keepdims=True)
    frame = (along + np.concatenate([along[1:], along[-2:-1]])) / 2

    def misfits(depth: int) -> tuple[float, float]:
        """How far the strip is from being more cells, and from being a frame."""
        strip, known = (cells[:, 1:depth].reshape(len(cells), -1) for cells in (outer, inner))
        as_frame = np.linalg.norm((outer - frame)[:, 1:depth].reshape(strip.shape), axis=1)
        scale = strip.shape[1] ** -0.5
        return np.median(nearest(strip, known)) * scale, np.median(as_frame) * scale

    fits = [misfits(min(room, depth)) for depth in (3, 5, 8)]
    if any(as_cells < 0.7 * as_frame - 0.5 for as_cells, as_frame in fits):
        return True
    if room < PATCH and fits[2][1] > _PLAIN_FRAME:
        return True  # a small crop may hold no cell like those that it cuts
    as_cells, as_frame = fits[1]
    if as_cells > 1.5 * as_frame + 1.5:
        return False
    if as_cells < _SAME_STRIP and np.median(np.abs(outer[:, 1:5] - ground).max(axis=3)) > SAME_FACE:
        return True  # a slab of fused covered cells runs on
    # Some skins draw neither lines nor frame. Then only a margin too wide to hide a digit tells.
    margin = outer[:, 3 : min(room, PATCH)]
    return room < 10 or (room < PATCH and np.abs(margin - ground).mean(axis=3).max() > SAME_FACE)
