"""Whole screenshots of games in progress, with their right answers."""

import io
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from sapper.position import COVERED, FLAG, Position, Side
from training.pictures import marks
from training.pictures.skins import Skin, blend, colour, paint

FRAMINGS = ("window", "phone", "zoomed", "crop", "desktop")
_WORDS = ("12:41", "87%", "Game", "Help", "Hard", "099", "40", "3", "Hint", "1:05", "New game")
_NEAR = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Scene:
    data: bytes
    position: Position


def midgame(rng: Generator, height: int, width: int) -> tuple[np.ndarray, np.ndarray]:
    """The cells and the mines of a game that someone has played for a while, with some flags."""
    mines = rng.random((height, width)) < rng.uniform(0.13, 0.23)
    row, col = rng.integers(height), rng.integers(width)
    mines[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2] = False
    numbers = cv2.filter2D(np.uint8(mines), -1, _NEAR, borderType=cv2.BORDER_CONSTANT)
    opened = np.zeros_like(mines)
    opened[row, col] = True
    goal = rng.uniform(0.25, 0.95) * (~mines).sum()
    for _ in range(500):
        while (flood := _around(opened & (numbers == 0)) & ~opened).any():
            opened |= flood
        if opened.sum() >= goal:
            break
        opened |= _around(opened) & ~mines & (rng.random(mines.shape) < 0.25)
    flags = mines & _around(opened) & (rng.random(mines.shape) < rng.choice([0, 0.5, 0.8, 0.95]))
    return np.where(opened, np.int8(numbers), np.where(flags, FLAG, COVERED)), mines


def _around(mask: np.ndarray) -> np.ndarray:
    return cv2.dilate(np.uint8(mask), _NEAR) > 0


def clutter(rng: Generator, bar: np.ndarray, font: str) -> None:
    """Fill a strip with the words, counters and buttons of a toolbar."""
    height, width = bar.shape[:2]
    ink = np.float32([20 if bar.mean() > 125 else 235] * 3)
    x = int(rng.integers(2, height + 3))
    while True:
        mask = (
            marks.text_mask(font, rng.choice(_WORDS))
            if rng.random() < 0.7
            else marks.sign(rng, font)
        )
        tall = max(int(height * rng.uniform(0.3, 0.6)), 3)
        wide, top = max(tall * mask.shape[1] // mask.shape[0], 1), (height - tall) // 2
        if x + wide >= width:
            return
        spot = np.float32(bar[top : top + tall, x : x + wide])
        if rng.random() < 0.25:
            spot[:] = colour(rng.random(), rng.random(), rng.random())
        blend(spot, cv2.resize(mask, (wide, tall), interpolation=cv2.INTER_AREA), ink)
        bar[top : top + tall, x : x + wide] = spot
        x += wide + int(rng.integers(height // 2, 4 * height))


def scribble(rng: Generator, board: np.ndarray, size: int) -> None:
    """Ring a part of the board, as people do to ask about it."""
    middle = np.int32(rng.uniform(0.3, 0.7, 2) * board.shape[1::-1]).tolist()
    radii = np.int32(rng.uniform(1, 2.6, 2) * size).tolist()
    pen = colour(rng.choice([0, 0, rng.random()]), 0.9, 0.95).tolist()
    width = max(round(size * rng.uniform(0.05, 0.16)), 1)
    cv2.ellipse(board, middle, radii, rng.uniform(0, 180), 0, 350, pen, width, cv2.LINE_AA)


def _pad(image: np.ndarray, ink: np.ndarray, top: int, bottom: int, side: int) -> np.ndarray:
    ink = np.clip(ink, 0, 255).tolist()
    return cv2.copyMakeBorder(image, top, bottom, side, side, cv2.BORDER_CONSTANT, value=ink)


def surround(rng: Generator, skin: Skin, board: np.ndarray, size: int, phone: bool):
    """The board in its app, and the left and top of the board there."""
    image, edge = board, 0
    if skin.family in ("classic", "night"):
        edge = max(round(size * rng.uniform(0.1, 0.2)), 1)
        image = _pad(image, skin.covered * 1.35, edge, edge, edge)
        image[:edge] = image[:, :edge] = skin.line
    elif skin.family in ("lined", "glossy"):
        edge = max(round(size * skin.rule), 1)
        image = _pad(image, skin.line, edge, edge, edge)
    side = int(size * (rng.uniform(0.2, 0.7) if phone else rng.uniform(0.3, 3)))
    bar = int(size * rng.uniform(1, 2))
    above, below = (int(size * rng.uniform(0.3, 4 if phone else 1.2)) for _ in range(2))
    top = 2 * bar + above
    image = _pad(image, skin.page, top, below + bar * phone, side)
    if rng.random() < 0.6:
        image[: 2 * bar] = colour(rng.random(), rng.uniform(0, 0.6), rng.random())
    for strip in [image[: bar * 2 // 3], image[bar : 2 * bar]] + [image[-bar:]] * phone:
        clutter(rng, strip, skin.font)
    return image, side + edge, top + edge


def compress(rng: Generator, image: np.ndarray) -> bytes:
    stream = io.BytesIO()
    kind = str(rng.choice(["PNG", "JPEG", "JPEG", "WEBP"]))
    Image.fromarray(image).save(
        stream, kind, quality=int(rng.integers(55, 96)), compress_level=1, method=0
    )
    return stream.getvalue()


def random_scene(rng: Generator, skin: Skin, framing: str) -> Scene:
    """A window, a phone's screen, a phone zoomed in under its toolbar, a crop or a desktop."""
    phone = framing in ("phone", "zoomed")
    sizes = [(16, 10), (22, 12), (9, 9), (30, 16)] if phone else [(9, 9), (16, 16), (16, 30)]
    cells, _ = midgame(rng, *sizes[rng.integers(len(sizes))])
    pitch = rng.uniform(24, 72) if phone else np.exp(rng.uniform(np.log(12), np.log(48)))
    size = 16 if skin.font == "heavy" and rng.random() < 0.3 else int(np.clip(pitch * 1.2, 24, 48))
    board = paint(skin, cells, size)
    if rng.random() < 0.1:
        scribble(rng, board, size)
    image, left, top = surround(rng, skin, board, size, phone)
    cut: set[Side] = set()
    if framing in ("zoomed", "crop"):
        rows, y, cut_rows = _span(rng, cells.shape[0], top, size, (Side.TOP, Side.BOTTOM))
        cols, x, cut_cols = _span(rng, cells.shape[1], left, size, (Side.LEFT, Side.RIGHT))
        if (cells[rows, cols] > 0).sum() < 5:  # nobody asks about a part with no numbers
            return random_scene(rng, skin, framing)
        image, cells, cut = image[y, x], cells[rows, cols], cut_rows | cut_cols
    if framing == "zoomed":
        bar = int(size * rng.uniform(1, 2))
        image = _pad(image, colour(rng.random(), rng.uniform(0, 0.4), rng.random()), bar, 0, 0)
        clutter(rng, image[:bar], skin.font)
    image = Image.fromarray(image)
    scaled = [round(side * pitch / size) for side in image.size]
    image = image.resize(scaled, rng.choice([Image.BILINEAR, Image.LANCZOS, Image.BICUBIC]))
    if framing == "desktop":
        image = _on_a_web_page(rng, image)
    return Scene(compress(rng, np.asarray(image)), Position(cells, cut=cut))


def _on_a_web_page(rng: Generator, window: Image.Image) -> Image.Image:
    """The window among columns of text, tables and advertisements."""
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
            pen.text((x + 6, top), "  ".join(rng.choice(_WORDS, wide // 60)), ink, font_size=14)
            if leading > 26:
                pen.line((x, top - 4, x + wide, top - 4), (128,) * 3)
    page.paste(window, rng.integers(0, size - window.size).tolist())
    return page


def _span(rng: Generator, count: int, origin: int, size: int, sides: tuple[Side, Side]):
    """A random run of whole cells, its pixels with some part cells, and the sides that it cuts."""
    length = rng.integers(5, count + 1)
    first = int(rng.choice([0, count - length, rng.integers(count - length + 1)]))
    last = first + length
    inner = (first > 0, last < count)
    before, after = (rng.uniform(0.15, 0.55) if cut else rng.uniform(0.25, 0.3) for cut in inner)
    pixels = slice(
        max(int(origin + (first - before) * size), 0), int(origin + (last + after) * size)
    )
    return slice(first, last), pixels, {s for s, cut in zip(sides, inner, strict=True) if cut}
