"""Reading screenshots whose cells are known."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

import sapper
from sapper.formats.picture import read_picture
from sapper.position import COVERED, FLAG, MINE, Side
from tests.formats.picture.screens import GAME, SIZE, encoded, skin, window
from training.pictures import boards, scenes, skins

FAMILIES = skins.FAMILIES


def assert_sound(reading, truth=GAME):
    """Every wrong cell is listed, and whatever is called safe is safe in the true position."""
    wrong = {tuple(cell) for cell in np.argwhere(reading.likeliest.cells != truth.cells).tolist()}
    assert wrong <= set(reading.uncertain)
    assert all(reading.position.cells[cell] == COVERED for cell in reading.uncertain)
    safe = {cell for cell in sapper.analyse(reading.position).safe if truth.covered[cell]}
    assert safe <= sapper.analyse(truth).safe


@pytest.mark.parametrize("family", FAMILIES)
def test_a_window_is_read_with_its_walls(family):
    image, left, top = window(GAME.cells, family)
    reading = read_picture(encoded(image))
    assert reading.likeliest.rows == GAME.rows
    assert reading.uncertain == ()
    assert not reading.position.cut
    box = (left, top, left + GAME.width * SIZE, top + GAME.height * SIZE)
    assert reading.box == pytest.approx(box, abs=0.15 * SIZE)


@pytest.mark.parametrize("pitch", [12, 13.7, 19.3, 47.5, 100])
def test_any_cell_size_whole_or_fractional(pitch):
    image = window(GAME.cells)[0]
    image = image.resize([round(side * pitch / SIZE) for side in image.size])
    assert read_picture(encoded(image, "JPEG", quality=80)).likeliest == GAME


def test_cells_need_not_be_square():
    image = window(GAME.cells)[0]
    image = image.resize((image.width, round(image.height * 1.15)))
    assert read_picture(encoded(image)).likeliest == GAME


@pytest.mark.parametrize("family", FAMILIES)
def test_a_crop_drops_part_cells_and_cuts_those_sides(family):
    image, left, top = window(GAME.cells, family)
    crop = image.crop((left + 2.6 * SIZE, top + 1.5 * SIZE, image.width, image.height))
    reading = read_picture(encoded(crop))
    assert reading.position == sapper.Position(GAME.cells[2:, 3:], cut=["top", "left"])


def test_a_crop_along_the_grid_shows_no_wall():
    image, left, top = window(GAME.cells)
    crop = image.crop((left, top, left + GAME.width * SIZE, top + GAME.height * SIZE))
    assert read_picture(encoded(crop)).position == GAME.replace(cut=list(Side))


@pytest.mark.parametrize("hidden", [1.4, 1.7, 2])
def test_a_toolbar_over_the_board_is_no_wall(hidden):
    image, _, top = window(GAME.cells, "tiles")
    ImageDraw.Draw(image).rectangle((0, 0, image.width, top + hidden * SIZE - 1), "#803090")
    reading = read_picture(encoded(image))
    assert reading.likeliest == sapper.Position(GAME.cells[2:], cut=["top"])


def test_a_small_window_is_found_on_a_busy_screen():
    scene = scenes.random_scene(np.random.default_rng(2), skin(), "desktop")
    assert read_picture(scene.data).likeliest == scene.position


def test_an_untouched_board_is_all_covered():
    cells = np.full((9, 9), COVERED)
    assert read_picture(encoded(window(cells)[0])).position == sapper.Position(cells)


def test_the_mines_of_a_lost_game_are_covered_cells():
    cells = GAME.cells.copy()
    cells[[0, 1, 2, 3, 9], [0, 8, 4, 3, 0]] = MINE
    reading = read_picture(encoded(window(cells)[0]))
    assert reading.likeliest == GAME
    assert "mines" in reading.notes[0]


def test_question_marks_are_covered_cells():
    cells = GAME.cells.copy()
    cells[0, 0] = cells[2, 4] = skins.QUERY
    assert read_picture(encoded(window(cells)[0])).position == GAME


def test_an_unknown_icon_wherever_mines_are_is_the_flag():
    cells = np.where(GAME.cells == FLAG, skins.SIGN, GAME.cells)
    assert read_picture(encoded(window(cells, "tiles")[0])).likeliest == GAME


def test_tiles_painted_wherever_mines_are_are_flags():
    look = replace(skin("tiles"), flag=[], flagged=np.float32((230, 60, 60)))
    assert read_picture(
        encoded(Image.fromarray(boards.paint(look, GAME.cells, SIZE)))
    ).likeliest == (GAME.replace(cut=list(Side)))


def test_tiles_painted_where_mines_cannot_be_are_no_flags():
    bare = GAME.replace(cells=np.where(GAME.cells == FLAG, COVERED, GAME.cells))
    hinted = sapper.analyse(bare).safe_mask & bare.covered
    assert hinted.sum() >= 3
    look = replace(skin("tiles"), flag=[], flagged=np.float32((230, 60, 60)))
    image = Image.fromarray(boards.paint(look, np.where(hinted, FLAG, bare.cells), SIZE))
    assert read_picture(encoded(image)).likeliest.rows == bare.rows


def test_art_on_every_covered_tile_is_no_mark():
    cells = np.pad(GAME.cells[5:], ((0, 4), (0, 0)), constant_values=COVERED)
    cells = np.where(cells == COVERED, skins.SIGN, cells)
    reading = read_picture(encoded(window(cells, "tiles")[0]))
    assert np.array_equal(reading.likeliest.cells == COVERED, cells == skins.SIGN)


def test_cells_under_a_button_are_uncertain():
    image, left, top = window(GAME.cells)
    x, y = left + 5.5 * SIZE, top + 4 * SIZE
    pen = ImageDraw.Draw(image)
    pen.ellipse((x - SIZE, y - SIZE, x + SIZE, y + SIZE), "#e040a0")
    pen.text((x, y), "Hint", "white", font_size=24, anchor="mm")
    reading = read_picture(encoded(image))
    assert {(3, 5), (4, 5)} <= set(reading.uncertain)
    assert_sound(reading)


def test_a_blotted_number_is_not_taken_for_a_covered_cell():
    image, left, top = window(GAME.cells)
    row, col = np.argwhere(GAME.cells == 2)[-1].tolist()
    x, y = left + col * SIZE, top + row * SIZE
    ImageDraw.Draw(image).rectangle((x + 5, y + 5, x + SIZE - 5, y + SIZE - 5), "#e040a0")
    reading = read_picture(encoded(image))
    assert (row, col) in reading.uncertain
    assert_sound(reading)


def test_a_number_that_breaks_the_rules_is_not_relied_on():
    cells = GAME.cells.copy()
    cells[2, 6] = 5
    reading = read_picture(encoded(window(cells)[0]))
    assert (2, 6) in reading.uncertain
    assert reading.likeliest == GAME
    assert_sound(reading)


def test_the_rules_correct_a_digit_that_is_misnamed_everywhere():
    cells = np.where(GAME.cells == 3, 8, GAME.cells)
    reading = read_picture(encoded(window(cells)[0]))
    assert reading.likeliest == GAME
    assert_sound(reading)


def test_a_number_too_faint_to_see_is_no_zero():
    cells = GAME.cells.copy()
    cells[0, 1] = 0
    reading = read_picture(encoded(window(cells)[0]))
    assert (0, 1) in reading.uncertain
    assert_sound(reading)


def test_webp_transparency_palettes_and_exif_turns_change_nothing():
    image = window(GAME.cells)[0]
    exif = Image.Exif()
    exif[0x0112] = 6  # a viewer turns it a quarter clockwise
    files = [
        encoded(image.convert("RGBA")),
        encoded(image.quantize(64)),
        encoded(image, "WEBP", quality=70),
        encoded(image.convert("CMYK"), "JPEG", quality=90),
        encoded(image.rotate(90, expand=True), "JPEG", quality=90, exif=exif),
    ]
    assert [read_picture(data).position for data in files] == [GAME] * len(files)


# Model-labelled. Where a counter shows, it confirms the flags: Expert has 99 mines.
@pytest.mark.parametrize(
    ("name", "flags", "first_row", "cut"),
    [
        ("classic_jsm_5050.jpg", 99 - 11, "0000002F421000001FF11110012210", 0),
        ("classic_jsm_endgame.jpg", 99 - 4, "01F10001F2F211001111F1001F2121", 0),
        ("classic_jsm_pseudo5050.jpg", 99 - 9, "02F2002F31000001..........3...", 0),
        ("classic_jsm_analysis.jpg", 11, "...F3F23F2" + "0" * 20, 0),
        ("classic_untouched_expert.png", 0, "." * 30, 0),
        ("other_google_hard.png", 59, "001F10001F2F............", 4),
    ],
)
def test_real_screenshots(reference_data, name, flags, first_row, cut):
    reading = read_picture((reference_data / "screenshots" / name).read_bytes())
    assert reading.likeliest.rows[0] == first_row
    assert len(reading.likeliest.flags) == flags
    assert len(reading.position.cut) == cut
    assert len(reading.uncertain) <= 1  # another solver's marker


@pytest.mark.parametrize(
    ("name", "rows", "cols"),
    [
        ("classic_jsm_pseudo5050.jpg", slice(0, 3), slice(24, 27)),  # cuts cells unlike its own
        ("classic_jsm_pseudo5050.jpg", slice(0, 5), slice(16, 22)),  # its digits could be mines
        ("other_google_hard.png", slice(14, 20), slice(0, 6)),  # an odd column, under no toolbar
        ("other_google_hard.png", slice(3, 11), slice(13, 20)),  # no number needs a covered cell
    ],
)
def test_a_small_crop_of_a_real_screenshot_reads_as_that_part(reference_data, name, rows, cols):
    path = reference_data / "screenshots" / name
    whole = read_picture(path.read_bytes())
    left, top, right, _ = whole.box
    pitch = (right - left) / whole.position.width
    xs, ys = (
        np.array([span.start - 0.3, span.stop + 0.25]) * pitch + origin
        for span, origin in ((cols, left), (rows, top))
    )
    with Image.open(path) as image:
        crop = image.crop((max(xs[0], 0), max(ys[0], 0), xs[1], min(ys[1], image.height)))
    part = read_picture(encoded(crop)).likeliest
    assert np.array_equal(part.cells, whole.likeliest.cells[rows, cols])
    assert {Side.RIGHT, Side.BOTTOM} <= part.cut


def test_a_real_tooltip_makes_its_cells_uncertain(reference_data):
    data = (reference_data / "screenshots" / "classic_jsm_probabilities.jpg").read_bytes()
    uncertain = read_picture(data).uncertain
    assert {(9, 21), (10, 22), (11, 25)} <= set(uncertain)
    assert all(row >= 8 and col >= 19 for row, col in uncertain)
