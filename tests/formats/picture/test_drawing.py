"""The annotated board."""

import io

import numpy as np
import pytest
from PIL import Image, ImageColor

import sapper
from sapper.formats.picture import draw_board, drawing
from sapper.position import cells_where

POSITION = sapper.Position.parse("1.F.\n11..\n....", mines=3)


def cells_in(data, colour):
    """The cells of the small board that have some of this colour."""
    pixels = np.asarray(Image.open(io.BytesIO(data)))[36 : 36 + 3 * 44, 36 : 36 + 4 * 44]
    found = (pixels == ImageColor.getrgb(colour)).all(axis=2).reshape(3, 44, 4, 44)
    return set(cells_where(found.any(axis=(1, 3))))


def test_only_proved_cells_are_coloured_safe_or_mine():
    analysis = sapper.analyse(POSITION)
    data = draw_board(analysis)
    assert cells_in(data, drawing._SAFE) == analysis.safe != set()
    assert cells_in(data, drawing._MINE) == analysis.mines == {(0, 1)}


def test_the_best_guess_and_uncertain_cells_are_marked():
    data = draw_board(sapper.analyse(POSITION), best=(1, 3), uncertain=[(2, 3)])
    assert cells_in(data, drawing._BEST) == {(1, 3)}
    assert cells_in(data, drawing._DOUBT) == {(2, 3)}


def test_a_guess_off_the_board_is_refused():
    with pytest.raises(sapper.OffBoardError):
        draw_board(sapper.analyse(POSITION), best=(3, 0))


def test_the_widest_board_stays_a_picture_that_can_be_posted():
    position = sapper.Position(np.full((20, 255), -1), mines=1)
    assert max(Image.open(io.BytesIO(draw_board(sapper.analyse(position)))).size) < 4500
