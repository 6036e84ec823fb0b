import io
import subprocess
import sys

import pytest

import sapper
from sapper import Position, SapperError, UnreadableError
from sapper.formats import MAX_FILE, encode, read_argument

GAME_ID = "9x9:4,4,m00b7d48a3e0231c419200"


def test_a_path_bytes_and_text_read_alike(tmp_path):
    text = "3x2x2\r\nHHF\r\n122\r\n"
    path = tmp_path / "stuck.mine"
    path.write_bytes(text.encode("utf-8-sig"))
    for reading in map(sapper.read, (path, path.read_bytes(), text)):
        assert reading.position == Position.parse("..F\n122", mines=2)
        assert reading.summary.startswith("Read as mine notation")
        assert (reading.board, reading.uncertain) == (None, frozenset())


def test_a_title_in_another_encoding_does_no_harm():
    assert sapper.read("Démineur coincé\n1.\n1.".encode("cp1252")).position.rows == ["1.", "1."]


@pytest.mark.parametrize(
    "text", ["10 10\n10 11", "11\n1F\n11", "FF10\n2210", "Saved 12:30\n1.", "1#\n11", "1#1"]
)
def test_a_grid_is_not_taken_for_a_board(text):
    assert sapper.read(text).position == Position.parse(text)


def test_a_string_never_opens_a_file(tmp_path):
    path = tmp_path / "grid.txt"
    path.write_text("1.")
    with pytest.raises(UnreadableError, match=r"pathlib\.Path"):
        sapper.read(str(path))


def test_an_argument_is_a_file_standard_input_or_the_thing_itself(tmp_path, monkeypatch):
    (tmp_path / "a=b").write_text("1.")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b".1")))
    assert read_argument(str(tmp_path / "a=b")).position.rows == ["1."]
    assert read_argument("-", mines=1).position == Position.parse(".1", 1)
    assert read_argument(GAME_ID).board.mine_count == 35
    assert read_argument("?b=9999&m=" + "0" * 1961).position.width == 99
    for missing in ("missing.txt", "12:30.png", str(tmp_path)):
        with pytest.raises(UnreadableError, match="Cannot read"):
            read_argument(missing)


def test_the_counter_or_the_total():
    assert sapper.read("F2X\n...", mines_left=1).position.mine_count == 3
    assert sapper.read("FF\n1.", mines_left=-1).position.mine_count == 1
    assert "takes the place of the 1" in sapper.read("2x1x1\n..", mines=2).notes[0]
    with pytest.raises(SapperError, match="not both"):
        sapper.read("..", mines=1, mines_left=1)
    with pytest.raises(SapperError, match="has 35 mines, not 9"):
        sapper.read(GAME_ID, mines=9)


def test_an_analyser_link_keeps_its_total_and_sides():
    link = "http://127.0.0.1:8000/#/analyse?rows=1X1_.F-&mines=3&cut=top%2Cleft"
    assert sapper.read(link).position == Position.parse("1X1\n.F-", 3).replace(cut=["top", "left"])
    assert sapper.read(link, cut=[]).position.cut == frozenset()


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        ("1.\n1.".encode("utf-16"), "", "save it again as UTF-8"),
        (b"*rmv\0\1", "", "sapper review"),
        (b"4\0\0", "game.avf", "sapper review"),
        (b"", "", "no grid"),
    ],
)
def test_other_files_are_named_for_what_they_are(data, name, message):
    with pytest.raises(UnreadableError, match=message):
        sapper.read(data, name=name)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge.png").open("wb") as file:
        file.truncate(MAX_FILE + 1)
    with pytest.raises(UnreadableError, match="limit is 32 MB"):
        sapper.read(tmp_path / "huge.png")


def test_text_loads_no_picture_library():
    code = "import sapper, sys; sapper.read('1.'); print({'cv2', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("suffix", [".mine", ".txt", ".mbf", ".ABF"])
def test_what_is_written_reads_back(suffix, tmp_path):
    reading, path = sapper.read(GAME_ID), tmp_path / f"saved{suffix}"
    sapper.write(reading, path)
    if "bf" in suffix.lower():
        assert sapper.read(path).board.mines == reading.board.mines
    else:
        assert sapper.read(path).position == reading.position


def test_a_mine_file_holds_only_what_its_own_program_reads():
    assert encode(Position.parse("F2X\n...", 2), ".mine") == b"3x2x2\nF2F\nHHH\n"


@pytest.mark.parametrize(
    ("position", "name", "message"),
    [
        (Position.parse("1."), "a.mine", "mine total"),
        (Position.parse("-.", 1), "a.mine", "no number"),
        (Position.parse("1.", 1).replace(cut=["top"]), "a.mine", "cut side"),
        (Position.parse("1.", 1), "a.mbf", "lists every mine"),
        (Position.parse("1.", 1), "a.doc", "end the name in"),
        (Position.parse("1.", 1), "missing/a.txt", "Cannot write"),
    ],
)
def test_what_a_format_cannot_hold_is_refused_before_the_file_is_touched(
    position, name, message, tmp_path
):
    with pytest.raises(SapperError, match=message):
        sapper.write(position, tmp_path / name)
    assert not list(tmp_path.iterdir())
