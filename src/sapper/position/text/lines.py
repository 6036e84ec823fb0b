"""Find the lines of a grid in text as it was saved, typed or pasted."""

import re
import string
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from sapper.engine.codes import MAX_SIDE
from sapper.errors import InvalidBoardError, UnreadableError
from sapper.position.board import check_sides

MAX_TEXT = 2_000_000  # characters: room for 255x255 in the most wasteful notation
_MAX_LINES = 16 * MAX_SIDE

# What editors put in place of a typed character, and marks that take no room. A keycap emoji
# is a digit and two such marks.
_PLAIN = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}  # full-width forms
    | {"\u2026": "...", "\u2033": "''"}
    | dict.fromkeys([*"\x1f\u00a0\u1680\u202f\u205f\u3000", *map(chr, range(0x2000, 0x200B))], " ")
    | dict.fromkeys("\u2018\u2019\u2032", "'")
    | dict.fromkeys("\u2010\u2013\u2212", "-")
    | dict.fromkeys("\ufeff\u200b\u200d\u2060\ufe0e\ufe0f\u20e3\x1a", "")
)
_FENCE = re.compile(r"\s*(```|~~~)")
_HEADER = re.compile(r"(\d{1,9}) ?[x\u00d7] ?(\d{1,9})(?: ?[x\u00d7/] ?(\d{1,9}))?", re.I)
_TABLE_RULE = re.compile(r"\|?( ?:?-{2,}:? ?\|)+( ?:?-{2,}:?)?")
_NUMBER_LIST = re.compile(r"\[([-\d,\s]+)\]")
_WORD = re.compile(r"[^\W\d_]{2,}")
_LONE_CELL = re.compile(r"(?<![^\s,;|])[0-8.#*?FHUXx](?![^\s,;|])")
_CELL_LETTERS = frozenset("fhimoux")
_STRAY_LETTER = re.compile(r"[^0-8.FHUXx\s,;#*?-]")  # a quick way to pass most rows
_PADDING = ' \t,;|"'


class Line:
    __slots__ = ("blank", "number", "prose", "text")

    def __init__(self, number: int, text: str) -> None:
        self.number = number  # from 1, as an editor shows it
        self.text = text
        bare = text.strip(_PADDING)
        self.blank = not bare
        self.prose = _is_prose(bare)


class Header(NamedTuple):
    width: int
    height: int
    mines: int | None


@dataclass(frozen=True, slots=True)
class Block:
    """A grid's lines, blank ones included, with the size line above them."""

    lines: list[Line]
    header: Header | None
    notes: tuple[str, ...]


def find_grid(text: str) -> Block:
    """The one run of grid lines in the text. Titles and remarks around it are passed over."""
    lines = _inside_fence(_plain_lines(text))
    header, lines = _take_header(_unwrap_lists(lines))
    lines = [line for line in lines if not _TABLE_RULE.fullmatch(line.text.strip())]
    prose = {line.number for line in lines if line.prose} | _list_marker(lines)
    groups = groupby(lines, lambda line: line.number in prose)
    between_prose = [list(group) for is_prose, group in groups if not is_prose]
    runs = [run for run in between_prose if not all(line.blank for line in run)]
    if not runs:
        raise UnreadableError(
            "There is no grid in this text. Write a row on each line: '.' for a covered cell, "
            "0 to 8 for an open one and 'F' for a flag."
        )
    if len(runs) > 1 and not (header and sum(not line.blank for line in runs[0]) == header.height):
        between = next(line for line in lines if line.number > runs[0][-1].number)
        raise UnreadableError(
            f"Line {between.number}, {quote(between.text)}, is not a row of cells, but there are "
            "rows above and below it. Give one grid at a time."
        )
    kept = {line.number for line in runs[0]}
    skipped = [line for line in lines if line.number not in kept and not line.blank]
    return Block(runs[0], header, skipped_note(skipped))


def check_length(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise UnreadableError(f"The text is too long: the limit is {MAX_TEXT:,} characters.")


def quote(text: str) -> str:
    """A short piece of the user's text, safe to print."""
    text = text.strip()
    return repr(text if len(text) <= 40 else text[:37] + "...")


def skipped_note(lines: list[Line]) -> tuple[str, ...]:
    if not lines:
        return ()
    more = f", and {len(lines) - 1} more" if len(lines) > 1 else ""
    return (f"Skipped line {lines[0].number}, {quote(lines[0].text)}{more}: not part of the grid.",)


def _plain_lines(text: str) -> list[Line]:
    check_length(text)
    if "\0" in text:
        raise UnreadableError("This is not UTF-8 text. If it is a grid, save it again as UTF-8.")
    lines = text.translate(_PLAIN).splitlines()
    if len(lines) > _MAX_LINES:
        raise InvalidBoardError(
            f"The text has {len(lines):,} lines: a board has at most {MAX_SIDE} rows."
        )
    return [Line(number, line) for number, line in enumerate(lines, 1)]


def _inside_fence(lines: list[Line]) -> list[Line]:
    fences = [index for index, line in enumerate(lines) if _FENCE.match(line.text)]
    if len(fences) > 2:
        raise UnreadableError("The text has several code blocks. Give one grid at a time.")
    if len(fences) < 2:
        return [line for line in lines if not _FENCE.match(line.text)]
    headers = [line for line in lines[: fences[0]] if _HEADER.fullmatch(line.text.strip(_PADDING))]
    return headers + lines[fences[0] + 1 : fences[1]]


def _unwrap_lists(lines: list[Line]) -> list[Line]:
    """Nested lists, as Python, NumPy and JSON print them, as one line for each row."""
    text = "\n".join(line.text for line in lines)
    rows = _NUMBER_LIST.findall(text)
    if not rows or re.search(r"\d|\.\.", re.sub(r"dtype=\w+", "", _from_first_list(text))):
        return lines
    check_sides(len(rows[0].replace(",", " ").split()), len(rows))
    above = lines[: text[: text.index("[")].count("\n")]
    first = lines[len(above)].number
    return above + [
        Line(number, ",".join(row.replace(",", " ").split()) + ",")
        for number, row in enumerate(rows, first)
    ]


def _from_first_list(text: str) -> str:
    """What is left after the first bracket, once the lists of numbers are taken out."""
    return _NUMBER_LIST.sub("", text[text.index("[") :])


def _take_header(lines: list[Line]) -> tuple[Header | None, list[Line]]:
    written = [line for line in lines if not line.blank and not line.prose]
    match = _HEADER.fullmatch(written[0].text.strip(_PADDING)) if written else None
    if not match:
        return None, lines
    header = Header(int(match[1]), int(match[2]), int(match[3]) if match[3] else None)
    if _could_be_row(match[0], header, written[1:]):
        return None, lines
    check_sides(header.width, header.height)
    return header, [line for line in lines if line is not written[0]]


def _could_be_row(text: str, header: Header, below: list[Line]) -> bool:
    """`1X2X1` is a row of cells, unless the grid under it has the size that it states."""
    widths = {len(line.text.strip()) for line in below}
    if "9" in text or "/" in text or (widths, len(below)) == ({header.width}, header.height):
        return False
    return widths == {len(text)} or (not below and "X" in text)


def _is_prose(text: str) -> bool:
    """Whether a line is words. A row with a slip in it is not, so that it is never dropped."""
    if not _STRAY_LETTER.search(text):
        return False
    words = [
        word
        for word in _WORD.findall(text.lower())
        if not _CELL_LETTERS.issuperset(word) and word not in string.ascii_lowercase
    ]
    if not words or len(_LONE_CELL.findall(text)) > 2 * len(words):
        return False
    return " " in text or 2 * sum(map(len, words)) > len(text)


def _list_marker(lines: list[Line]) -> set[int]:
    """The line of a `3.` that numbers the example under it, and is too short to be its row."""
    written = [line for line in lines if not line.blank and not line.prose]
    if len(written) < 3 or not re.fullmatch(r"\d+\.", written[0].text.strip()):
        return set()
    separated = all(re.search(r"\S[ \t,;]+\S", line.text) for line in written[1:])
    return {written[0].number} if separated and "." not in written[1].text else set()
