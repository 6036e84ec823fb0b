"""Random skins in the families that Minesweeper apps fall into."""

from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from sapper.position import COVERED, FLAG, MINE
from training.pictures import marks, paints, tiles
from training.pictures.paints import against, colour, grey

# A question mark, a 0 that is written out, and any other sign on a covered cell.
QUERY, ZERO, SIGN = 9, 10, 11
CLASSIC_FAMILIES = ("classic", "night")
FLAT_FAMILIES = ("lawn", "tiles", "merged", "lined", "glossy", "tinted")
SHAPED_FAMILIES = ("outline", "buttons", "raised", "sunken", "gems", "hatched")
ASSORTED = "assorted"  # every part of the skin is chosen by itself
FAMILIES = (*CLASSIC_FAMILIES, *FLAT_FAMILIES, *SHAPED_FAMILIES, ASSORTED)
_TAUGHT = (*FAMILIES, "classic", "classic", "lawn", "merged", "merged", *[ASSORTED] * 14)
_CLASSIC_INKS = [
    (0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128), (128, 0, 0), (0, 128, 128), (0, 0, 0),
    (128, 128, 128),
]  # fmt: skip
CLOSED = (COVERED, FLAG, QUERY, SIGN)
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
    flag_is_icon: bool = False  # a mine, a star or the like
    mine: np.ndarray | None = None
    sign: np.ndarray | None = None
    emblem: np.ndarray | None = None  # on every covered cell
    bitmap: int = 0  # the height in pixels of digits that are drawn as coarse bitmaps
    rim: float = 0.0  # the width of a line round the covered part of the board
    fused: bool = False  # covered cells make one slab with round corners
    mottle: float = 0.0  # how much of a picture shows through the board
    speckle: float = 0.0  # how much covered cells differ in brightness
    grounds: dict = field(default_factory=dict)  # by code, in place of the family's own
    is_art: bool = False  # the grounds have their marks already


def skin_of_art(art: dict[int, np.ndarray]) -> Skin:
    """A skin from a finished picture of each kind of cell."""
    covered, opened = (art[code].mean(axis=(0, 1)) for code in (COVERED, 0))
    page, line = np.median(art[0], axis=(0, 1)), opened * 0.6
    return Skin("art", page, covered, opened, line, [], "default", grounds=art, is_art=True)


def skin_to_learn_from(rng: Generator) -> Skin:
    return random_skin(rng, rng.choice(_TAUGHT), marks.TUNING_FONTS)


def random_skin(rng: Generator, family: str, fonts: tuple[str, ...]) -> Skin:
    skin = _flat(rng, family, fonts)
    u = rng.uniform
    if family in CLASSIC_FAMILIES:
        _bevelled(rng, skin)
    elif family == ASSORTED:
        _assorted(rng, skin, bool(fonts))
    elif family == "lawn":
        skin.covered = colour(u(0.2, 0.3), u(0.5, 0.7), u(0.75, 0.87))
        skin.opened = colour(u(0.06, 0.1), u(0.2, 0.35), u(0.85, 0.92))
        skin.inks = [colour(hue, u(0.7, 0.9), u(0.55, 0.83)) for hue in _HUES]
        skin.checker, skin.line, skin.flagged = u(0.03, 0.07), skin.covered * 0.8, None
        skin.rim = u(0.04, 0.12)
        skin.flag = [(mask, colour(0.03, 0.95, 0.93)) for mask, _ in skin.flag]
    elif family in ("tiles", "tinted", "outline", "buttons", "raised", "gems"):
        skin.gap, skin.radius = u(0.03, 0.22), 0.5 if family == "buttons" else u(0, 0.25)
        skin.shade = u(0, 0.2) * (rng.random() < 0.3)
        if family == "tinted":
            skin.tints = [0.7 * skin.opened + 0.3 * colour(0.3 - n / 22, 1, 0.9) for n in range(8)]
            skin.inks = [against(skin.opened)] * 8
        elif rng.random() < 0.4:
            skin.page = skin.opened
        if family == "outline":
            skin.stroke = u(0.03, 0.09)
        if family == "raised":
            skin.gap, skin.radius, skin.lip = u((0.02, 0.05, 0.05), (0.16, 0.35, 0.16))
    elif family == "merged":
        skin.page, skin.radius, skin.fused = skin.opened, u(0.05, 0.25), True
        skin.gap, skin.dash = u(0.04, 0.12), u(0.1, 0.25)
        skin.rule = u(0.015, 0.03) * (rng.random() < 0.7)
    elif family in ("lined", "hatched"):
        skin.rule, skin.checker = u(0.02, 0.13), u(0.03, 0.06) * (rng.random() < 0.2)
    else:
        skin.covered = colour(u(0.5, 0.68), u(0.4, 0.8), u(0.75, 1))
        skin.opened, skin.line = colour(0.6, u(0, 0.15), u(0.82, 1)), grey(u(20, 130))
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
        inks = [opened + (against(opened) - opened) * u(0.55, 1)] * 8
    else:
        inks = [colour(h + u(-0.05, 0.05), *((u(0.3, 0.7), u(0.75, 1)) if dark else
                       (u(0.6, 1), u(0.45, 0.8)))) for h in hues]  # fmt: skip
    pixel = rng.random() < 0.1
    font = rng.choice(marks.PIXEL_FONTS) if pixel else marks.pick_font(rng, fonts)
    page = np.clip(opened + rng.choice([-1, 1]) * rng.choice([u(12, 50), u(12, 200)]), 0, 255)
    line = opened + (against(opened) - opened) * rng.choice([u(0.08, 0.35), u(0.08, 1)])
    skin = Skin(family, page, covered, opened, line, inks, font, mine=marks.mine(rng))
    skin.sign = marks.sign(rng, font, bool(fonts))
    skin.height, skin.stretch, skin.flag_height = u((0.27, 0.85, 0.3), (0.82, 1.25, 0.82))
    skin.weight, skin.slant = rng.choice([0, 0, 0, 1, 2]), u(0, 0.22) * (rng.random() < 0.06)
    skin.depth, skin.texture = rng.choice([0.62, u(0.1, 0.8)]), _texture(rng)
    skin.pit = [opened, opened, covered, colour(u(-0.05, 0.1), u(), u(0.5, 1))][rng.integers(4)]
    skin.soot = grey(10) if skin.pit.mean() > 60 else grey(230)
    skin.halo = rng.random() < 0.06
    skin.inlay, skin.gloss = u(0.08, 0.2) * (rng.random() < 0.1), 0.3 * (rng.random() < 0.08)
    skin.shift, skin.shadow = tuple(rng.normal(0, 0.017, 2)), 0.04 * (rng.random() < 0.1)
    if rng.random() < 0.4:
        skin.flagged = [(covered + opened) / 2, colour(u(), u(0, 0.8), u(0.4, 1))][rng.integers(2)]
    ground = covered if skin.flagged is None else skin.flagged
    if family == "outline":
        ground = 0.8 * opened + 0.2 * ground
    cloth = [colour(u(-0.03, 0.1), 0.9, 0.92), against(ground), opened][rng.integers(3)]
    if np.abs(cloth - ground).max() < 70:
        cloth = against(ground)
    pole = [cloth, against(ground)][rng.integers(2)]
    skin.flag = list(zip(marks.flag(rng, bool(fonts)), (cloth, pole), strict=True))
    return skin


def _assorted(rng: Generator, skin: Skin, icons: bool) -> None:
    u = rng.uniform
    if rng.random() < 0.25:
        _recolour(rng, skin)
    skin.page = [skin.page, skin.opened, skin.line][rng.integers(3)]
    skin.fused = rng.random() < 0.15
    skin.checker, skin.sweep, skin.mottle, skin.speckle, skin.rim = u(
        (0.02, 0.1, 2, 0.01, 0.03), (0.1, 0.45, 10, 0.06, 0.1)
    ) * (rng.random(5) < (0.1, 0.12, 0.12, 0.08, 0.06))
    skin.radius, skin.halo = u(0.05, 0.3), rng.random() < 0.15
    if rng.random() < 0.12:  # digits that stand out by their hue alone
        vivid = (colour(rng.random(), 1, 1) for _ in skin.inks)
        pairs = zip(vivid, skin.inks, strict=True)
        skin.inks = [new if np.abs(new - skin.opened).max() > 110 else old for new, old in pairs]
    skin.bitmap = int(rng.integers(7, 14)) * (rng.random() < 0.15)
    skin.height = max(skin.height, 0.5 * bool(skin.bitmap))
    skin.shift = tuple(rng.normal(0, 0.025, 2))
    _assorted_grounds(rng, skin)
    if rng.random() < 0.05:
        skin.emblem = marks.sign(rng, skin.font, icons)
    if rng.random() < 0.15:
        icon = skin.mine if rng.random() < 0.4 else marks.sign(rng, skin.font, icons)
        skin.flag = [(icon, skin.flag[0][1])]
        skin.flag_is_icon = True


def _recolour(rng: Generator, skin: Skin) -> None:
    """Open cells of any colour, and covered ones that may differ little from them."""
    skin.opened = skin.pit = paints.any_colour(rng)
    away = np.sign(against(skin.opened) - skin.opened) * rng.choice([1, 1, -1])
    skin.covered = skin.opened + away * rng.uniform(14, 70) + rng.normal(0, 8, 3)
    if np.abs(np.clip(skin.covered, 0, 255) - skin.opened).max() < 14:
        skin.covered = skin.opened - 30 * away
    skin.covered, skin.flagged = np.float32(np.clip(skin.covered, 0, 255)), None
    skin.line, skin.soot = paints.shade_of(rng, skin.opened), against(skin.opened)
    skin.inks = [_legible(ink, skin.opened) for ink in skin.inks]
    skin.flag = [(mask, _legible(ink, skin.covered)) for mask, ink in skin.flag]


def _legible(ink: np.ndarray, ground: np.ndarray) -> np.ndarray:
    return ink if abs(ink.mean() - ground.mean()) > 35 else (ink + 2 * against(ground)) / 3


def _assorted_grounds(rng: Generator, skin: Skin) -> None:
    shape = tiles.random_shape(rng)
    open_shape = shape if rng.random() < 0.8 else tiles.random_shape(rng)
    open_seed, covered_seed = rng.integers(2**32, size=2)

    def tile(face: np.ndarray, covered: bool) -> np.ndarray:
        same = np.random.default_rng(covered_seed if covered else open_seed)
        return tiles.random_tile(same, shape if covered else open_shape, face, skin.page, covered)

    opened = dict.fromkeys(range(9), tile(skin.opened, False)) | {MINE: tile(skin.pit, False)}
    if rng.random() < 0.15:
        bold = rng.random() < 0.5
        faces = [ink if bold else 0.75 * skin.opened + 0.25 * ink for ink in skin.inks]
        skin.inks = [against(face) for face in faces] if bold else skin.inks
        opened |= {number: tile(face, False) for number, face in enumerate(faces, 1)}
    if rng.random() < 0.12 and np.abs(skin.page - skin.covered).max() > 25:
        opened[0] = np.zeros_like(opened[0]) + skin.page
    flagged = skin.covered if skin.flagged is None else skin.flagged
    closed = {COVERED: tile(skin.covered, True), FLAG: tile(flagged, True)}
    if skin.fused:
        closed[COVERED][:] = skin.covered
        closed[FLAG] = closed[COVERED].copy() if skin.flagged is None else closed[FLAG]
    if rng.random() < 0.3 or (np.ptp(opened[0], axis=(0, 1)).max() < 6 and rng.random() < 0.85):
        opened = {code: ground.copy() for code, ground in opened.items()}
        everywhere = not skin.fused and rng.random() < 0.7
        tiles.ruled(rng, [*opened.values(), *[*closed.values()] * everywhere], skin.line)
    skin.grounds = opened | closed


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
        skin.covered = skin.page = grey(rng.choice([192, u(160, 232)]))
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
    skin.soot, skin.texture = grey(0), None
    if rng.random() < 0.2:  # a grid that runs round the covered cells too
        skin.rim = skin.rule
    if rng.random() < 0.6:
        skin.font, skin.flag_height = "heavy", u(0.52, 0.72)
        skin.weight, skin.stretch = 0, u(0.88, 1.08)
        red = np.float32((255, 0, 0) if skin.family == "classic" else (245, 80, 80))
        skin.flag = list(zip(marks.classic_flag(rng), (red, against(skin.covered)), strict=True))
