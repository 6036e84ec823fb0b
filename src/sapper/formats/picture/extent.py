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
    upright, level = _lines(sheet.patches), _lines(sheet.patches.transpose(1, 0, 3, 2, 4)).T
    best = sheet.chances.argmax(axis=2)
    plain, digit = best == marks.PLAIN, (best >= 1) & (best <= 8)
    marked = ~plain & (best != marks.JUNK)
    boxed = (upright[:, :-1] | upright[:, 1:]) & (level[:-1] | level[1:])
    # A toolbar has figures and icons too, but they stand alone.
    social = marked & (around(marked) > 0)
    evidence = np.select([social, plain & boxed, plain | marked], [1, 0.5, -0.03], -0.5)
    core = _mask(plain, _richest(evidence))
    if not (digit & core).any():
        return _richest(evidence)

    # Beside the board's own looks, a lookalike from the window around it stands out.
    inner = core & (social | (plain & boxed & (around(core & (social | boxed)) == 8)))
    inner |= core & plain & (around(digit & social) > 1) & (around(core) == 8)
    foreign = np.zeros_like(plain)
    foreign[plain] = nearest(sheet.faces[plain], sheet.faces[inner]) > 3 * _SAME_FACE
    evidence[foreign] = -0.1

    like_open = nearest(sheet.faces.reshape(-1, 3), sheet.faces[digit & core]) < _SAME_FACE
    like_open = like_open.reshape(plain.shape)
    slabs = _spread(core & plain & ~like_open & ~foreign, plain & ~like_open, upright, level)
    evidence[slabs] = 0.5
    area = _richest(evidence)
    return _with_empty_margins(area, plain & like_open, like_open, upright, level)


def _mask(like: Mask, area: tuple[slice, slice]) -> Mask:
    mask = np.zeros_like(like)
    mask[area] = True
    return mask


def _lines(patches: Pixels) -> Mask:
    """Whether a line runs down the left of each cell, and the right of the last."""
    rows, cols = patches.shape[:2]
    profile = patches[:, :, 8:-8].mean(axis=2, dtype=np.float32).reshape(rows, cols * PATCH, 3)
    profile = np.pad(profile, ((0, 0), (PATCH // 2 + 1, PATCH // 2 + 1), (0, 0)), "edge")
    steps = np.abs(profile[:, 2:] - profile[:, :-2]).mean(axis=2).reshape(rows, cols + 1, PATCH)
    lines: Mask = steps[:, :, 9:-9].max(axis=2) > _LINE
    return lines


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


def cut_sides(image: Pixels, lattice: Lattice, rows: range, cols: range) -> set[Side]:
    """The sides at which the picture does not show that the board ends."""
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
        if _goes_on(np.rot90(np.rot90(wider, turns), turns, (2, 3)), int(room[side] * PATCH))
    }


def _goes_on(patches: Pixels, room: int) -> bool:
    """Whether the top row, of which `room` pixels show, may be the start of more cells."""
    if room < 3:
        return True
    # Rows of pixels are counted from the board outwards.
    outer = patches[0, 1:-1, ::-1].astype(np.float32)
    inner = patches[1:-1, 1:-1][:12, :, ::-1].reshape(-1, PATCH, PATCH, 3).astype(np.float32)

    def resemblance(depth: int) -> float:
        strips = [cells[:, 1:depth].reshape(len(cells), -1) for cells in (outer, inner)]
        return float(np.median(nearest(*strips)) / np.sqrt(strips[0].shape[1]))

    def ripple(cells: Floats) -> float:
        """How much an average strip varies along the side, as it does where tiles go on."""
        strip = np.median(cells[:, 2 : min(room, 4)].mean(axis=1), axis=0)
        return float(np.ptp(strip, axis=0).mean())

    if ripple(inner) > 2 * _LINE:
        return ripple(outer) > 0.4 * ripple(inner)
    # With no lines to follow, only a change of colour or a wide empty margin shows an end.
    empty = np.ptp(outer[:, 4 : max(min(room, PATCH), 5)], axis=(0, 1, 2)).max() < 40
    return resemblance(min(room, 4)) < 8 and not (room > 0.6 * PATCH and empty)
