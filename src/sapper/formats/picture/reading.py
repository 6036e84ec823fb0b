"""Read a position from a screenshot."""

from dataclasses import dataclass

import cv2
import numpy as np

from sapper.errors import UnreadableError
from sapper.formats.picture.checking import Check
from sapper.formats.picture.context import INSIDE
from sapper.formats.picture.decode import decode
from sapper.formats.picture.extent import cut_sides
from sapper.formats.picture.guessing import best_guess
from sapper.formats.picture.locating import Place, places
from sapper.formats.picture.marks import Pixels
from sapper.formats.picture.naming import Draft, name_cells
from sapper.position import MAX_SIDE, Cell, Position, cells_where

_WORKING_PIXELS = 18_000_000  # room for the largest board at 16 pixels a cell
_NO_BOARD = (
    "No Minesweeper board was found in this picture. "
    "It needs a straight screenshot with cells at least 12 pixels wide."
)
_AGAINST_THE_RULES = (
    "The grid in this picture does not follow the rules of Minesweeper as it was read. "
    "Try a sharper screenshot, or type the position."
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
    refusal = _NO_BOARD
    for place in places(image):
        _refuse_too_large(place)
        draft = name_cells(place)
        if _is_a_board(draft, place):
            check = Check(draft, cut_sides(place.sheet, place.opinion, place.area))
            if check.passes():
                return _reading(place, draft, check, scale)
            refusal = _AGAINST_THE_RULES
    raise UnreadableError(refusal)


def _refuse_too_large(place: Place) -> None:
    if max(len(place.rows), len(place.cols)) > MAX_SIDE:
        raise UnreadableError(
            f"The picture shows a grid of {len(place.cols)}x{len(place.rows)} cells, "
            f"and the limit is {MAX_SIDE}x{MAX_SIDE}."
        )


def _reading(place: Place, draft: Draft, check: Check, scale: float) -> Reading:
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


def _is_a_board(draft: Draft, place: Place) -> bool:
    if min(draft.cells.shape) < 2 or place.opinion.places[place.area][..., INSIDE].mean() < 0.6:
        return False
    if (draft.cells > 0).any():
        return draft.cells.size >= 9
    # Without numbers, only a full board of tiles will do, and not the white of squared paper.
    tiles = np.median(place.sheet.faces[place.area]) < 240 and draft.doubtful.mean() < 0.02
    return bool(tiles) and min(draft.cells.shape) >= 8
