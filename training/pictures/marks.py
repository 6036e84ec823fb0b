"""What is drawn on a cell: digits, flags and mines, as square masks from 0 to 1."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

FONTS = Path("/usr/share/fonts")
TUNING_FONTS = (
    "roboto", "open-sans", "lato", "inter", "comfortaa", "quicksand", "jetbrains-mono",
    "cantarell", "league-spartan", "play", "comic-neue", "dejavu", "liberation", "urw-base35",
    "freefont", "firacode", "vollkorn", "andika", "dosis", "b612", "3270", "agave", "bebas-neue",
    "humor-sans", "terminus", "tuffy",
)  # fmt: skip
UNSEEN_FONTS = ("karla", "jura", "cabin", "manrope", "oxygen")
_NOT_UPRIGHT_DIGITS = ("italic", "oblique", "thin", "hairline", "d05", "symbol", "z003", "math")
_AWESOME, _MATERIAL = "fontawesome-webfont.ttf", "MaterialIcons-Regular.ttf"
_FLAG_ICONS = [(_AWESOME, c) for c in "\uf024\uf11d"] + [(_MATERIAL, c) for c in "\ue153\uef75"]
# A heart, stars, a cross, a lock, a leaf, a flame, a warning, a pin, a bolt, a gem and the like.
_OTHER_ICONS = (
    "\uf004\uf005\uf006\uf00d\uf023\uf06c\uf06d\uf071\uf041\uf0e7\uf219\uf12a\uf111\uf10c"
    "\uf05e\uf08d\uf1b0\uf188\uf0f3\uf091\uf13d\uf1bb\uf140\uf118\uf002\uf0eb\uf01e\uf04c"
)

# Pixel fonts, as rows of hexadecimal bits: heavy 10x10, light 5x7 and square 3x5.
_PIXEL_FONTS = {
    "heavy": (10, {
        "0": "1fe 3ff 387 387 387 387 387 387 3ff 1fe",
        "1": "018 038 078 0f8 038 038 038 038 0fe 0fe",
        "2": "1fe 3ff 387 007 01e 07c 1f0 3c0 3ff 3ff",
        "3": "3fe 3ff 007 007 07e 07e 007 007 3ff 3fe",
        "4": "0ee 0ee 1ce 1ce 3ff 3ff 00e 00e 00e 00e",
        "5": "3ff 3ff 380 380 3fe 3ff 007 007 3ff 3fe",
        "6": "1fe 3fe 380 380 3fe 3ff 387 387 3ff 1fe",
        "7": "3ff 3ff 007 007 00e 00e 01c 01c 038 038",
        "8": "1fe 3ff 387 387 1fe 1fe 387 387 3ff 1fe",
    }),
    "light": (5, {
        "0": "e 11 11 11 11 11 e", "1": "4 c 4 4 4 4 e", "2": "e 11 1 2 4 8 1f",
        "3": "e 11 1 6 1 11 e", "4": "2 6 a 12 1f 2 2", "5": "1f 10 1e 1 1 11 e",
        "6": "6 8 10 1e 11 11 e", "7": "1f 1 2 4 8 8 8", "8": "e 11 11 e 11 11 e",
    }),
    "square": (3, {
        "0": "7 5 5 5 7", "1": "6 2 2 2 2", "2": "7 1 7 4 7", "3": "7 1 7 1 7", "4": "5 5 7 1 1",
        "5": "7 4 7 1 7", "6": "7 4 7 5 7", "7": "7 1 1 1 1", "8": "7 5 7 5 7",
    }),
}  # fmt: skip
PIXEL_FONTS = tuple(_PIXEL_FONTS)
SIDE = 64


@cache
def font_files(family: str) -> list[str]:
    paths = sorted(FONTS.glob(f"*type/{family}/**/*.[ot]tf"))
    if not paths:
        raise SystemExit(f"The font family {family} is not installed: see docs/pictures.md.")
    return [str(p) for p in paths if not any(w in p.name.lower() for w in _NOT_UPRIGHT_DIGITS)]


def pick_font(rng: Generator, families: tuple[str, ...]) -> str:
    """A font file of one of the families. With none, Pillow's own font, which is everywhere."""
    return str(rng.choice(font_files(rng.choice(families)))) if families else "default"


@cache
def text_mask(font: str, text: str) -> np.ndarray:
    """The text, cropped to its ink."""
    if font in _PIXEL_FONTS and text in _PIXEL_FONTS[font][1]:
        width, glyphs = _PIXEL_FONTS[font]
        bits = [[int(b) for b in f"{int(row, 16):0{width}b}"] for row in glyphs[text].split()]
        return _trim(np.kron(bits, np.ones((6, 6))))
    face = ImageFont.truetype(font, SIDE) if "/" in font else ImageFont.load_default(SIDE)
    image = Image.new("L", (SIDE * (len(text) + 1), 2 * SIDE))
    ImageDraw.Draw(image).text((8, 8), text, 255, face)
    return _trim(np.asarray(image) / 255)


def _trim(mask: np.ndarray) -> np.ndarray:
    left, top, width, height = cv2.boundingRect((mask > 0.2).astype(np.uint8))
    return mask[top : top + height, left : left + width].astype(np.float32)


def restyle(mask: np.ndarray, weight: int, slant: float) -> np.ndarray:
    mask = cv2.dilate(np.pad(mask, 16), np.ones((2 * weight + 1,) * 2))
    shear = np.array([[1, -slant, slant * len(mask) / 2], [0, 1, 0]])
    return _trim(cv2.warpAffine(mask, shear, mask.shape[::-1]))


def as_bitmap(mask: np.ndarray, height: int) -> np.ndarray:
    """The mask as a font of so few pixels would draw it."""
    width = max(round(height * mask.shape[1] / mask.shape[0]), 1)
    small = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
    return _trim(np.kron(small > 0.42 * small.max(), np.ones((6, 6))))


def sign(rng: Generator, font: str, icons: bool = False) -> np.ndarray:
    """What hints, other solvers and players put on a covered cell."""
    if icons and rng.random() < 0.4:
        return text_mask(_icon_font(_AWESOME), rng.choice(list(_OTHER_ICONS)))
    if rng.random() < 0.6:
        return text_mask(font, rng.choice([*"xX+ABCEMab#%", str(rng.integers(10, 100)), "50%"]))
    tick = [(0, 0.6), (0.15, 0.45), (0.35, 0.65), (0.85, 0.1), (1, 0.25), (0.35, 0.95)]
    return _shapes(
        [_box(0, 0, 1, 1), tick, [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)]][rng.integers(3)]
    )


def place(mask: np.ndarray, size: int, height: float, stretch=1.0, shift=(0, 0)) -> np.ndarray:
    """The mask in the middle of a cell, `height` of the cell tall."""
    tall = max(round(size * height), 2)
    wide = int(np.clip(round(tall * stretch * mask.shape[1] / mask.shape[0]), 1, size * 0.88))
    small = cv2.resize(mask, (wide, tall), interpolation=cv2.INTER_AREA)
    move = [
        [1, 0, (size - wide) / 2 + shift[0] * size],
        [0, 1, (size - tall) / 2 + shift[1] * size],
    ]
    return cv2.warpAffine(small, np.array(move), (size, size))


def _shapes(*polygons) -> np.ndarray:
    mask = np.zeros((SIDE, SIDE), np.uint8)
    for polygon in polygons:
        cv2.fillPoly(mask, [np.int32(np.array(polygon) * (SIDE - 1))], 255, cv2.LINE_AA)
    return mask.astype(np.float32) / 255


def _box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def classic_flag(rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    """The cloth and the pole of the Windows flag, or of an imitation."""
    tip, height, pole = rng.uniform((0, 0.4, 0.05), (0.2, 0.6, 0.13))
    cloth = _shapes([(0.6, 0), (0.6, height), (tip, height * rng.choice([0.5, rng.random()]))])
    if rng.random() < 0.4:
        foot = [(0.55, rng.uniform(0.65, 0.85)), (1, 1), (0.1, 1)]
        return cloth, _shapes(_box(0.6 - pole, height * rng.integers(2), 0.6, 0.9), foot)
    return cloth, _shapes(
        _box(0.5, 0.5, 0.6, 0.8), _box(0.3, 0.7, 0.7, 0.8), _box(0.1, 0.8, 0.9, 1)
    )


def flag(rng: Generator, icons: bool) -> tuple[np.ndarray, np.ndarray]:
    """The cloth and the pole of a random flag."""
    if rng.random() < 0.18:
        return classic_flag(rng)
    if icons and rng.random() < 0.22:
        name, code = _FLAG_ICONS[rng.integers(len(_FLAG_ICONS))]
        icon = text_mask(_icon_font(name), code)
        return icon, np.zeros_like(icon)
    x, thick, drop, tip = rng.uniform((0.1, 0.04, 0.4, 0.75), (0.45, 0.16, 0.8, 1))
    wave = [(t, 0.06 + 0.06 * np.sin(t * 9)) for t in np.linspace(x, tip, 8)]
    cloth = [
        [(x, 0), (tip, drop / 2), (x, drop)],
        [(x, 0), (tip, drop * rng.uniform(0.3, 1)), (x, drop)],
        _box(x, 0.03, tip, drop),
        [(x, 0), (tip, 0), (tip - 0.2, drop / 2), (tip, drop), (x, drop)],
        wave + [(t, y + drop - 0.1) for t, y in reversed(wave)],
        [(x, 0), (0.6, 0), (0.65, 0.12), (tip, 0.12), (tip, drop), (0.55, drop), (0.5, drop - 0.12),
         (x, drop - 0.12)],
    ][rng.integers(6)]  # fmt: skip
    pole = [_box(x - thick, 0, x, 1)]
    if rng.random() < 0.5:
        foot, rise = rng.uniform((0.1, 0.06), (0.4, 0.22))
        pole.append([(x - foot - thick, 1), (x - foot * 0.6 - thick, 1 - rise),
                     (x + foot * 0.6, 1 - rise), (x + foot, 1)])  # fmt: skip
    lean = rng.uniform(-20, 20) * (rng.random() < 0.3)
    turn = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), lean, 1)
    step, blunt = rng.choice([1, 1, -1]), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))
    sharp = rng.random() < 0.7
    return tuple(
        cv2.warpAffine(part if sharp else cv2.dilate(part, blunt), turn, (SIDE, SIDE))[
            :, ::step
        ].copy()
        for part in (_shapes(cloth), _shapes(*pole))
    )


@cache
def _icon_font(name: str) -> str:
    return str(next(FONTS.glob(f"truetype/*/{name}")))


def mine(rng: Generator) -> np.ndarray:
    """A ball, with or without spikes, a fuse and a glint."""
    mask, middle = np.zeros((SIDE, SIDE), np.uint8), SIDE // 2
    spikes = rng.choice([0, 4, 6, 8, 8, 8])
    cv2.circle(mask, (middle, middle), int(rng.integers(15, 27)) if spikes else 30, 255, -1)
    thick = int(rng.integers(3, 11))
    for angle in np.arange(spikes) * 2 * np.pi / max(spikes, 1):
        end = np.int32(middle + 29 * np.array([np.cos(angle), np.sin(angle)]))
        cv2.line(mask, (middle, middle), end.tolist(), 255, thick)
    if not spikes and rng.random() < 0.6:  # a bomb with a fuse
        mask[:] = 0
        cv2.circle(mask, (middle - 4, middle + 8), 23, 255, -1)
        cv2.line(mask, (middle, middle), (int(rng.integers(28, 56)), 4), 255, thick)
    if rng.random() < 0.5:
        cv2.circle(mask, (middle - int(rng.integers(11)),) * 2, int(rng.integers(3, 9)), 0, -1)
    return mask.astype(np.float32) / 255
