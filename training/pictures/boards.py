"""Boards painted in a skin."""

import cv2
import numpy as np

from sapper.position import COVERED, FLAG, MINE
from training.pictures import marks, paints
from training.pictures.paints import against, blend, grey, rounded, within
from training.pictures.skins import CLOSED, QUERY, SIGN, ZERO, Skin


def _ground(skin: Skin, code: int, size: int) -> np.ndarray:
    """A cell without its mark."""
    closed = code in CLOSED
    if skin.grounds:
        ground = skin.grounds.get(code, skin.grounds[COVERED if closed else 0])
        return cv2.resize(np.float32(ground), (size, size), interpolation=cv2.INTER_AREA)
    face = skin.covered if closed else skin.opened
    if code == FLAG and skin.flagged is not None:
        face = skin.flagged
    if code == MINE:
        face = skin.pit
    if skin.tints and 1 <= code <= 8:
        face = skin.tints[code - 1]
    x, y = paints.coordinates(size)
    tile = np.tile(np.float32(face), (size, size, 1))
    if closed and skin.texture is not None:
        tile *= cv2.resize(skin.texture, (size, size))[..., None]
    if closed:
        tile *= 1 + skin.shade * (0.5 - y[..., None])
        blend(tile, rounded(size, skin.inlay, 0.08) * 0.5 * bool(skin.inlay), face * 0.75)
        blend(tile, within(y + 0.3 * x, 0.55) * skin.gloss, grey(255))
    if skin.bevel and closed:
        lit = x + y < 1
        blend(tile, within(np.minimum(x, y), skin.bevel) * lit, face * 1.35 + 10)
        blend(tile, within(1 - np.maximum(x, y), skin.bevel) * ~lit, face * skin.depth)
    if skin.rule and not (closed and skin.family in ("classic", "night", "merged")):
        inside = np.abs(np.maximum(x, y) - 0.5) <= 0.5 - skin.dash
        blend(tile, within(np.minimum(x, y), skin.rule) * inside, skin.line)
    if skin.hollow and not closed:
        tile *= 1 - 0.45 * np.exp((skin.gap / 2 - np.minimum(x, y)) / skin.hollow)[..., None]
    if skin.lip and closed:
        top = np.roll(rounded(size, skin.gap / 2, skin.radius), -round(skin.lip * size), axis=0)
        blend(tile, (1 - top * (y < 1 - skin.lip)) * (y > 0.5), face * skin.depth)
    if skin.family == "hatched" and closed and code != FLAG:
        blend(tile, within(np.abs((x + y) % 0.25 - 0.125), 0.05) * 0.6, skin.opened)
    if skin.family == "gems":
        tile *= 1 + 0.12 * closed * np.sign(1 - x - y)[..., None] * np.abs(x - y)[..., None]
        corner = 1 - np.abs(x - 0.5) - np.abs(y - 0.5)
        blend(tile, within(corner, skin.gap + 0.15), skin.page)
    if skin.gap and (skin.family != "merged" or (code == FLAG and skin.flagged is not None)):
        blend(tile, 1 - rounded(size, skin.gap / 2, skin.radius), skin.page)
    if skin.family == "outline" and closed:
        inside = rounded(size, skin.gap / 2 + skin.stroke, skin.radius)
        blend(tile, inside, 0.8 * skin.opened + 0.2 * face)
    return tile


def _layers(skin: Skin, code: int, size: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """A cell's mark, as masks and their colours."""
    if skin.is_art:
        return []
    if code == COVERED and skin.emblem is not None:
        ink = (skin.covered + against(skin.covered)) / 2
        return [(marks.place(skin.emblem, size, skin.flag_height), ink)]
    if code == FLAG:
        return [(marks.place(mask, size, skin.flag_height), ink) for mask, ink in skin.flag]
    if code == MINE:
        return [(marks.place(skin.mine, size, skin.flag_height + 0.08), skin.soot)]
    if code == SIGN:
        return [(marks.place(skin.sign, size, skin.flag_height * 0.8), against(skin.covered))]
    if code in (COVERED, 0):
        return []
    text = {QUERY: "?", ZERO: "0"}.get(code, str(code))
    ink = against(skin.covered) if code == QUERY else skin.inks[(code - 1) % 8]
    mask = marks.restyle(marks.text_mask(skin.font, text), skin.weight, skin.slant)
    mask = marks.as_bitmap(mask, skin.bitmap) if skin.bitmap else mask
    layers = [(marks.place(mask, size, skin.height, skin.stretch, skin.shift), ink)]
    if skin.shadow:
        under = marks.place(mask, size, skin.height, skin.stretch, np.add(skin.shift, skin.shadow))
        layers.insert(0, (under * 0.6, grey(0)))
    return layers


def _mark(skin: Skin, code: int, size: int) -> np.ndarray:
    """A cell's mark, as colours already multiplied by their opacity, and that opacity."""
    mark, layers = np.zeros((size, size, 4), np.float32), _layers(skin, code, size)
    for mask, ink in layers * skin.halo:
        blend(mark, cv2.dilate(mask, np.ones((3, 3))), np.append(against(ink), 1))
    for mask, ink in layers:
        blend(mark, mask, np.append(ink, 1))
    return mark


def _enlarged(values: np.ndarray, size: int) -> np.ndarray:
    return np.float32(values).repeat(size, axis=0).repeat(size, axis=1)


def _join(skin: Skin, cells: np.ndarray, image: np.ndarray, size: int) -> None:
    """Draw what belongs to the covered part as a whole: its round corners and its rim."""
    closed = np.isin(cells, CLOSED)
    if skin.fused:
        slab = _enlarged(closed if skin.flagged is None else closed & (cells != FLAG), size)
        soft = cv2.GaussianBlur(slab, (0, 0), size * skin.radius / 2, borderType=0)
        lost = np.clip((0.66 - soft) * 12, 0, 1) * slab
        edge = lost > 0
        image[edge] += lost[edge][:, None] * (skin.opened - image[edge])
    if skin.rim:
        slab, reach = _enlarged(closed, size), 2 * max(round(size * skin.rim), 1) + 1
        image[cv2.dilate(slab, np.ones((reach, reach))) > slab] = skin.line


def paint(skin: Skin, cells: np.ndarray, size: int) -> np.ndarray:
    """The board as RGB bytes, `size` pixels a cell."""
    codes, index = np.unique(cells, return_inverse=True)
    index, (height, width) = index.reshape(cells.shape), cells.shape
    rng = np.random.default_rng(index.sum())

    def assemble(tiles: np.ndarray) -> np.ndarray:
        return tiles.swapaxes(1, 2).reshape(height * size, width * size, 3)

    rows, cols = np.indices(cells.shape)
    shade = skin.sweep * (rows / height + cols / width) / 2 + rng.normal(
        0, skin.speckle, rows.shape
    )
    light = (1 - skin.checker * ((rows + cols) % 2)) * (1 - shade * np.isin(cells, CLOSED))
    grounds = np.float32([_ground(skin, code, size) for code in codes])
    image = assemble(grounds[index] * np.float32(light)[..., None, None, None])
    _join(skin, cells, image, size)
    if skin.mottle:
        image += np.float32(skin.mottle) * paints.clouds(rng, image.shape, size * rng.uniform(1, 6))
    inked = np.float32([_mark(skin, code, size) for code in codes])
    image *= assemble((1 - inked[..., [3, 3, 3]])[index])
    image += assemble(inked[..., :3].copy()[index])
    return paints.as_bytes(image)
