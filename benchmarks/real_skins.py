"""Skins that other people drew, from the art in their programs. None of it is trained on.

docs/pictures.md says how to fill the folder that they are read from. Within each program the
skins are taken in the order of their names, and every second one is held out of all tuning.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from sapper.position import COVERED, FLAG
from training.pictures.skins import Skin, skin_of_art

Art = dict[int, Image.Image]  # by the code of a cell

SIDE = 64
_CODES = (*range(9), COVERED, FLAG)
_WITHOUT_NUMBERS = ("colorsonly", "symbol")
_WITHOUT_DIGITS = ("pacman",)
_NUMBERS = ("One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight")
_GNOME_TINTS = ("DDFAC3", "ECEDBF", "EDDAB4", "EDC38A", "F7A1A2", "FEA785", "FF7D60", "FF323C")


def _picture(source: Path) -> Image.Image:
    with Image.open(source) as image:
        return image.convert("RGBA")


def _svg(path: Path, element: str = "") -> Image.Image:
    """The drawing or one element of it, by the renderer that KMines itself uses."""
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(SIDE, SIDE, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(path)).render(painter, *([element] if element else []), image.rect())
    return Image.frombytes("RGBA", (SIDE, SIDE), bytes(image.constBits()))


def _over(ground: Image.Image, mark: Image.Image, share: float = 1) -> Image.Image:
    tile, side = ground.resize((SIDE, SIDE)), 2 * round(SIDE * share / 2)
    tile.alpha_composite(mark.resize((side, side)), ((SIDE - side) // 2,) * 2)
    return tile


def _layered(opened, covered, digits, flag, share: float = 1) -> Art:
    art = {number: _over(opened, digit, share) for number, digit in enumerate(digits, 1)}
    return art | {0: opened, COVERED: covered, FLAG: _over(covered, flag, share)}


def _sheet(path: Path, places: list[tuple[int, int]]) -> Art:
    sheet = _picture(path)
    tiles = (sheet.crop((16 * x, 16 * y, 16 * x + 16, 16 * y + 16)) for x, y in places)
    return dict(zip(_CODES, tiles, strict=True))


def _minesweeper_x(folder: Path) -> Iterator[tuple[str, Art]]:
    for path in sorted(folder.glob("nonebot_plugin_minesweeper/resources/skins/*.bmp")):
        if path.stem not in _WITHOUT_NUMBERS:
            yield path.stem, _sheet(path, [*((x, 0) for x in range(9)), (0, 1), (3, 1)])


def _pygame_sprites(folder: Path) -> Iterator[tuple[str, Art]]:
    for path in sorted(folder.glob("minesweeper/images/tiles/*.png")):
        yield path.stem, _sheet(path, [(1, 0), *((x, 1) for x in range(8)), (0, 0), (2, 0)])


def _minegauler(folder: Path) -> Iterator[tuple[str, Art]]:
    images = folder / "minegauler/app/images"

    def part(kind: str, style: str, name: str) -> Image.Image:
        own = images / kind / style / f"{name}.png"
        return _picture(own if own.exists() else images / kind / "Standard" / own.name)

    for style in sorted(path.name for path in images.glob("buttons/*")):
        tiles = (part("buttons", style, name) for name in ("btn_down", "btn_up"))
        digits = [part("numbers", style, f"num{number}") for number in range(1, 9)]
        art = _layered(*tiles, digits, part("markers", style, "flag1"), 7 / 8)
        yield style, art | {FLAG: _over(art[COVERED], part("markers", style, "flag1"), 5 / 8)}


def _kmines(folder: Path) -> Iterator[tuple[str, Art]]:
    names = ("cell_down", "cell_up", *(f"arabic{number}" for number in _NUMBERS), "flag")
    for path in sorted(folder.glob("usr/share/kmines/themes/*.svgz")):
        opened, covered, *digits, flag = (_svg(path, name) for name in names)
        yield path.stem, _layered(opened, covered, digits, flag)


def _gnome_mines(folder: Path) -> Iterator[tuple[str, Art]]:
    def button(colour: str) -> Image.Image:
        tile = Image.new("RGBA", (SIDE, SIDE), "#f6f5f4")
        ImageDraw.Draw(tile).rounded_rectangle((2, 2, SIDE - 3, SIDE - 3), 4, f"#{colour}")
        return tile

    for theme in sorted(folder.glob("usr/share/gnome-mines/themes/*")):
        digits = [_svg(theme / f"{number}mines.svg") for number in range(1, 9)]
        art = _layered(button("dededc"), button("babdb6"), digits, _svg(theme / "flag.svg"), 0.8)
        if theme.name == "bgcolors":
            art |= {n: _over(button(_GNOME_TINTS[n - 1]), digits[n - 1], 0.8) for n in range(1, 9)}
        yield theme.name, art


def _small_games(folder: Path) -> Iterator[tuple[str, Art]]:
    mvc = ("blank-block", *(f"warn{number}" for number in range(1, 9)), "block", "flag")
    pymines = (f"tile_{name}" for name in ("clicked", *range(1, 9), "plain", "flag"))
    for place, names in (("minesweeper/assets/sprites", mvc), ("pymines/images", pymines)):
        tiles = (_picture(folder / place / f"{name}.png") for name in names)
        yield place.split("/")[0], dict(zip(_CODES, tiles, strict=True))


def real_skins(folder: Path, held_out: bool) -> dict[str, Skin]:
    from PySide6.QtGui import QGuiApplication

    _fonts = QGuiApplication.instance() or QGuiApplication(["", "-platform", "offscreen"])
    programs = (_minesweeper_x, _pygame_sprites, _minegauler, _kmines, _gnome_mines, _small_games)
    return {
        f"{program.__name__[1:]} {name}": skin_of_art({c: _flat(t) for c, t in art.items()})
        for program in programs
        for name, art in list(program(folder))[held_out::2]
        if name not in _WITHOUT_DIGITS
    }


def _flat(tile: Image.Image) -> np.ndarray:
    page = Image.new("RGBA", tile.size, "grey")
    return np.float32(Image.alpha_composite(page, tile).convert("RGB"))
