"""Random skins in the families that Minesweeper apps fall into, and boards painted in them."""

import colorsys
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from sapper.position import COVERED, FLAG, MINE
from training.pictures import marks

# A question mark, a 0 that is written out, and any other sign on a covered cell.
QUERY, ZERO, SIGN = 9, 10, 11
CLASSIC_FAMILIES = ("classic", "night")
FLAT_FAMILIES = ("lawn", "tiles", "merged", "lined", "glossy", "tinted")
SHAPED_FAMILIES = ("outline", "buttons", "raised", "sunken")
TUNING_FAMILIES = CLASSIC_FAMILIES + FLAT_FAMILIES + SHAPED_FAMILIES
# Only ever measured. To train, tune or test on one of these, move it to the lists above.
UNSEEN_FAMILIES = ("gems", "hatched")
_CLASSIC_INKS = [
    (0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128), (128, 0, 0), (0, 128, 128), (0, 0, 0),
    (128, 128, 128),
]  # fmt: skip
_CLOSED = (COVERED, FLAG, QUERY, SIGN)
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
    weight: int = 0  # how much the digits' strokes are thickened
    slant: float = 0.0
    halo: bool = False  # an outline round each mark
    inlay: float = 0.0  # how far inside a covered cell a second tile is drawn
    gloss: float = 0.0
    stroke: float = 0.06  # the width of an outlined tile's border
    lip: float = 0.0  # the dark underside of a raised tile
    hollow: float = 0.0  # the shadow inside an open cell
    depth: float = 0.62  # the brightness of a bevel's dark side
    texture: np.ndarray | None = None  # of a covered cell
    soot: np.ndarray | None = None  # the colour of a mine
    pit: np.ndarray | None = None  # the colour under a mine
    tints: list = field(default_factory=list)
    flag: list = field(default_factory=list)  # each a mask and its colour
    flag_height: float = 0.6
    mine: np.ndarray | None = None
    sign: np.ndarray | None = None


def colour(hue: float, saturation: float, value: float) -> np.ndarray:
    return np.float32(colorsys.hsv_to_rgb(hue % 1, saturation, value)) * 255


def _grey(value: float) -> np.ndarray:
    return np.full(3, value, np.float32)


def _against(ground: np.ndarray) -> np.ndarray:
    return _grey(25 if ground.mean() > 125 else 240)


def random_skin(rng: Generator, family: str, fonts: tuple[str, ...]) -> Skin:
    skin = _flat(rng, family, fonts)
    u = rng.uniform
    if family in CLASSIC_FAMILIES:
        _bevelled(rng, skin)
    elif family == "lawn":
        skin.covered = colour(u(0.2, 0.3), u(0.5, 0.7), u(0.75, 0.87))
        skin.opened = colour(u(0.06, 0.1), u(0.2, 0.35), u(0.85, 0.92))
        skin.inks = [colour(hue, u(0.7, 0.9), u(0.55, 0.83)) for hue in _HUES]
        skin.checker, skin.line, skin.flagged = u(0.03, 0.07), skin.covered * 0.8, None
        skin.flag = [(mask, colour(0.03, 0.95, 0.93)) for mask, _ in skin.flag]
    elif family in ("tiles", "tinted", "outline", "buttons", "raised", "gems"):
        skin.gap, skin.radius = u(0.03, 0.22), 0.5 if family == "buttons" else u(0, 0.25)
        skin.shade = u(0, 0.2) * (rng.random() < 0.3)
        if family == "tinted":
            skin.tints = [0.7 * skin.opened + 0.3 * colour(0.3 - n / 22, 1, 0.9) for n in range(8)]
            skin.inks = [_against(skin.opened)] * 8
        elif rng.random() < 0.4:
            skin.page = skin.opened
        if family == "outline":
            skin.stroke = u(0.03, 0.09)
        if family == "raised":
            skin.gap, skin.radius, skin.lip = u((0.02, 0.05, 0.05), (0.16, 0.35, 0.16))
    elif family == "merged":
        skin.page, skin.radius = skin.opened, u(0.05, 0.25)
        skin.gap, skin.dash = u(0.04, 0.12), u(0.1, 0.25)
        skin.rule = u(0.015, 0.03) * (rng.random() < 0.7)
    elif family in ("lined", "hatched"):
        skin.rule, skin.checker = u(0.02, 0.13), u(0.03, 0.06) * (rng.random() < 0.2)
    else:
        skin.covered = colour(u(0.5, 0.68), u(0.4, 0.8), u(0.75, 1))
        skin.opened, skin.line = colour(0.6, u(0, 0.15), u(0.82, 1)), _grey(u(20, 130))
        skin.inks = [colour(hue, u(0.7, 1), u(0.4, 0.75)) for hue in _HUES]
        skin.rule, skin.bevel, skin.shade, skin.sweep = u(
            (0.03, 0, 0.1, 0), (0.08, 0.06, 0.3, 0.35)
        )
        if family == "sunken":
            skin.hollow, skin.gap, skin.radius = u((0.06, 0.04, 0.03), (0.2, 0.1, 0.14))
            skin.page, skin.rule, skin.sweep = skin.line, 0, u(0.2, 0.6)
    return skin


def _flat(rng: Generator, family: str, fonts: tuple[str, ...]) -> Skin:
    u, dark, hue = rng.uniform, rng.random() < 0.5, rng.random()
    opened = colour(hue, u(0, 0.4), u(0.03, 0.28)) if dark else colour(hue, u(0, 0.15), u(0.83, 1))
    covered = opened
    while np.abs(covered - opened).max() < 28:
        covered = colour(
            rng.choice([hue, u()]), rng.choice([u(0, 0.2), u(0.3, 0.8)]), u(0.25, 0.95)
        )
    hues = _HUES if rng.random() < 0.6 else rng.random(8)
    if rng.random() < 0.35:
        inks = [opened + (_against(opened) - opened) * u(0.55, 1)] * 8
    else:
        inks = [colour(h + u(-0.05, 0.05), *((u(0.3, 0.7), u(0.75, 1)) if dark else
                       (u(0.6, 1), u(0.45, 0.8)))) for h in hues]  # fmt: skip
    pixel = rng.random() < 0.1
    font = rng.choice(marks.PIXEL_FONTS) if pixel else marks.pick_font(rng, fonts)
    page = np.clip(opened + rng.choice([-1, 1]) * rng.choice([u(12, 50), u(12, 200)]), 0, 255)
    line = opened + (_against(opened) - opened) * rng.choice([u(0.08, 0.35), u(0.08, 1)])
    skin = Skin(family, page, covered, opened, line, inks, font, mine=marks.mine(rng))
    skin.sign = marks.sign(rng, font)
    skin.height, skin.stretch, skin.flag_height = u((0.27, 0.85, 0.3), (0.82, 1.25, 0.82))
    skin.weight, skin.slant = rng.choice([0, 0, 0, 1, 2]), u(0, 0.22) * (rng.random() < 0.06)
    skin.depth, skin.texture = rng.choice([0.62, u(0.1, 0.8)]), _texture(rng)
    skin.pit = [opened, opened, covered, colour(u(-0.05, 0.1), u(), u(0.5, 1))][rng.integers(4)]
    skin.soot = _grey(10) if skin.pit.mean() > 60 else _grey(230)
    skin.halo = rng.random() < 0.06
    skin.inlay, skin.gloss = u(0.08, 0.2) * (rng.random() < 0.1), 0.3 * (rng.random() < 0.08)
    skin.shift, skin.shadow = tuple(rng.normal(0, 0.017, 2)), 0.04 * (rng.random() < 0.1)
    if rng.random() < 0.4:
        skin.flagged = [(covered + opened) / 2, colour(u(), u(0, 0.8), u(0.4, 1))][rng.integers(2)]
    ground = covered if skin.flagged is None else skin.flagged
    if family == "outline":
        ground = 0.8 * opened + 0.2 * ground
    cloth = [colour(u(-0.03, 0.1), 0.9, 0.92), _against(ground), opened][rng.integers(3)]
    if np.abs(cloth - ground).max() < 70:
        cloth = _against(ground)
    pole = [cloth, _against(ground)][rng.integers(2)]
    skin.flag = list(zip(marks.flag(rng, bool(fonts)), (cloth, pole), strict=True))
    return skin


def _texture(rng: Generator) -> np.ndarray | None:
    """Now and then, the dither, blotches or glow of a covered cell, as a factor of its colour."""
    side = int(rng.integers(8, 24))
    y, x = np.indices((side, side))
    glow = 0.3 - np.hypot(x - side * rng.random(), y - side * rng.random()) / side
    patterns = [((x + y) % 2 - 0.5) * 2, rng.normal(0, 0.15, x.shape), glow, (y % 3 == 0) * 0.4]
    pattern = 1 + rng.uniform(0.2, 0.7) * patterns[rng.integers(4)]
    return np.float32(pattern) if rng.random() < 0.14 else None


def _bevelled(rng: Generator, skin: Skin) -> None:
    u = rng.uniform
    if skin.family == "classic":
        skin.covered = skin.page = _grey(rng.choice([192, u(160, 232)]))
        skin.opened, skin.line = skin.covered - rng.choice([0, 0, 12]), skin.covered * 0.66
        skin.inks = [np.float32(ink) for ink in _CLASSIC_INKS]
    else:
        skin.covered = skin.page = colour(0.6, u(0, 0.25), u(0.28, 0.42))
        skin.opened, skin.line = skin.covered * u(0.65, 0.85), skin.covered * 0.4
        skin.inks = [colour(hue, u(0.3, 0.6), u(0.75, 1)) for hue in _HUES]
    skin.bevel, skin.rule, skin.flagged, skin.shadow = u(0.06, 0.19), u(0.03, 0.08), None, 0
    skin.height, skin.shift = u(0.54, 0.76), tuple(u(-0.01, 0.04, 2))
    skin.halo, skin.inlay, skin.gloss, skin.slant = False, 0, 0, 0
    skin.pit = [skin.opened, skin.opened, np.float32((255, 0, 0))][rng.integers(3)]
    skin.soot, skin.texture = _grey(0), None
    if rng.random() < 0.6:
        skin.font, skin.flag_height = "heavy", u(0.52, 0.72)
        skin.weight, skin.stretch = 0, u(0.88, 1.08)
        red = np.float32((255, 0, 0) if skin.family == "classic" else (245, 80, 80))
        skin.flag = list(zip(marks.classic_flag(rng), (red, _against(skin.covered)), strict=True))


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
    closed = code in _CLOSED
    face = skin.covered if closed else skin.opened
    if code == FLAG and skin.flagged is not None:
        face = skin.flagged
    if code == MINE:
        face = skin.pit
    if skin.tints and 1 <= code <= 8:
        face = skin.tints[code - 1]
    along = np.float32((np.arange(size) + 0.5) / size)
    x, y = np.meshgrid(along, along)
    tile = np.tile(np.float32(face), (size, size, 1))

    def near(distance: np.ndarray, width: float) -> np.ndarray:
        return np.float32(np.clip((width - distance) * size + 0.5, 0, 1))

    if closed and skin.texture is not None:
        tile *= cv2.resize(skin.texture, (size, size))[..., None]
    if closed:
        tile *= 1 + skin.shade * (0.5 - y[..., None])
        blend(tile, _rounded(size, skin.inlay, 0.08) * 0.5 * bool(skin.inlay), face * 0.75)
        blend(tile, near(y + 0.3 * x, 0.55) * skin.gloss, _grey(255))
    if skin.bevel and closed:
        lit = x + y < 1
        blend(tile, near(np.minimum(x, y), skin.bevel) * lit, face * 1.35 + 10)
        blend(tile, near(1 - np.maximum(x, y), skin.bevel) * ~lit, face * skin.depth)
    if skin.rule and not (closed and skin.family in ("classic", "night", "merged")):
        inside = np.abs(np.maximum(x, y) - 0.5) <= 0.5 - skin.dash
        blend(tile, near(np.minimum(x, y), skin.rule) * inside, skin.line)
    if skin.hollow and not closed:
        tile *= 1 - 0.45 * np.exp((skin.gap / 2 - np.minimum(x, y)) / skin.hollow)[..., None]
    if skin.lip and closed:
        top = np.roll(_rounded(size, skin.gap / 2, skin.radius), -round(skin.lip * size), axis=0)
        blend(tile, (1 - top * (y < 1 - skin.lip)) * (y > 0.5), face * skin.depth)
    if skin.family == "hatched" and closed and code != FLAG:
        blend(tile, near(np.abs((x + y) % 0.25 - 0.125), 0.05) * 0.6, skin.opened)
    if skin.family == "gems":
        tile *= 1 + 0.12 * closed * np.sign(1 - x - y)[..., None] * np.abs(x - y)[..., None]
        corner = 1 - np.abs(x - 0.5) - np.abs(y - 0.5)
        blend(tile, near(corner, skin.gap + 0.15), skin.page)
    if skin.gap and (skin.family != "merged" or (code == FLAG and skin.flagged is not None)):
        blend(tile, 1 - _rounded(size, skin.gap / 2, skin.radius), skin.page)
    if skin.family == "outline" and closed:
        inside = _rounded(size, skin.gap / 2 + skin.stroke, skin.radius)
        blend(tile, inside, 0.8 * skin.opened + 0.2 * face)
    return tile


def _layers(skin: Skin, code: int, size: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """A cell's mark, as masks and their colours."""
    if code == FLAG:
        return [(marks.place(mask, size, skin.flag_height), ink) for mask, ink in skin.flag]
    if code == MINE:
        return [(marks.place(skin.mine, size, skin.flag_height + 0.08), skin.soot)]
    if code == SIGN:
        return [(marks.place(skin.sign, size, skin.flag_height * 0.8), _against(skin.covered))]
    if code in (COVERED, 0):
        return []
    text = {QUERY: "?", ZERO: "0"}.get(code, str(code))
    ink = _against(skin.covered) if code == QUERY else skin.inks[(code - 1) % 8]
    mask = marks.restyle(marks.text_mask(skin.font, text), skin.weight, skin.slant)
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
    closed = np.isin(cells, _CLOSED)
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
        layers = _layers(skin, code, size)
        for mask, ink in layers * skin.halo:
            blend(tile, cv2.dilate(mask, np.ones((3, 3))), np.append(_against(ink), 1))
        for mask, ink in layers:
            blend(tile, mask, np.append(ink, 1))
    ink = assemble(inked)
    return np.uint8(np.clip(image * (1 - ink[..., 3:]) + ink[..., :3], 0, 255))
