"""What lies round a board: frames, toolbars, panels and web pages."""

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from training.pictures import marks, paints
from training.pictures.paints import against, any_colour, blend, colour
from training.pictures.skins import CLASSIC_FAMILIES, Skin

WORDS = ("12:41", "87%", "Game", "Help", "Hard", "099", "40", "3", "Hint", "1:05", "New game", "1")


def stamp(image: np.ndarray, mask: np.ndarray, left: int, top: int, tall: int, ink=None) -> int:
    """Draw the mask this tall, if it fits, and give its width."""
    wide = max(tall * mask.shape[1] // mask.shape[0], 1)
    area = image[top : top + tall, left : left + wide]
    if min(left, top) >= 0 and area.shape[:2] == (tall, wide):
        spot, small = np.float32(area), cv2.resize(mask, (wide, tall), interpolation=cv2.INTER_AREA)
        blend(spot, small, against(spot) if ink is None else ink)
        area[:] = paints.as_bytes(spot)
    return wide


def clutter(rng: Generator, bar: np.ndarray, font: str) -> None:
    """Fill a strip with the words, counters and buttons of a toolbar."""
    height, width = bar.shape[:2]
    x, keys = int(rng.integers(2, height + 3)), rng.random() < 0.3
    while x < width:
        choices = (
            lambda: marks.text_mask(font, rng.choice(WORDS)),
            lambda: marks.sign(rng, font),
            lambda: marks.mine(rng),
            lambda: np.maximum(*marks.flag(rng, False)),
        )
        mask = choices[rng.choice(4, p=[0.65, 0.2, 0.07, 0.08])]()
        tall = max(int(height * rng.uniform(0.3, 0.7)), 3)
        top, wide = (height - tall) // 2, max(tall * mask.shape[1] // mask.shape[0], 1)
        if keys or rng.random() < 0.15:
            key = bar[top // 2 : height - top // 2, max(x - top // 2, 0) : x + wide + top // 2]
            key[:] = any_colour(rng) if rng.random() < 0.5 else paints.shade_of(rng, key)[0, 0]
        ink = colour(rng.random(), 1, 1) if rng.random() < 0.2 else None
        x += stamp(bar, mask, x, top, tall, ink) + int(rng.integers(height // 2, 4 * height))


def toolbar(rng: Generator, skin: Skin, height: int, width: int) -> np.ndarray:
    """A strip of the app or of the phone, or an advertisement."""
    grounds = (skin.page, skin.covered * 0.6, any_colour(rng), any_colour(rng))
    bar = _sheet(grounds[rng.integers(4)], height, width)
    if rng.random() < 0.15:
        bar = _mottled(rng, bar, rng.uniform(0.2, 2) * height, 40)
    clutter(rng, bar, skin.font)
    return bar


def _sheet(ink: np.ndarray, height: int, width: int) -> np.ndarray:
    return np.tile(paints.as_bytes(ink), (1, width, 1)).repeat(height, axis=0)


def _mottled(rng: Generator, image: np.ndarray, grain: float, most: float) -> np.ndarray:
    blots = paints.clouds(rng, image.shape, max(grain, 2)) * np.float32(rng.uniform(3, most))
    return cv2.add(image, blots, dtype=cv2.CV_8U)


def _bordered(image: np.ndarray, width: int, lit: np.ndarray, shaded: np.ndarray) -> np.ndarray:
    ink = paints.as_bytes(shaded).tolist()
    image = cv2.copyMakeBorder(image, *[width] * 4, cv2.BORDER_CONSTANT, value=ink)
    image[:width] = image[:, :width] = paints.as_bytes(lit)
    return image


def _framed(rng: Generator, skin: Skin, board: np.ndarray, size: int) -> np.ndarray:
    def width(least: float, most: float) -> int:
        return max(round(size * rng.uniform(least, most)), 1)

    classic = skin.family in CLASSIC_FAMILIES
    if rng.random() < (0.8 if classic else 0.15):
        light, dark, edge = skin.page * 1.35 + 10, skin.page * 0.62, width(0.06, 0.2)
        board = _bordered(board, edge, dark, light)
        if rng.random() < 0.5:
            board = _bordered(board, width(0.2, 0.5), skin.page, skin.page)
            board = _bordered(board, edge, light, dark)
    elif skin.rule and not skin.fused and rng.random() < 0.8:
        board = _bordered(board, width(skin.rule, skin.rule), skin.line, skin.line)
    elif rng.random() < 0.3:
        ink = [skin.line, any_colour(rng), skin.covered * 0.7][rng.integers(3)]
        if rng.random() < 0.4:
            board = _bordered(board, width(0.05, 0.3), skin.page, skin.page)
        board = _bordered(board, width(0.03, 0.5), ink, ink)
    return board


def surround(rng: Generator, skin: Skin, board: np.ndarray, size: int, phone: bool):
    """The board in its app, and the left and top of the board there."""
    framed = _framed(rng, skin, board, size)
    edge, (height, width) = (len(framed) - len(board)) // 2, framed.shape[:2]
    left = right = int(size * (rng.uniform(0.2, 0.7) if phone else rng.uniform(0.3, 2)))
    panel = not phone and rng.random() < 0.25
    left += panel * 2 * size
    bar = int(size * rng.uniform(0.8, 2))
    above, below = (int(size * rng.uniform(0.3, 3 if phone else 1.2)) for _ in range(2))
    top = 2 * bar + above * (rng.random() < 0.75)
    page = skin.page if rng.random() < 0.75 else any_colour(rng)
    image = _sheet(page, top + height + below + bar * phone, left + width + right)
    if rng.random() < 0.15:
        image = _mottled(rng, image, size * np.exp(rng.uniform(-1.5, 2.5)), 35)
    for y in range(top, top + height - size, int(size * rng.uniform(0.8, 1.6))) if panel else ():
        clutter(rng, image[y : y + size * 3 // 4, : left - size // 4], skin.font)
    for y in [0, bar] + [len(image) - bar] * phone:
        image[y : y + bar] = toolbar(rng, skin, bar, image.shape[1])
    if rng.random() < 0.15:
        clutter(rng, image[top + height :][:size], skin.font)
    if rng.random() < 0.07:
        _number_the_sides(image[top - size :], skin.font, left + edge, edge, board.shape, size)
    image[top : top + height, left : left + width] = framed
    return image, left + edge, top + edge


def _number_the_sides(image, font: str, left: int, edge: int, shape: tuple, size: int) -> None:
    """Row and column numbers, in an image that starts one cell above the board's frame."""
    tall = size * 2 // 5
    for index in range(max(shape[:2]) // size):
        mask, along = marks.text_mask(font, str(index + 1)), index * size + size // 3
        if along < shape[1]:
            stamp(image, mask, left + along, size // 3, tall)
        if along < shape[0]:
            stamp(image, mask, left - edge - size * 3 // 4, size + edge + along, tall)


def on_a_web_page(rng: Generator, window: Image.Image) -> tuple[Image.Image, np.ndarray]:
    """The window among columns of text, tables and advertisements, and its corner there."""
    size = np.maximum((1920, 1080), np.add(window.size, 40))
    paper = int(rng.choice([255, 245, 30]))
    page = Image.new("RGB", size.tolist(), (paper,) * 3)
    pen, ink = ImageDraw.Draw(page), (255 - paper,) * 3
    for _ in range(9):
        x, y = rng.integers(-50, size - 200).tolist()
        wide, lines, leading = rng.integers((150, 3, 16), (500, 14, 34)).tolist()
        fill = tuple(np.int32(colour(rng.random(), rng.random() / 2, rng.random())).tolist())
        pen.rectangle((x, y, x + wide, y + lines * leading), fill if rng.random() < 0.4 else None)
        for top in range(y, y + lines * leading, leading):
            pen.text((x + 6, top), "  ".join(rng.choice(WORDS, wide // 60)), ink, font_size=14)
            if leading > 26:
                pen.line((x, top - 4, x + wide, top - 4), (128,) * 3)
    corner = rng.integers(0, size - window.size)
    page.paste(window, corner.tolist())
    return page, corner
