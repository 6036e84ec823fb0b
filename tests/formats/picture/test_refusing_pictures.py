"""Pictures with no board, damaged files and the limits."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw

from sapper import UnreadableError
from sapper.formats.picture import read_picture
from tests.formats.picture.screens import GAME, encoded, window


def table(texts, size=44):
    image = Image.new("RGB", ((len(texts[0]) + 2) * size, (len(texts) + 2) * size), "white")
    pen = ImageDraw.Draw(image)
    for (row, col), text in np.ndenumerate(texts):
        x, y = (col + 1) * size, (row + 1) * size
        pen.rectangle((x, y, x + size, y + size), outline="black")
        pen.text((x + size / 2, y + size / 2), text, "black", font_size=26, anchor="mm")
    return image


def prose():
    image = Image.new("RGB", (700, 500), "white")
    words = np.random.default_rng(1).choice(
        ["In", "1992", "there", "were", "3", "levels"], (20, 14)
    )
    ImageDraw.Draw(image).text((10, 10), "\n".join(map(" ".join, words)), "black", font_size=20)
    return image


RANDOM = np.random.default_rng(1)
NO_BOARDS = {
    "blank": Image.new("RGB", (300, 200), "grey"),
    "dot": Image.new("RGB", (1, 1)),
    "strip": Image.fromarray(RANDOM.integers(0, 256, (24, 3000, 3), np.uint8)),
    "noise": Image.fromarray(RANDOM.integers(0, 256, (300, 400, 3), np.uint8)),
    "clouds": Image.fromarray(RANDOM.integers(0, 256, (9, 12, 3), np.uint8)).resize((800, 600)),
    "prose": prose(),
    "squared paper": table([[""] * 12] * 12),
    "calendar": table(np.arange(1, 36).astype(str).reshape(5, 7)),
    "sudoku": table(RANDOM.choice([*"123456789", *[""] * 12], (9, 9))),
    "word search": table(RANDOM.choice([*"ABCDEFGHKLMNPRSTW"], (10, 10))),
}


@pytest.mark.parametrize("name", NO_BOARDS)
def test_a_picture_with_no_board_is_refused(name):
    with pytest.raises(UnreadableError, match="Minesweeper"):
        read_picture(encoded(NO_BOARDS[name]))


def test_any_scrap_of_a_screenshot_is_read_or_refused():
    rng, image = np.random.default_rng(1), window(GAME.cells, "merged")[0]
    refused = 0
    for _ in range(30):
        corner, size = rng.integers(0, 200, 2), rng.choice([24, 30, 50, 90, 300], 2)
        try:
            read_picture(encoded(image.crop(np.ravel([corner, corner + size]).tolist())))
        except UnreadableError:
            refused += 1
    assert 0 < refused < 30


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_cut_file_is_refused(kind):
    data = encoded(window(GAME.cells)[0], kind)
    for length in (0, 3, 20, 200, len(data) // 2):
        with pytest.raises(UnreadableError, match="damaged or cut short"):
            read_picture(data[:length])


@pytest.mark.parametrize("side", [8000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = encoded(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(UnreadableError, match="50 million pixels"):
        read_picture(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_too_many_bytes_are_refused():
    with pytest.raises(UnreadableError, match="32 MB"):
        read_picture(bytes(32 * 2**20 + 1))


def test_too_many_cells_are_refused():
    image = window(np.tile(GAME.cells[:6], 22), size=16)[0]
    with pytest.raises(UnreadableError, match="264x6 cells, and the limit is 255x255"):
        read_picture(encoded(image))
