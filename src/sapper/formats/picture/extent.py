"""Which cells of the lattice are the board."""

import cv2
import numpy as np

from sapper.formats.picture import marks
from sapper.formats.picture.looks import SAME_FACE, Sheet, around, nearest, turned
from sapper.formats.picture.marks import PATCH, Floats, Mask, Pixels

_LINE = 4.0  # the least step of colour that is a line


def find_board(sheet: Sheet) -> tuple[slice, slice]:
    """The rows and columns of the rectangle that is most like a board."""
    survey = _Survey(sheet)
    plain, boxing, digits = survey.plain, survey.boxing, survey.digits
    core = _mask(plain, survey.richest(plain & (boxing > _LINE)))
    inner = core & plain & (around(core) == 8) & ((boxing > _LINE) | (around(digits) > 1))
    if not (digits & core).any():
        return survey.richest(plain & (boxing > _line_among(boxing[core])))
    if not inner.any():
        inner = core & digits

    like_open = survey.coloured_like(core & digits)
    tiles = survey.tiles(core, inner, like_open)
    # Where every cell is a tile, bare ground parts the board from its toolbars.
    among_numbers = tiles[core & plain & (around(digits) > 2)]
    tiled = (tiles & like_open).any() and among_numbers.size and among_numbers.mean() > 0.97
    area = _without_hidden_rows(survey.richest(tiles, bool(tiled)), sheet.patches)
    return _with_empty_margins(area, plain & like_open, like_open, survey.upright, survey.level)


class _Survey:
    """What each cell of the lattice holds, and the lines between cells."""

    def __init__(self, sheet: Sheet) -> None:
        across, down = _steps(sheet.patches), _steps(sheet.patches.transpose(1, 0, 3, 2, 4)).T
        self.upright, self.level = across > _LINE, down > _LINE
        # A frame has lines one way only.
        self.boxing = np.minimum(
            np.maximum(across[:, :-1], across[:, 1:]), np.maximum(down[:-1], down[1:])
        )
        self._faces, self._best = sheet.faces, sheet.chances.argmax(axis=2)
        self.plain = self._best == marks.PLAIN
        self._marked = ~self.plain & (self._best != marks.JUNK)
        # A toolbar has figures and icons too, but they stand alone.
        clear = sheet.chances.max(axis=2) > 0.85
        self._in_play = self._marked & clear & (around(self._marked) > 0)
        self.digits = self._in_play & (self._best <= 8)

    def richest(self, tiles: Mask, tiled: bool = False) -> tuple[slice, slice]:
        kinds = [self._in_play, tiles, self.plain, self._marked]
        return _richest(np.select(kinds, [1, 0.5, -0.5 if tiled else -0.03, 0.2], -0.5))

    def coloured_like(self, known: Mask, tolerance: float = SAME_FACE) -> Mask:
        gaps = nearest(self._faces.reshape(-1, 3), self._faces[known])
        return gaps.reshape(known.shape) < tolerance

    def tiles(self, core: Mask, inner: Mask, like_open: Mask) -> Mask:
        """The plain cells that have the board's own lines and colours, or fuse with its cells."""
        own, closed = inner | (core & self._in_play), self.plain & ~like_open
        boxed = self.boxing > _line_among(self.boxing[inner])
        tiles: Mask = self.plain & boxed & self.coloured_like(own, 3 * SAME_FACE)
        beside = around(core & self.digits) > 0
        if not _are_ruled(core & closed & beside, self.upright, self.level):
            seeds = core & closed & beside & self.coloured_like(own)
            if not seeds.any():
                seeds = closed & self._needed_outside(core, like_open)
            slab = closed & self.coloured_like(seeds, 2 * SAME_FACE)
            tiles |= _spread(seeds, slab, self.upright, self.level)
        return tiles

    def _needed_outside(self, core: Mask, like_open: Mask) -> Mask:
        """Past a straight front, only the numbers' needs tell covered cells from the page."""
        room = around(core & ~self.digits & ~(self.plain & like_open))
        short = core & self.digits & (self._best > room)
        # If inner numbers are short too, then covered cells have the open colour and are here.
        explained = (short & (around(core) == 8)).any() or short.sum() < 3
        return np.zeros_like(core) if explained else around(short) > 0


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
    profile = sum(patches[:, :, y].astype(np.float32) for y in (8, 10, 13, 15)) / 4
    profile = np.reshape(profile, (rows, cols * PATCH, 3))
    profile = np.pad(profile, ((0, 0), (PATCH // 2 + 1, PATCH // 2 + 1), (0, 0)), "edge")
    steps = np.abs(profile[:, 2:] - profile[:, :-2]) @ np.full(3, 1 / 3, np.float32)
    steps = steps.reshape(rows, cols + 1, PATCH)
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


def _without_hidden_rows(area: tuple[slice, slice], patches: Pixels) -> tuple[slice, slice]:
    """Drop each outer row whose outer part is under a toolbar."""
    if min(patches[area].shape[:2]) < 4:
        return area
    top, right, bottom, left = (_is_hidden(turned(patches[area], turns)) for turns in range(4))
    rows, cols = area
    return slice(rows.start + top, rows.stop - bottom), slice(cols.start + left, cols.stop - right)


def _is_hidden(patches: Pixels) -> bool:
    def strangeness(depths: slice) -> float:
        strips = patches[:16, :, depths].astype(np.float32)
        strips = strips.reshape(*strips.shape[:2], -1) / np.sqrt(strips[0, 0].size)
        return float(np.quantile(nearest(strips[0], np.concatenate(strips[1:])), 0.3))

    # A toolbar ends in a straight line, at one depth in most of the cells.
    shades = patches[0].mean(axis=2)
    line = np.quantile(np.abs(shades[:, 6:-3] - shades[:, 4:-5]).max(axis=2), 0.3, axis=0).max()
    return bool(line > _LINE) and strangeness(slice(4, 7)) > 2.5 * strangeness(slice(-7, -4)) + 6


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
