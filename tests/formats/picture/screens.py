"""Screenshots for tests, in skins that need no installed font."""

import io

import numpy as np
from PIL import Image

from sapper import Position
from training.pictures import scenes, skins

SIZE = 32
GAME = Position(scenes.midgame(np.random.default_rng(3), 10, 12)[0])


def skin(family="classic", seed=1):
    return skins.random_skin(np.random.default_rng(seed), family, ())


def window(cells, family="classic", size=SIZE):
    """The board in a window, and its left and top there."""
    look = skin(family)
    board = skins.paint(look, np.asarray(cells), size)
    pixels, left, top = scenes.surround(np.random.default_rng(1), look, board, size, phone=False)
    return Image.fromarray(pixels), left, top


def encoded(image, kind="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()
