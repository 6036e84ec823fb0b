"""Random skins in the families that Minesweeper apps fall into, and boards painted in them."""

import colorsys
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from sapper.position import COVERED, FLAG, MINE
from training.pictures import marks

QUERY, ZERO = 9, 10  # a question mark on a covered cell, and a 0 that is written out
TUNING_FAMILIES = ("classic", "night", "lawn", "tiles", "merged", "lined", "glossy", "tinted")
UNSEEN_FAMILIES = ("outline", "buttons")
_CLASSIC_INKS = [
    (0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128), (128, 0, 0), (0, 128, 128), (0, 0, 0),
    (128, 128, 128),
]  # fmt: skip
_HUES = (0.6, 0.33, 0.0, 0.75, 0.08, 0.5, 0.9, 0.15)


@dataclass
class Skin:
    """Colours are RGB, and lengths are parts of a cell."""

    family: str
    page: np.ndarray
    covered: np.ndarray
    opened: np.ndarray
    line: np.ndarray
    inks: list
    font: str
    flagged: np.ndarray | None = None
    height: float = 0.6
    stretch: float = 1.0
    shift: tuple = (0.0, 0.0)
    gap: float = 0.0
    radius: float = 0.0
    bevel: float = 0.0
    rule: float = 0.0  # the width of grid lines
    dash: float = 0.0  # how far short of each corner they stop
    checker: float = 0.0
    shade: float = 0.0  # from the top of a covered cell to its bottom
    sweep: float = 0.0  # from one corner of the board to the other
    shadow: float = 0.0  # under the digits
    tints: list = field(default_factory=list)
    flag: list = field(default_factory=list)  # each a mask and its colour
    flag_height: float = 0.6
    mine: np.ndarray | None = None


def colour(hue: float, saturation: float, value: float) -> np.ndarray:
    return np.float32(colorsys.hsv_to_rgb(hue % 1, saturation, value)) * 255


def _grey(value: float) -> np.ndarray:
    return np.full(3, value, np.float32)


def _against(ground: np.ndarray) -> np.ndarray:
    return _grey(25 if ground.mean() > 125 else 240)


def random_skin(rng: Generator, family: str, fonts: tuple[str, ...]) -> Skin:
    skin = _flat(rng, family, fonts)
    u = rng.uniform
    if family in ("classic", "night"):
        _bevelled(rng, skin)
    elif family == "lawn":
        skin.covered = colour(u(0.2, 0.3), u(0.5, 0.7), u(0.75, 0.87))
        skin.opened = colour(u(0.06, 0.1), u(0.2, 0.35), u(0.85, 0.92))
        skin.inks = [colour(hue, u(0.7, 0.9), u(0.55, 0.83)) for hue in _HUES]
        skin.checker, skin.line, skin.flagged = u(0.03, 0.07), skin.covered * 0.8, None
        skin.flag = [(mask, colour(0.03, 0.95, 0.93)) for mask, _ in skin.flag]
    elif family in ("tiles", "tinted", "outline", "buttons"):
        skin.gap, skin.radius = u(0.03, 0.14), 0.5 if family == "buttons" else u(0, 0.25)
        skin.shade = u(0, 0.2) * (rng.random() < 0.3)
        if family == "tinted":
            skin.tints = [0.7 * skin.opened + 0.3 * colour(0.3 - n / 22, 1, 0.9) for n in range(8)]
            skin.inks = [_against(skin.opened)] * 8
        elif rng.random() < 0.4:
            skin.page = skin.opened
    elif family == "merged":
        skin.page, skin.radius = skin.opened, u(0.05, 0.25)
        skin.gap, skin.dash = u(0.04, 0.12), u(0.1, 0.25)
        skin.rule = u(0.015, 0.03) * (rng.random() < 0.7)
    elif family == "lined":
        skin.rule, skin.checker = u(0.02, 0.07), u(0.03, 0.06) * (rng.random() < 0.2)
    else:
        skin.covered = colour(u(0.5, 0.68), u(0.4, 0.8), u(0.75, 1))
        skin.opened, skin.line = colour(0.6, u(0, 0.15), u(0.82, 1)), _grey(u(20, 130))
        skin.inks = [colour(hue, u(0.7, 1), u(0.4, 0.75)) for hue in _HUES]
        skin.rule, skin.bevel, skin.shade, skin.sweep = u(
            (0.03, 0, 0.1, 0), (0.08, 0.06, 0.3, 0.35)
        )
    return skin


def _flat(rng: Generator, family: str, fonts: tuple[str, ...]) -> Skin:
    u, dark, hue = rng.uniform, rng.random() < 0.5, rng.random()
    opened = colour(hue, u(0, 0.4), u(0.03, 0.28)) if dark else colour(hue, u(0, 0.15), u(0.83, 1))
    covered = opened
    while np.abs(covered - opened).max() < 28:
        covered = colour(
            rng.choice([hue, u()]), rng.choice([u(0, 0.2), u(0.3, 0.8)]), u(0.25, 0.95)
        )
    if rng.random() < 0.35:
        inks = [opened + (_against(opened) - opened) * u(0.55, 1)] * 8
    else:
        inks = [colour(h + u(-0.05, 0.05), *((u(0.3, 0.7), u(0.75, 1)) if dark else
                       (u(0.6, 1), u(0.45, 0.8)))) for h in _HUES]  # fmt: skip
    pixel = rng.random() < 0.1
    font = rng.choice(marks.PIXEL_FONTS) if pixel else marks.pick_font(rng, fonts)
    page = np.clip(opened + rng.choice([-1, 1]) * u(12, 50), 0, 255)
    line = opened + (_against(opened) - opened) * u(0.1, 0.35)
    skin = Skin(family, page, covered, opened, line, inks, font, mine=marks.mine(rng))
    skin.height, skin.stretch, skin.flag_height = u((0.36, 0.9, 0.42), (0.74, 1.15, 0.76))
    skin.shift, skin.shadow = tuple(rng.normal(0, 0.017, 2)), 0.04 * (rng.random() < 0.1)
    if rng.random() < 0.4:
        skin.flagged = [(covered + opened) / 2, colour(u(), u(0, 0.8), u(0.4, 1))][rng.integers(2)]
    ground = covered if skin.flagged is None else skin.flagged
    cloth = [colour(u(-0.03, 0.1), 0.9, 0.92), _against(ground), opened][rng.integers(3)]
    if np.abs(cloth - ground).max() < 70:
        cloth = _against(ground)
    pole = [cloth, _against(ground)][rng.integers(2)]
    skin.flag = list(zip(marks.flag(rng, bool(fonts)), (cloth, pole), strict=True))
    return skin


def _bevelled(rng: Generator, skin: Skin) -> None:
    u = rng.uniform
    if skin.family == "classic":
        skin.covered = skin.page = _grey(u(185, 205))
        skin.opened, skin.line = skin.covered - rng.choice([0, 0, 8]), _grey(128)
        skin.inks = [np.float32(ink) for ink in _CLASSIC_INKS]
    else:
        skin.covered = skin.page = colour(0.6, u(0, 0.25), u(0.28, 0.42))
        skin.opened, skin.line = skin.covered * u(0.65, 0.85), skin.covered * 0.4
        skin.inks = [colour(hue, u(0.3, 0.6), u(0.75, 1)) for hue in _HUES]
    skin.bevel, skin.rule, skin.flagged, skin.shadow = u(0.09, 0.14), u(0.04, 0.075), None, 0
    skin.height, skin.shift = u(0.56, 0.7), (u(0, 0.035), u(0, 0.035))
    if rng.random() < 0.7:
        skin.font, skin.flag_height = "heavy", u(0.56, 0.68)
        red = np.float32((255, 0, 0) if skin.family == "classic" else (245, 80, 80))
        skin.flag = list(zip(marks.classic_flag(), (red, _against(skin.covered)), strict=True))


def blend(image: np.ndarray, mask: np.ndarray, paint: np.ndarray) -> None:
    image += mask[..., None] * (paint - image)


def _rounded(size: int, inset: float, radius: float) -> np.ndarray:
    radius = min(radius, 0.5 - inset)
    beyond = np.abs((np.arange(size) + 0.5) / size - 0.5) - (0.5 - inset - radius)
    x, y = np.meshgrid(beyond, beyond)
    outside = np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0)
    return np.float32(np.clip((radius - outside) * size + 0.5, 0, 1))


def _ground(skin: Skin, code: int, size: int) -> np.ndarray:
    """A cell without its mark."""
    closed = code in (COVERED, FLAG, QUERY)
    face = skin.covered if closed else skin.opened
    if code == FLAG and skin.flagged is not None:
        face = skin.flagged
    if skin.tints and 1 <= code <= 8:
        face = skin.tints[code - 1]
    along = np.float32((np.arange(size) + 0.5) / size)
    x, y = np.meshgrid(along, along)
    tile = np.tile(np.float32(face), (size, size, 1))

    def near(distance: np.ndarray, width: float) -> np.ndarray:
        return np.float32(np.clip((width - distance) * size + 0.5, 0, 1))

    if closed:
        tile *= 1 + skin.shade * (0.5 - y[..., None])
    if skin.bevel and closed:
        lit = x + y < 1
        blend(tile, near(np.minimum(x, y), skin.bevel) * lit, face * 1.35 + 10)
        blend(tile, near(1 - np.maximum(x, y), skin.bevel) * ~lit, face * 0.62)
    if skin.rule and not (closed and skin.family in ("classic", "night", "merged")):
        inside = np.abs(np.maximum(x, y) - 0.5) <= 0.5 - skin.dash
        blend(tile, near(np.minimum(x, y), skin.rule) * inside, skin.line)
    if skin.gap and (skin.family != "merged" or (code == FLAG and skin.flagged is not None)):
        blend(tile, 1 - _rounded(size, skin.gap / 2, skin.radius), skin.page)
    if skin.family == "outline" and closed:
        blend(
            tile, _rounded(size, skin.gap / 2 + 0.06, skin.radius), 0.8 * skin.opened + 0.2 * face
        )
    return tile


def _layers(skin: Skin, code: int, size: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """A cell's mark, as masks and their colours."""
    if code == FLAG:
        return [(marks.place(mask, size, skin.flag_height), ink) for mask, ink in skin.flag]
    if code == MINE:
        return [(marks.place(skin.mine, size, skin.flag_height + 0.08), _against(skin.opened))]
    if code in (COVERED, 0):
        return []
    text = {QUERY: "?", ZERO: "0"}.get(code, str(code))
    ink = _against(skin.covered) if code == QUERY else skin.inks[(code - 1) % 8]
    mask = marks.text_mask(skin.font, text)
    layers = [(marks.place(mask, size, skin.height, skin.stretch, skin.shift), ink)]
    if skin.shadow:
        under = marks.place(mask, size, skin.height, skin.stretch, np.add(skin.shift, skin.shadow))
        layers.insert(0, (under * 0.6, _grey(0)))
    return layers


def paint(skin: Skin, cells: np.ndarray, size: int) -> np.ndarray:
    """The board as RGB bytes, `size` pixels a cell."""
    codes, index = np.unique(cells, return_inverse=True)
    height, width = cells.shape

    def assemble(tiles: list[np.ndarray]) -> np.ndarray:
        board = np.float32(tiles)[index.reshape(cells.shape)]
        return board.swapaxes(1, 2).reshape(height * size, width * size, -1)

    def enlarge(mask: np.ndarray) -> np.ndarray:
        return np.kron(mask, np.ones((size, size), np.uint8)).astype(np.uint8)

    image = assemble([_ground(skin, code, size) for code in codes])
    closed = np.isin(cells, (COVERED, FLAG, QUERY))
    if skin.checker:
        image *= 1 - skin.checker * enlarge(np.indices(cells.shape).sum(0) % 2)[..., None]
    if skin.sweep:
        slope = np.add.outer(*(np.linspace(0, 0.5, n * size) for n in cells.shape))
        image *= 1 - (skin.sweep * slope * enlarge(closed))[..., None]
    if skin.family == "lawn":
        reach = np.ones((2 * max(round(size * 0.06), 1) + 1,) * 2, np.uint8)
        image[cv2.dilate(enlarge(closed), reach) > enlarge(closed)] = skin.line
    if skin.family == "merged":
        joined = enlarge(closed if skin.flagged is None else closed & (cells != FLAG))
        soft = cv2.GaussianBlur(np.float32(joined), (0, 0), size * skin.radius / 2,
                                borderType=cv2.BORDER_CONSTANT)  # fmt: skip
        blend(image, np.clip((0.66 - soft) * 12, 0, 1) * joined, skin.opened)
    inked = [np.zeros((size, size, 4), np.float32) for _ in codes]
    for code, tile in zip(codes, inked, strict=True):
        for mask, ink in _layers(skin, code, size):
            blend(tile, mask, np.append(ink, 1))
    ink = assemble(inked)
    return np.uint8(np.clip(image * (1 - ink[..., 3:]) + ink[..., :3], 0, 255))
