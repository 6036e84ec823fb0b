"""Read a position from a screenshot."""

from dataclasses import dataclass

import cv2
import numpy as np

from sapper.errors import UnreadableError
from sapper.formats.picture.checking import Check
from sapper.formats.picture.decode import decode
from sapper.formats.picture.guessing import best_guess
from sapper.formats.picture.locating import locate
from sapper.formats.picture.looks import Sheet
from sapper.formats.picture.marks import JUNK, Pixels
from sapper.formats.picture.naming import Draft, name_cells
from sapper.formats.picture.sides import cut_sides
from sapper.position import MAX_SIDE, Cell, Position, cells_where

_WORKING_PIXELS = 18_000_000  # room for the largest board at 16 pixels a cell
_NO_BOARD = (
    "No Minesweeper board was found in this picture. "
    "It needs a straight screenshot with cells at least 12 pixels wide."
)


@dataclass(frozen=True, slots=True)
class Reading:
    """What a screenshot shows.

    `likeliest` has the best guess in every cell. In `position` the `uncertain` cells are
    covered, so whatever follows from it holds however they are read. Neither has a mine total.
    `box` is the left, top, right and bottom of the board, in the picture's pixels.
    """

    position: Position
    likeliest: Position
    uncertain: tuple[Cell, ...]
    box: tuple[float, float, float, float]
    notes: tuple[str, ...]


def read_picture(data: bytes) -> Reading:
    """Read a PNG, JPEG or WebP screenshot. Raises `UnreadableError` if it shows no board."""
    image, scale = _manageable(decode(data))
    place = locate(image)
    if place is None:
        raise UnreadableError(_NO_BOARD)
    rows, cols, sheet = place.rows, place.cols, place.sheet
    if max(len(rows), len(cols)) > MAX_SIDE:
        raise UnreadableError(
            f"The picture shows a grid of {len(cols)}x{len(rows)} cells, "
            f"and the limit is {MAX_SIDE}x{MAX_SIDE}."
        )
    sheet = sheet.at_its_clearest()
    draft = name_cells(sheet)
    if not _is_a_board(draft, sheet):
        raise UnreadableError(_NO_BOARD)
    opened = draft.cells >= 0
    ground = np.median(sheet.faces[opened] if opened.any() else sheet.faces[0], axis=0)
    check = Check(draft, cut_sides(image, place.lattice, rows, cols, ground))
    if possible := check.repair():
        check.settle()
        check.find_painted_flags()
        check.doubt_safe_islands(sheet)
    if not possible or check.doubtful.mean() > 0.3 or check.doubts_most_numbers:
        raise UnreadableError(
            "The grid in this picture does not follow the rules of Minesweeper as it was read. "
            "Try a sharper screenshot, or type the position."
        )
    left, top, right, bottom = (edge / scale for edge in place.box)
    return Reading(
        check.position,
        Position(best_guess(check, draft.chances), cut=check.cut),
        tuple(cells_where(check.doubtful)),
        (left, top, right, bottom),
        ("The mines that the picture shows were read as covered cells.",) * draft.shows_mines,
    )


def _manageable(image: Pixels) -> tuple[Pixels, float]:
    """The picture at a size that can be searched, and the scale that took it there."""
    if min(image.shape[:2]) < 24:
        raise UnreadableError(_NO_BOARD)
    if image.shape[0] * image.shape[1] <= _WORKING_PIXELS:
        return image, 1
    return np.asarray(cv2.resize(image, None, None, 0.5, 0.5, cv2.INTER_AREA), np.uint8), 0.5


def _is_a_board(draft: Draft, sheet: Sheet) -> bool:
    if min(draft.cells.shape) < 2 or (draft.chances.argmax(axis=2) == JUNK).mean() > 0.4:
        return False
    if (draft.cells > 0).any():
        return draft.cells.size >= 9
    # Without numbers, only a full board of tiles will do, and not the white of squared paper.
    tiles = np.median(sheet.faces) < 240 and draft.doubtful.mean() < 0.02
    return bool(tiles) and min(draft.cells.shape) >= 8
