"""Draw an analysed board as a picture that can be posted as an answer."""

import io
from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from sapper.analysis import Analysis
from sapper.position import COVERED, FLAG, MINE, Cell, Side, cell_name
from sapper.position.names import percent

# The page's light theme.
_PAPER, _INK, _MUTED, _LINE, _OPEN = "#ffffff", "#18212f", "#575f6d", "#e3e0d8", "#fcfbf8"
_COVERED, _SAFE, _MINE, _FLAG = "#b3c2d8", "#7fd6a2", "#f3a398", "#d92d12"
_BEST, _DOUBT, _KNOWN = "#1259d6", "#f5dc94", "#f6dedb"
_NUMBERS = ("#1a5fd0", "#19763a", "#cb2b25", "#4b2ca8", "#8f4708", "#08747c", "#1b2330", "#646b78")
_FINE = 4  # tiles are drawn this much larger and then reduced, for smooth edges
_MARGIN, _TEXT, _LEADING, _LEAST_WIDTH = 36, 15, 26, 470


def draw_board(
    analysis: Analysis, best: Cell | None = None, uncertain: Iterable[Cell] = ()
) -> bytes:
    """A PNG of the position with its safe cells, mines and odds, rulers and a key.

    The `best` guess is ringed, and `uncertain` cells of a screenshot get a question mark.
    """
    position, doubts = analysis.position, set(uncertain)
    best = best and position.check(best)
    size = max(16, min(44, 2800 // max(position.width, position.height)))
    tiles = _tiles(analysis, doubts)
    key = _key({tile for row in tiles for tile in row}, best)
    remarks = _remarks(analysis)
    bottom = _MARGIN + position.height * size
    width = max(2 * _MARGIN + position.width * size, _LEAST_WIDTH)
    image = Image.new("RGB", (width, bottom + (len(key) + len(remarks) + 1) * _LEADING), _PAPER)
    for r, row in enumerate(tiles):
        for c, (fill, sign) in enumerate(row):
            spot = (_MARGIN + c * size, _MARGIN + r * size)
            image.paste(_tile(fill, sign, size, (r, c) == best), spot)
    pen = ImageDraw.Draw(image)
    _draw_rulers(pen, position.width, position.height, size)
    _draw_walls(pen, position.cut, _MARGIN + position.width * size, bottom)
    y = bottom + _LEADING
    for fill, sign, meaning in key:
        image.paste(_tile(fill, sign, 22, ringed=not sign), (_MARGIN, y - 11))
        pen.text((_MARGIN + 30, y), meaning, _INK, _font(_TEXT), "lm")
        y += _LEADING
    for remark in remarks:
        pen.text((_MARGIN, y), remark, _MUTED, _font(_TEXT), "lm")
        y += _LEADING
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3)
    return stream.getvalue()


def _tiles(analysis: Analysis, doubts: set[Cell]) -> list[list[tuple[str, str]]]:
    """Each cell's colour, and what is drawn on it."""

    def tile(cell: Cell, code: int, risk: float) -> tuple[str, str]:
        if cell in doubts:
            return _DOUBT, "?"
        if code not in (COVERED, FLAG, MINE):
            return _OPEN, str(code) if code > 0 else "" if code == 0 else "-"
        if risk == 0:
            return _SAFE, "tick"
        if risk == 1:
            return (_KNOWN, "flag") if code == FLAG else (_MINE, "mine")
        return _COVERED, "flag" if code == FLAG else percent(risk, 0)

    rows = zip(analysis.position.cells.tolist(), analysis.mine_probability.tolist(), strict=True)
    return [
        [tile((r, c), *shown) for c, shown in enumerate(zip(*row, strict=True))]
        for r, row in enumerate(rows)
    ]


def _key(drawn: set[tuple[str, str]], best: Cell | None) -> list[tuple[str, str, str]]:
    meanings = [
        (_SAFE, "tick", "Proved safe"),
        (_MINE, "mine", "Proved to be a mine"),
        (_KNOWN, "flag", "Flagged, and proved to be a mine"),
        (_COVERED, "flag", "Flagged, but not proved"),
        (_DOUBT, "?", "Unclear in the screenshot, so not relied on"),
    ]
    key = [entry for entry in meanings if entry[:2] in drawn]
    return [*key, (_COVERED, "", f"Best guess: {cell_name(best)}")] if best else key


def _remarks(analysis: Analysis) -> list[str]:
    position = analysis.position
    if analysis.first_click:
        return ["The first click is safe anywhere."]
    if analysis.density is not None:
        odds = f"Chances of a mine are estimates, at {100 * analysis.density:g}% density."
    else:
        kind = "estimates" if analysis.too_wide else "exact"
        odds = f"Chances of a mine are {kind}, with {position.mine_count} in all."
    return [odds, "The board may go on past a side with no line."] if position.cut else [odds]


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=512)
def _tile(fill: str, sign: str, size: int, ringed: bool) -> Image.Image:
    side = size * _FINE
    image = Image.new("RGB", (side, side), _LINE)
    pen = ImageDraw.Draw(image)

    def at(*parts: float) -> list[float]:
        return [part * side for part in parts]

    face = (_FINE, _FINE, side - _FINE - 1, side - _FINE - 1)
    pen.rounded_rectangle(face, side // 10, fill, _BEST if ringed else None, side // 11)
    if sign == "tick":
        pen.line(at(0.27, 0.52, 0.44, 0.68, 0.74, 0.33), _INK, side // 11, "curve")
    elif sign == "mine":
        pen.ellipse(at(0.32, 0.32, 0.68, 0.68), _INK)
        for x, y in ((0.27, 0), (0, 0.27), (0.19, 0.19), (0.19, -0.19)):
            pen.line(at(0.5 - x, 0.5 - y, 0.5 + x, 0.5 + y), _INK, side // 18)
    elif sign == "flag":
        pen.polygon(at(0.36, 0.22, 0.76, 0.39, 0.36, 0.56), _FLAG)
        pen.line(at(0.35, 0.22, 0.35, 0.78), _INK, side // 16)
    elif sign.endswith("%"):
        pen.text(
            (side / 2, side / 2),
            sign,
            _INK,
            _font(round(side * (0.34 if len(sign) < 4 else 0.3))),
            "mm",
        )
    else:
        ink = _NUMBERS[int(sign) - 1] if sign.isdigit() else _INK
        font = _font(round(side * 0.64))
        pen.text((side / 2, side / 2), sign, ink, font, "mm", stroke_width=side // 50)
    return image.reduce(_FINE)


def _draw_rulers(pen: ImageDraw.ImageDraw, width: int, height: int, size: int) -> None:
    step = 1 if size >= 26 else 5
    for col in range(step, width + 1, step):
        pen.text((_MARGIN + (col - 0.5) * size, _MARGIN - 8), str(col), _MUTED, _font(13), "ms")
    for row in range(step, height + 1, step):
        pen.text((_MARGIN - 8, _MARGIN + (row - 0.5) * size), str(row), _MUTED, _font(13), "rm")


def _draw_walls(pen: ImageDraw.ImageDraw, cut: frozenset[Side], right: int, bottom: int) -> None:
    near = _MARGIN - 2
    corners = [(near, near), (right + 1, near), (right + 1, bottom + 1), (near, bottom + 1)]
    for index, side in enumerate(Side):
        if side not in cut:
            pen.line([corners[index], corners[(index + 1) % 4]], _MUTED, 3)
