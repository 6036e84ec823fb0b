"""Whole screenshots of games in progress, with their right answers."""

import io
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.random import Generator
from PIL import Image

from sapper.position import Position, Side
from training.pictures import overlays
from training.pictures.boards import paint
from training.pictures.games import midgame
from training.pictures.skins import Skin
from training.pictures.surroundings import on_a_web_page, surround, toolbar

FRAMINGS = ("window", "phone", "zoomed", "crop", "desktop")
_WHOLE = 0.75  # of a cell must show for it to belong to the position


@dataclass(frozen=True)
class Scene:
    """`corner` is the x and y of the position's first cell, in pixels."""

    data: bytes
    position: Position
    corner: tuple[float, float] | None = None


@dataclass(frozen=True)
class Shot:
    """A picture of a board. Pairs are (x, y), and `view` bounds the part that no toolbar hides."""

    image: np.ndarray
    corner: np.ndarray
    pitch: np.ndarray
    view: np.ndarray  # the first corner and the last

    @classmethod
    def in_app(cls, rng: Generator, skin: Skin, board: np.ndarray, size: int, phone: bool) -> Self:
        image, *corner = surround(rng, skin, board, size, phone)
        view = np.array([(0, 0), image.shape[1::-1]])
        return cls(image, np.array(corner), np.full(2, size), view)

    def cropped(self, first: np.ndarray, last: np.ndarray) -> Self:
        """The part between two corners, which are counted in cells of the board."""
        start, stop = (np.int32(np.rint(self.corner + end * self.pitch)) for end in (first, last))
        start = np.maximum(start, 0)
        image = self.image[start[1] : stop[1], start[0] : stop[0]]
        view = np.clip(self.view - start, 0, image.shape[1::-1])
        return replace(self, image=image, corner=self.corner - start, view=view)

    def under_toolbars(self, rng: Generator, skin: Skin) -> Self:
        top, bottom = np.int32(rng.uniform(0.7, 2, 2) * self.pitch[1]).tolist()
        bars = [toolbar(rng, skin, height, self.image.shape[1]) for height in (top, bottom)]
        if rng.random() < 0.3:  # a panel with nothing on it, which could pass for covered cells
            bars = [np.tile(bar[:1], (rng.integers(1, 4) * len(bar), 1, 1)) for bar in bars]
            top = len(bars[0])
        image = np.vstack([bars[0], self.image, *bars[1 : rng.integers(1, 3)]])
        move = np.array((0, top))
        return replace(self, image=image, corner=self.corner + move, view=self.view + move)

    def scaled(self, rng: Generator, pitch: float) -> Self:
        image = Image.fromarray(self.image)
        size = np.int32(np.rint(np.multiply(image.size, pitch / self.pitch)))
        method = rng.choice([Image.BILINEAR, Image.LANCZOS, Image.BICUBIC])
        scale, pixels = size / image.size, np.asarray(image.resize(size.tolist(), method))
        return type(self)(pixels, self.corner * scale, self.pitch * scale, self.view * scale)

    def on_a_desktop(self, rng: Generator) -> Self:
        page, move = on_a_web_page(rng, Image.fromarray(self.image))
        return type(self)(np.asarray(page), self.corner + move, self.pitch, self.view + move)

    def whole_cells(self, shape: tuple[int, int]) -> tuple[slice, slice]:
        """The rows and columns of the board that show."""
        first, last = (self.view - self.corner) / self.pitch
        first = np.int32(np.maximum(np.ceil(first - (1 - _WHOLE)), 0))
        last = np.int32(np.minimum(np.floor(last + (1 - _WHOLE)), shape[::-1]))
        return slice(first[1], last[1]), slice(first[0], last[0])


def compress(rng: Generator, image: np.ndarray) -> bytes:
    stream = io.BytesIO()
    kind = str(rng.choice(["PNG", "JPEG", "JPEG", "WEBP"]))
    Image.fromarray(image).save(
        stream, kind, quality=int(rng.integers(55, 96)), compress_level=1, method=0
    )
    return stream.getvalue()


def random_scene(rng: Generator, skin: Skin, framing: str, scribbled: float = 0.1) -> Scene:
    """A window, a phone's screen, a phone zoomed in under its toolbars, a crop or a desktop."""
    phone = framing in ("phone", "zoomed")
    sizes = [(16, 10), (22, 12), (9, 9), (30, 16)] if phone else [(9, 9), (16, 16), (16, 30)]
    cells, _ = midgame(rng, *sizes[rng.integers(len(sizes))])
    pitch = rng.uniform(24, 72) if phone else np.exp(rng.uniform(np.log(12), np.log(48)))
    size = 16 if skin.font == "heavy" and rng.random() < 0.3 else int(np.clip(pitch * 1.2, 24, 48))
    board = paint(skin, cells, size)
    if rng.random() < scribbled:
        overlays.scribble(rng, board, size)
    shot = Shot.in_app(rng, skin, board, size, phone)
    if framing in ("zoomed", "crop"):
        shot = shot.cropped(*np.transpose([_span(rng, count) for count in cells.shape[::-1]]))
    rows, cols = shot.whole_cells(cells.shape)
    if (cells[rows, cols] > 0).sum() < 5:  # nobody asks about a part with no numbers
        return random_scene(rng, skin, framing, scribbled)
    shot = (shot.under_toolbars(rng, skin) if framing == "zoomed" else shot).scaled(rng, pitch)
    shot = shot.on_a_desktop(rng) if framing == "desktop" else shot
    lost = (rows.start, cells.shape[1] - cols.stop, cells.shape[0] - rows.stop, cols.start)
    position = Position(cells[rows, cols], cut=[s for s, n in zip(Side, lost, strict=True) if n])
    corner = shot.corner + shot.pitch * (cols.start, rows.start)
    return Scene(compress(rng, shot.image), position, tuple(corner))


def _span(rng: Generator, count: int) -> tuple[float, float]:
    """The ends of a random run of whole cells, with part cells or a little of the frame."""
    length = rng.integers(5, count + 1)
    first = int(rng.choice([0, count - length, rng.integers(count - length + 1)]))
    last = first + length
    inner = (first > 0, last < count)
    before, after = (rng.uniform(0.15, 0.55) if cut else rng.uniform(0.25, 0.3) for cut in inner)
    return first - before, last + after
