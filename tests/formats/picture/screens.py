"""Screenshots for tests, in skins that need no installed font."""

import io

import numpy as np
from PIL import Image

from sapper import Position
from training.pictures import boards, games, skins, surroundings

SIZE = 32
GAME = Position(games.midgame(np.random.default_rng(3), 10, 12)[0])


def skin(family="classic", seed=1):
    return skins.random_skin(np.random.default_rng(seed), family, ())


def window(cells, family="classic", size=SIZE):
    """The board in a window, and its left and top there."""
    look = skin(family)
    board = boards.paint(look, np.asarray(cells), size)
    rng = np.random.default_rng(1)
    pixels, left, top = surroundings.surround(rng, look, board, size, phone=False)
    return Image.fromarray(pixels), left, top


def encoded(image, kind="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()
