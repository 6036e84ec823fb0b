import json
import shutil
import subprocess
from urllib.parse import quote

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import sapper
from sapper.formats import encode
from sapper.generator import Board

GAME_ID = "9x9:4,4,m00b7d48a3e0231c419200"
MBF = bytes([4, 3, 0, 2, 3, 0, 1, 2])
SGT_MINES = shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")

layouts = arrays(np.bool_, array_shapes(min_dims=2, max_dims=2, max_side=12)).filter(
    lambda layout: not layout.all()
)


def digits(layout, width):
    """The layout as digits of `width` bits each, worked out apart from the readers."""
    bits = "".join(str(int(mine)) for mine in layout.flat)
    groups = [bits[at : at + width].ljust(width, "0") for at in range(0, len(bits), width)]
    return "".join(np.base_repr(int(group, 2), 32).lower() for group in groups)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (MBF, ""),
        (MBF + b"\x01 more", "board.ABF"),
        (MBF.hex(), ""),
        (MBF.hex(" ").upper().encode(), "board.mbf"),
        ("My board\n```\n04 03 00 02\n03 00\n01 02\n```", ""),
        (", ".join(f"0x{byte:02x}" for byte in MBF), ""),
    ],
)
def test_mbf_as_bytes_and_as_hex(source, name):
    reading = sapper.read(source, name=name)
    assert (reading.format, reading.board.mines) == ("mbf", [(0, 3), (2, 1)])
    assert reading.position == sapper.Position.parse("....\n....\n....", mines=2)


@given(layouts)
def test_boards_come_back_from_mbf_links_and_plain_ids(layout):
    height, width = layout.shape
    for source in (
        encode(Board(layout), ".mbf"),
        f"https://example.org/?b={width:02}{height:02}&m={digits(layout, 5)}",
        f"{width}x{height}:u{digits(layout, 4)}",
        Board(layout).code,
    ):
        assert np.array_equal(sapper.read(source).board.layout, layout)


def test_reference_boards_match_their_replays(reference_data):
    lines = (reference_data / "replays" / "expected.jsonl").read_text().splitlines()
    expected = {game["file"]: game for game in map(json.loads, lines)}
    paths = sorted((reference_data / "boards").glob("*.mbf"))
    assert paths
    for path in paths:
        board, game = sapper.read(path).board, expected[path.stem + ".avf"]
        assert (board.width, board.height) == (game["width"], game["height"])
        assert board.mines == sorted(map(tuple, game["mine_cells_row_col"]))


@pytest.mark.parametrize(("level", "size"), [(1, (9, 9)), (2, (16, 16)), (3, (16, 30))])
def test_a_link_may_name_a_level(level, size):
    layout = np.eye(*size, dtype=bool)
    for text in ("?b={}&m={}", "See (https://example.org/#/zini?x=1&amp;m={1}&amp;b={0})."):
        board = sapper.read(text.format(level, digits(layout, 5))).board
        assert np.array_equal(board.layout, layout)


@pytest.mark.parametrize(
    "text",
    [
        GAME_ID,
        GAME_ID.upper(),
        GAME_ID.replace("9x9", "9n35a"),
        f"https://example.org/js/mines.html#{quote(GAME_ID)}",
        f"Stuck at 12:30\n`{GAME_ID}`\r\n",
    ],
)
def test_a_masked_game_id(text):
    reading = sapper.read(text)
    assert (reading.format, reading.board.start) == ("tatham-id", (4, 4))
    assert reading.position.mine_count == 35
    assert reading.position.rows[2:6] == ["...423...", "...203...", "...103...", "...224..."]


@pytest.mark.skipif(not SGT_MINES, reason="Simon Tatham's sgt-mines is not installed")
@pytest.mark.parametrize("size", ["9x9/10", "7x5/6", "11x6/12", "13x7/20", "30x16/99", "40x30/99"])
def test_ids_that_mines_itself_makes(size):
    """A wrong unmasking gives random bits: half of them mines, and no zero to start on."""
    command = [SGT_MINES, "--generate", "5", size.replace("/", "n") + "#1"]
    ids = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert len(ids) == 5
    for reading in map(sapper.read, ids):
        assert str(reading.board.size) == size
        assert reading.position.cells[reading.board.start] == 0


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (MBF[:2], "ends before its mine count"),
        (MBF[:-1], "should list 2 mines, but ends after 1"),
        (MBF[:-2] + bytes([4, 0]), "mine at R1C5, off its 4x3 board"),
        (MBF[:-2] + bytes([3, 0]), "R1C4 twice"),
        (bytes([0, 3, 0, 0]), "0x3 is out of range"),
        ("1E 10 00 63 01 02", "should list 99 mines"),
        ("?b=1&m=000", "needs 17 characters"),
        ("?b=1&m=" + "z" * 17, "a to v"),
        ("?b=7&m=0", "b= should be"),
        ("?b=999&m=0", "where the width ends"),
        ("?b=300300&m=0", "1 to 255"),
        (GAME_ID[:-1], "21 hex digits, but there are 20"),
        ("2x2:0,0,u8", "not on a safe cell"),
        ("2x2:5,0,u8", "not on a safe cell"),
        ("999x999:0,0,m0", "1 to 255"),
        ("9x9n10#123456789", "Make the first click"),
        ("https://example.org/mines.html#9x9n10%23123456789", "Make the first click"),
        ("9x9:r10,u,0123abc", "Make the first click"),
    ],
)
def test_a_bad_board_is_told_its_fault(source, message):
    with pytest.raises(sapper.SapperError, match=message):
        sapper.read(source, name="board.mbf")


@given(st.binary(max_size=12))
def test_any_bytes_give_a_board_or_a_message(data):
    try:
        assert sapper.read(b"\x03\x03\x00" + data, name="a.mbf").board.mine_count == data[0]
    except sapper.SapperError as error:
        assert str(error).endswith(".")
