import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper import (
    AmbiguousNotationError,
    Game,
    InvalidBoardError,
    Position,
    SapperError,
    UnreadableError,
)
from sapper.position.text import MAX_TEXT, transcribe

ROWS = ["001F..", "0012..", "1101..", "F112..", "......"]
KEYCAPS = {str(number): f"{number}\ufe0f\u20e3" for number in range(9)}

# Each notation's covered cell, zero, flag and separator.
DIALECTS = {
    "native": (".", "0", "F", ""),
    "mine": ("H", "0", "F", ""),
    "minesweepr": ("x", ".", "*", ""),
    "minesolver": ("#", ".", "*", " "),
    "tatham": ("?", "-", "*", ""),
    "reddit": (".", " ", "F", ""),
    "metasweeper": ("U", "0", "F", ""),
    "emoji": ("⬜", KEYCAPS["0"], "🚩", ""),
}


def written(rows, notation, separator=None):
    covered, zero, flag, usual = DIALECTS[notation]
    symbols = (KEYCAPS if notation == "emoji" else {}) | {".": covered, "0": zero, "F": flag}
    separator = usual if separator is None else separator
    return "\n".join(separator.join(symbols.get(cell, cell) for cell in row) for row in rows)


def each_line(change):
    return lambda text: "\n".join(map(change, text.split("\n")))


DRESSINGS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "title": lambda text: "Is there a safe cell here?\n" + text,
    "one-word title": lambda text: "Expert:\n\n" + text,
    "remark": lambda text: text + "\nThanks in advance",
    "fence": lambda text: f"1. Stuck\n```text\n{text}\n```\n42",
    "trailing spaces": each_line(lambda line: line + "  "),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n") + "\n \n",
    "code indent": each_line(lambda line: "    " + line),
    "upper case": str.upper,
    "lower case": str.lower,
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "size line": lambda text: "6x5x7\n" + text,
}


@pytest.mark.parametrize("dressing", DRESSINGS)
@pytest.mark.parametrize("notation", DIALECTS)
def test_each_notation_however_it_was_saved(notation, dressing):
    read = transcribe(DRESSINGS[dressing](written(ROWS, notation)))
    assert (Position(read.cells).rows, read.notation) == (ROWS, notation)


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " ", "  ", " | "])
@pytest.mark.parametrize("notation", [name for name in DIALECTS if name != "reddit"])
def test_each_notation_with_each_separator(notation, separator):
    assert Position.parse(written(ROWS, notation, separator)).rows == ROWS


@pytest.mark.parametrize("notation", DIALECTS)
@pytest.mark.parametrize("seed", range(12))
def test_positions_from_play_come_back_from_each_notation(notation, seed):
    game = Game(12, 9, 18, seed=seed)
    game.open((seed % 9, seed % 12))
    game.toggle_flag(tuple(np.argwhere(game.layout)[0]))
    text = "12x9x18\n" + written(game.position.rows, notation)
    assert Position.parse(text) == game.position


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('"1",".","F"\n"1",".","."', ["1.F", "1.."]),
        ('"1.F"\n"1.."', ["1.F", "1.."]),
        ("sep=;\n1;.;;\n;;;\n1;.;;", ["1.", "1."]),
        ("\t1\t.\n\t1\t.", ["1.", "1."]),
        ("1.F,\n1..,", ["1.F", "1.."]),
        ("| 1 | . |\n|---|---|\n| 1 | . |", ["1.", "1."]),
        ("1,,\n1,,", ["1..", "1.."]),
        ("1\u2026\n1...", ["1...", "1..."]),
        ("[[10, 1], [11, 1], [12, 1]]", [".1", "X1", "-1"]),
        ("array([[10,  1],\n       [10,  1]], dtype=int8)", [".1", ".1"]),
        ("10.0,1.0\n1.000e+01,1E+00", [".1", ".1"]),
        ("10 1\n10 1", [".1", ".1"]),
        ("[[-1 1]\n [ 1 1]]", ["X1", "11"]),
        ("[[-1, 1], [-1, 1]]", [".1", ".1"]),
        ("# *1\n1 1", [".F", "11"]),
        ("U1X\nU1#", [".1X", ".1F"]),
        ("?1!\n?1?", [".1F", ".1."]),
        ("🟦1\u20e3\n💣1\u20e3", [".1", "X1"]),
        ("1.?\n1.?", ["1.-", "1.-"]),
        ("111\n\n111\n1.1", ["111", "111", "1.1"]),
        (".1\n11\n\n 111\n 1.1", [".100", "1100", "0000", "0111", "01.1"]),
        ("    \n  11\n112.\n....", ["0000", "0011", "112.", "...."]),
        ("XXX\n121", ["...", "121"]),
        ("3x2x1\n.1x\n.1x", ["01.", "01."]),
        ("3x1x1\nx1.", ["X1."]),
        ("1X2X1\n.....", ["1X2X1", "....."]),
        ("1.\n1.\n1.", ["1.", "1.", "1."]),
    ],
)
def test_other_shapes(text, rows):
    assert Position.parse(text).rows == rows


def test_the_size_line_gives_the_total_unless_the_caller_does():
    assert Position.parse("2x1x1\n..").mine_count == 1
    assert Position.parse("2X1/1\n..").mine_count == 1
    assert Position.parse("2x1x1\n..", mines=0).mine_count == 0
    assert Position.parse("..").mine_count is None


def test_a_mine_file_of_minesweeper_explorer_hides_its_mines():
    read = transcribe("3x2x2\nhmM\n122\nGame created by Minesweeper Explorer vsn 0.1")
    assert (Position(read.cells).rows, read.mines) == (["..F", "122"], 2)


def test_a_mine_file_says_what_it_took_as_covered_or_passed_over():
    read = transcribe("4x2x3\nH?IO\n1%\nHHHH")
    assert Position(read.cells).rows == ["..XF", "1..."]
    assert "line 4" in read.notes[0]
    assert read.notes[1].endswith("read as covered: 3.")


def test_a_game_in_capitals_is_never_taken_for_known_mines():
    grid = ".2xx\n.2xx"
    for text in grid, grid.upper():
        with pytest.raises(AmbiguousNotationError):
            Position.parse(text)
    native = Position.parse(grid, notation="native")
    assert Position.parse(str(native)) == native


def test_known_mines_are_read_as_native_where_the_other_reading_is_a_finished_game():
    read = transcribe("X1.")
    assert Position(read.cells).rows == ["X1."]
    assert "--notation minesweepr" in read.notes[0]
    assert transcribe("X1\n..").notes == ()


def test_a_skipped_line_is_named():
    assert transcribe("Some title\n1.\n1.").notes == (
        "Skipped line 1, 'Some title': not part of the grid.",
    )


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (
            " ,1,.\n1,2,.\n.,.,.",
            {"reddit": ["01.", "12.", "..."], "diagram": [".1.", "12.", "..."]},
        ),
        ("x1.", {"native": ["X1."], "minesweepr": [".10"]}),
        (" 1.\n 1.", {"native": ["1.", "1."], "reddit": ["01.", "01."]}),
    ],
)
def test_two_readings_that_both_hold_are_named(text, readings):
    with pytest.raises(AmbiguousNotationError) as raised:
        Position.parse(text)
    assert pickle.loads(pickle.dumps(raised.value)).notations == tuple(readings)
    for notation, rows in readings.items():
        assert f"--notation {notation}" in str(raised.value)
        assert Position.parse(text, notation=notation).rows == rows


@pytest.mark.parametrize("text", ["X1X\n...", "XX\n1.", "X3.", "4.\n.."])
def test_an_impossible_native_grid_is_not_explained_away(text):
    assert Position.parse(text).rows == text.split()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no grid"),
        ("Just some words", "no grid"),
        ("1..\n..\n...", "Line 2 has 2 cells, but other rows have 3"),
        ("1 . .\n1 .\n. . .", "Line 2 has 2 cells"),
        ("1,.,.\n1,.\n.,.,.", "Line 2 has 2 cells"),
        ("\u2000|\u2000", "no grid"),
        ("1.q\n...", "Line 1, cell 3: 'q'"),
        ("..oops..\n........", "Line 1, cell 3: 'o'"),
        ("about 0,0,1,.\n0,0,1,.", "Line 1, cell 1: 'about'"),
        ("1.\n9.", "Line 2, cell 1: '9'"),
        ("# *2\n2 2", r"'\*2' has no meaning in minesolver"),
        ("HH#\nHH1", "'#' has no meaning in mine"),
        ("3x2x1\n...", "says 2 rows, but the grid has 1"),
        ("3x2x1\nHHH", "says 2 rows, but the grid has 1"),
        ("3x2x1\n....\n....", "Line 2 has 4 cells, but the size line says 3"),
        ("1.\nand then this\n1.", "Line 2, 'and then this'"),
        ("```\n1.\n```\n```\n2.\n```", "several code blocks"),
        ("1\0.\0", "UTF-8"),
        ("1.\x1b\n...", r"'\\x1b'"),
    ],
)
def test_bad_text_is_told_its_fault(text, message):
    with pytest.raises(UnreadableError, match=message):
        Position.parse(text)


def test_a_notation_that_is_asked_for_is_the_only_one_tried():
    with pytest.raises(UnreadableError, match="'H' has no meaning in native"):
        Position.parse("H1", notation="native")
    with pytest.raises(SapperError, match="choose from native, mine"):
        Position.parse("H1", notation="klingon")


@pytest.mark.parametrize(
    "text", ["." * 256, ".\n" * 256, "256x1x1\n.", ".\n" * 10**5, "." * 10**6], ids=range(5)
)
def test_a_grid_past_the_limit_is_refused(text):
    with pytest.raises(InvalidBoardError, match="255"):
        Position.parse(text)


def test_the_largest_grid_fits_the_text_limit_in_the_widest_notation():
    text = written(["1" * 254 + "."] * 255, "emoji", " | ")
    assert Position.parse(text).cells.shape == (255, 255)
    with pytest.raises(UnreadableError, match="too long"):
        Position.parse(" " * (MAX_TEXT + 1))


@given(st.text("0129.xXFH#?*- \t,;|\n\"'[]`ab", max_size=30))
def test_any_text_gives_a_position_or_a_message(text):
    try:
        position = Position.parse(text)
    except SapperError as error:
        assert str(error).endswith(".")
    else:
        assert Position.parse(str(position)) == position
