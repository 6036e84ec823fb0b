"""Labelled sheets to learn from: games in random skins and framings, and grids that are no game."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from sapper.formats.picture import context, marks
from sapper.formats.picture.lattice import Axis, Lattice
from sapper.formats.picture.sheet import Sheet
from sapper.position import COVERED, FLAG, MINE
from training.pictures import overlays, paints, skins
from training.pictures.boards import paint
from training.pictures.games import any_game
from training.pictures.scenes import Shot
from training.pictures.wear import degrade, random_pitch

UNASKED = -100  # the label that PyTorch leaves out of a loss
_SPARE = 2  # cells of the game beyond a cut side
_HIDDEN = 0.3  # of a cell's middle
_CONTENTS = {n: n for n in range(9)} | {skins.ZERO: 0, FLAG: context.FLAGGED, MINE: context.BOMB}


@dataclass(frozen=True)
class Example:
    sheet: Sheet
    labels: np.ndarray  # (row, col, 3): each cell's content, place and whether it is hidden


def example_of_a_skin(rng: Generator) -> Example:
    skin, size = skins.skin_to_learn_from(rng), int(rng.choice([20, 24, 32]))
    if rng.random() < 0.07 and not skin.grounds:  # flags are tiles in another colour
        skin = replace(skin, flag=[], flagged=paints.colour(rng.random(), 0.8, 0.9))
    cut = (rng.random((2, 2)) < rng.choice([0, 0.6])).astype(int)  # (first or last, x or y)
    shown = rng.integers(3, 10, 2) if cut.any() and rng.random() < 0.4 else rng.integers(8, 18, 2)
    cells = any_game(rng, *(shown + _SPARE * cut.sum(axis=0))[::-1])
    decoy = rng.random() < 0.02
    if decoy:
        skin, cells = _table_of_figures(rng, skin, cells.shape)
    board = paint(skin, cells, size)
    hidden = _overlay(rng, skin, board, cells, size)
    shot = Shot.in_app(rng, skin, board, size, phone=rng.random() < 0.4)
    first, last = _SPARE * cut[0], _SPARE * cut[0] + shown
    shot = shot.cropped(first - _margins(rng, cut[0]), last + _margins(rng, cut[1]))
    if rng.random() < (0.35 if cut[:, 1].any() else 0.1):
        shot = shot.under_toolbars(rng, skin)
    contents = np.vectorize(lambda code: _CONTENTS.get(code, context.CLOSED))(cells)
    labels = np.dstack([contents, np.full(cells.shape, context.INSIDE), hidden])
    return _cut_out(rng, shot, random_pitch(rng, skin) / size, labels, decoy)


def _table_of_figures(rng: Generator, skin: skins.Skin, shape: tuple) -> tuple:
    """A sudoku or a spreadsheet."""
    figures = rng.integers(1, 9, shape) * (rng.random(shape) < rng.uniform(0.2, 1))
    return replace(skin, family="lined", rule=0.04, grounds={}, tints=[]), figures


def _overlay(rng: Generator, skin: skins.Skin, board, cells, size: int) -> np.ndarray:
    """Now and then draw over the board, and tell which cells that hides."""
    cover = np.zeros(board.shape[:2], np.float32)
    if rng.random() < 0.1:
        overlays.jot(rng, board, cells == COVERED, skin.font, size)
    if rng.random() < 0.22:
        cover += np.maximum(overlays.scribble(rng, board, size) - 0.35, 0)
    if rng.random() < 0.14:
        cover += overlays.button(rng, board, skin.font, size)
    if rng.random() < 0.06:
        cover += overlays.blot(rng, board, cells > 0, size)
    middle = slice(size // 5, size - size // 5)
    cover = cover.reshape(len(cells), size, -1, size)[:, middle, :, middle]
    return cover.mean(axis=(1, 3)) > _HIDDEN


def _margins(rng: Generator, cut: np.ndarray) -> np.ndarray:
    """How many cells' width a picture shows past the whole cells, across and down."""
    ranges = np.array([(-0.1, 0.08), (0.1, 0.6), (0.6, 1.5), (1.5, 4.5)])
    past_a_wall = rng.uniform(*ranges[rng.choice(4, 2, p=[0.14, 0.36, 0.25, 0.25])].T)
    past_a_cut = np.where(rng.random(2) < 0.15, rng.normal(0, 0.04, 2), rng.random(2))
    return np.where(cut, past_a_cut, past_a_wall)


def _cut_out(rng: Generator, shot: Shot, scale: float, board: np.ndarray, decoy: bool) -> Example:
    image, pitch = degrade(rng, shot.image, scale), shot.pitch * scale
    corner = shot.corner * scale + pitch * np.clip(rng.normal(0, 0.04, 2), -0.13, 0.13)
    astray = rng.random() < 0.02
    if astray:
        corner = corner + pitch * rng.permutation([rng.uniform(0.35, 0.65), rng.random()])
    lattice = Lattice(*map(Axis, corner.tolist(), pitch.tolist()))
    rows, cols = lattice.y.across(image.shape[0]), lattice.x.across(image.shape[1])
    sheet, unseen = Sheet.of(image, lattice), (UNASKED, context.BEYOND, UNASKED)
    whole = np.zeros(board.shape[:2], bool)
    whole[shot.whole_cells(whole.shape)] = True
    reach = len(rows) + len(cols)
    labels = np.full((*np.add(whole.shape, 2 * reach), 3), (UNASKED, context.OUTSIDE, UNASKED))
    if not (decoy or astray):
        labels[reach:-reach, reach:-reach] = np.where(whole[..., None], board, unseen)
    return Example(sheet, np.int8(labels[np.ix_(np.add(rows, reach), np.add(cols, reach))]))


def varied(rng: Generator, example: Example) -> Example:
    """The example transposed, recoloured or with one kind of mark misnamed throughout."""
    sheet, labels = example.sheet, example.labels
    if rng.random() < 0.3:
        sheet = replace(sheet, chances=_misnamed(rng, sheet.chances, labels[..., 0]))
    if rng.random() < 0.4:
        order = rng.permutation(3)
        sheet = replace(sheet, faces=sheet.faces[..., order], thumbs=sheet.thumbs[..., order])
    if rng.random() < 0.5:
        cells = (
            sheet.chances,
            sheet.faces,
            sheet.thumbs.swapaxes(2, 3),
            sheet.level,
            sheet.upright,
        )
        sheet = Sheet(*(part.swapaxes(0, 1) for part in cells), sheet.cols_shown, sheet.rows_shown)
        labels = labels.swapaxes(0, 1)
    return Example(sheet, labels)


def _misnamed(rng: Generator, chances: np.ndarray, contents: np.ndarray) -> np.ndarray:
    """An unseen skin fools the network of marks more often than a generated one does."""
    kinds = [context.FLAGGED, context.CLOSED, 0, 1, 2, 3, 4, 5]
    kind = rng.choice(kinds, p=np.array([18, 9, 2, 3, 2, 2, 2, 2]) / 40)
    fooled = (contents == kind) & (chances[..., marks.PLAIN] < 1)
    scores = np.log(chances[fooled] + 1e-4) * rng.uniform(0.3, 1)
    wrong = rng.integers(marks.JUNK + 1)
    scores[:, wrong] += rng.uniform(2, 11) + rng.normal(0, 1.2, len(scores))
    chances = chances.copy()
    chances[fooled] = marks.as_chances(scores)
    return chances
