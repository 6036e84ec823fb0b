"""Which cells of the lattice are the board, and which of its sides the picture cuts."""

import cv2
import numpy as np

from sapper.formats.picture import marks
from sapper.formats.picture.lattice import Lattice
from sapper.formats.picture.looks import Sheet, around, nearest
from sapper.formats.picture.marks import PATCH, Floats, Mask, Pixels
from sapper.position import Side

_LINE = 4.0  # the least step of colour that is a line
_SAME_FACE = 12.0
# The quarter turns that bring each side to the top.
_TURNS = {Side.TOP: 0, Side.RIGHT: 1, Side.BOTTOM: 2, Side.LEFT: 3}


def find_board(sheet: Sheet) -> tuple[slice, slice]:
    """The rows and columns of the rectangle that is most like a board."""
    steps = _steps(sheet.patches), _steps(sheet.patches.transpose(1, 0, 3, 2, 4)).T
    upright, level = (step > _LINE for step in steps)
    best = sheet.chances.argmax(axis=2)
    plain = best == marks.PLAIN
    marked = ~plain & (best != marks.JUNK)
    # A toolbar has figures and icons too, but they stand alone.
    social = marked & (around(marked) > 0)
    digit = social & (best <= 8)
    boxing = np.minimum(
        np.maximum(steps[0][:, :-1], steps[0][:, 1:]), np.maximum(steps[1][:-1], steps[1][1:])
    )

    def weigh(tiles: Mask) -> Floats:
        return np.select([social, tiles, plain | marked], [1, 0.5, -0.03], -0.5)

    core = _mask(plain, _richest(weigh(plain & (boxing > _LINE))))
    inner = core & plain & (around(core) == 8) & ((boxing > _LINE) | (around(digit) > 1))
    if not inner.any() or not (digit & core).any():
        return _richest(weigh(plain & (boxing > _line_among(boxing[core]))))

    # Beside the board's own lines and colours, lookalikes from the window around it stand out.
    def resembles(known: Mask, tolerance: float) -> Mask:
        gaps = nearest(sheet.faces.reshape(-1, 3), sheet.faces[known])
        return gaps.reshape(plain.shape) < tolerance

    native = resembles(inner | (core & social), 3 * _SAME_FACE)
    like_open = resembles(core & digit, _SAME_FACE)
    tiles = plain & native & (boxing > _line_among(boxing[inner]))
    seeds = plain & resembles(inner | (core & social), _SAME_FACE) & (around(digit & core) > 0)
    if not _are_ruled(core & plain & ~like_open, upright, level):
        tiles |= _spread(seeds, plain & ~like_open, upright, level)
    area = _richest(weigh(tiles))
    return _with_empty_margins(area, plain & like_open, like_open, upright, level)


def _line_among(boxing: Floats) -> float:
    """The least step that counts as a line on a board whose cells are boxed this strongly."""
    return max(_LINE, 0.35 * float(np.quantile(boxing, 0.1)))


def _are_ruled(cells: Mask, upright: Mask, level: Mask) -> bool:
    """Whether lines part these cells from each other."""
    parted = np.append(
        upright[:, 1:-1][cells[:, 1:] & cells[:, :-1]], level[1:-1][cells[1:] & cells[:-1]]
    )
    return len(parted) > 3 and bool(parted.mean() > 0.7)


def _mask(like: Mask, area: tuple[slice, slice]) -> Mask:
    mask = np.zeros_like(like)
    mask[area] = True
    return mask


def _steps(patches: Pixels) -> Floats:
    """How strong a line runs down the left of each cell, and the right of the last."""
    rows, cols = patches.shape[:2]
    profile = patches[:, :, 8:-8].mean(axis=2, dtype=np.float32).reshape(rows, cols * PATCH, 3)
    profile = np.pad(profile, ((0, 0), (PATCH // 2 + 1, PATCH // 2 + 1), (0, 0)), "edge")
    steps = np.abs(profile[:, 2:] - profile[:, :-2]).mean(axis=2).reshape(rows, cols + 1, PATCH)
    return np.asarray(steps[:, :, 9:-9].max(axis=2), np.float32)


def _richest(evidence: Floats) -> tuple[slice, slice]:
    """The rectangle with the greatest sum."""
    sums = np.pad(evidence.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    most, area = -np.inf, (slice(0, 1), slice(0, 1))
    for top in range(len(evidence)):
        bands = sums[top + 1 :] - sums[top]
        gains = bands[:, 1:] - np.minimum.accumulate(bands, axis=1)[:, :-1]
        depth, right = map(int, np.unravel_index(gains.argmax(), gains.shape))
        if gains[depth, right] > most:
            left = int(bands[depth, : right + 1].argmin())
            most, area = gains[depth, right], (slice(top, top + depth + 1), slice(left, right + 1))
    return area


def _spread(seeds: Mask, room: Mask, upright: Mask, level: Mask) -> Mask:
    """The cells that the seeds reach without crossing a line: some skins fuse covered cells."""
    maze = np.zeros((2 * room.shape[0] - 1, 2 * room.shape[1] - 1), np.uint8)
    maze[::2, ::2], maze[::2, 1::2], maze[1::2, ::2] = room, ~upright[:, 1:-1], ~level[1:-1]
    regions = cv2.connectedComponents(maze, connectivity=4)[1][::2, ::2]
    return np.isin(regions, regions[seeds]) & room


def _with_empty_margins(
    area: tuple[slice, slice], empty: Mask, opened: Mask, upright: Mask, level: Mask
) -> tuple[slice, slice]:
    """Add rows of zeros that have no grid lines, where something shows how far they go."""
    board = _mask(empty, area)
    above = {0: level[:-1], 1: upright[:, 1:], 2: level[1:], 3: upright[:, :-1]}
    below = {0: level[1:], 1: upright[:, :-1], 2: level[:-1], 3: upright[:, 1:]}
    for turns in range(4):
        view, blank, clear, capped, parted = (
            np.rot90(mask, turns) for mask in (board, empty, opened, above[turns], below[turns])
        )
        span = view.any(axis=0)
        top = reach = int(view.any(axis=1).argmax())
        while reach and (blank & ~parted)[reach - 1, span].all():
            reach -= 1
        ends = capped[reach, span].mean() > 0.8 or (reach == 0 and top <= 2)
        if ends and clear[top, span].all():  # a zero never touches a covered cell
            view[reach:top, span] = True
    rows, cols = (np.flatnonzero(board.any(axis=axis)).tolist() for axis in (1, 0))
    return slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)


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
        for side, turns in _TURNS.items()
        if _goes_on(
            np.rot90(np.rot90(wider, turns), turns, (2, 3)), int(room[side] * PATCH), ground
        )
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
    if any(as_cells < 0.8 * as_frame - 0.5 for as_cells, as_frame in fits):
        return True
    as_cells, as_frame = fits[1]
    if as_cells > 1.5 * as_frame + 1.5:
        return False
    # Some skins draw neither lines nor frame. Then only a margin too wide to hide a digit tells.
    margin = outer[:, 3 : min(room, PATCH)]
    return room < 10 or (room < PATCH and np.abs(margin - ground).mean(axis=3).max() > _SAME_FACE)
