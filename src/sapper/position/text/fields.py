"""Cut a grid's lines into one field for each cell."""

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby

import numpy as np
from numpy.typing import NDArray

from sapper.engine.codes import MAX_SIDE
from sapper.errors import InvalidBoardError, UnreadableError
from sapper.position.board import check_sides
from sapper.position.text.lines import Line
from sapper.position.text.notations import EMPTY

_CODE_INDENT = 4  # Markdown's, and most code's
_MAX_LINE = 40 * MAX_SIDE
_DECIMAL = re.compile(r"-?[0-9]+(\.0+|(\.[0-9]+)?[eE]\+0[01])")


@dataclass(frozen=True)
class Fields:
    """Rows of symbols, perhaps of unequal lengths, and the line that each came from."""

    rows: list[list[str]]
    lines: list[Line]
    separated: bool = False

    @cached_property
    def symbols(self) -> frozenset[str]:
        return frozenset[str]().union(*self.rows)

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows))

    def coded(self, codes: Mapping[str, int]) -> NDArray[np.int8]:
        """The cells, for rows of one length whose symbols all have a code."""
        values = map(codes.__getitem__, chain.from_iterable(self.rows))
        return np.fromiter(values, np.int8).reshape(len(self.rows), self.width)

    @cached_property
    def ragged(self) -> bool:
        return any(len(row) != self.width for row in self.rows)

    def padded(self, width: int = 0) -> "Fields":
        """With empty fields where rows end early."""
        rows = [row + [EMPTY] * (max(width, self.width) - len(row)) for row in self.rows]
        return Fields(rows, self.lines, self.separated)


def split(lines: list[Line]) -> Fields:
    """The fields when spaces, if there are any, only part the cells."""
    lines = [line for line in lines if not line.blank]
    if long := [line for line in lines if len(line.text.strip()) > _MAX_LINE]:
        raise InvalidBoardError(
            f"Line {long[0].number} is too long: a row has at most {MAX_SIDE} cells."
        )
    if len(lines) > MAX_SIDE:
        raise InvalidBoardError(f"The grid has {len(lines)} rows: the limit is {MAX_SIDE}.")
    texts = [line.text.strip() for line in lines]
    whole = "".join(texts)
    delimiter = next((mark for mark in "\t;,|" if mark in whole), None)
    if delimiter or all(text.startswith('"') for text in texts):
        fields = _split_delimited(lines, delimiter or ",")
    elif " " in whole:
        fields = Fields([text.split() for text in texts], lines, separated=True)
    else:
        fields = Fields([list(text) for text in texts], lines)
    check_sides(fields.width, len(fields.rows))
    return _without_decimals(fields)


def _without_decimals(fields: Fields) -> Fields:
    """Whole numbers as they are typed, where an array of floats was saved."""
    whole = {
        symbol: f"{float(symbol):g}" for symbol in fields.symbols if _DECIMAL.fullmatch(symbol)
    }
    if not whole:
        return fields
    return replace(fields, rows=[[whole.get(s, s) for s in row] for row in fields.rows])


def _split_delimited(lines: list[Line], delimiter: str) -> Fields:
    rows = [_delimited_row(line, delimiter) for line in lines]
    # Empty columns at either end are an indent or a closing delimiter, unless the grid has no
    # other way to show a covered cell.
    if delimiter == "|" or not _only_clues(rows):
        while not any(row[0] for row in rows):
            rows = [row[1:] for row in rows]
        width = max(index for row in rows for index, text in enumerate(row) if text) + 1
        rows = [row[:width] for row in rows]
    if all(len(row) == 1 for row in rows) and not _only_numbers(rows):
        return Fields([list(row[0]) for row in rows], lines)  # a spreadsheet's single column
    return Fields(rows, lines, separated=True)


def _delimited_row(line: Line, delimiter: str) -> list[str]:
    try:
        row = next(csv.reader([line.text.strip(" ")], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise UnreadableError(f"Line {line.number} cannot be read: {error}.") from None
    return [symbol for text in row for symbol in text.split() or [EMPTY]]


def _only_clues(rows: list[list[str]]) -> bool:
    return all(re.fullmatch(r"[0-8X]?", text) for text in set[str]().union(*rows))


def _only_numbers(rows: list[list[str]]) -> bool:
    return all(re.fullmatch(r"-1|1?\d", row[0]) for row in rows)


def realign(fields: Fields) -> Fields:
    """Put back the empty fields of a grid whose tabs have been turned into spaces."""
    starts = [[match.start() for match in re.finditer(r"\S+", line.text)] for line in fields.lines]
    columns = max(starts, key=len)
    if list(map(len, starts)) != list(map(len, fields.rows)) or len(columns) < 2:
        return fields
    pitch = (columns[-1] - columns[0]) / (len(columns) - 1)
    rows = []
    for row, offsets in zip(fields.rows, starts, strict=True):
        aligned: list[str] = []
        for symbol, offset in zip(row, offsets, strict=True):
            aligned += [EMPTY] * (round((offset - columns[0]) / pitch) - len(aligned)) + [symbol]
        check_sides(len(aligned), len(fields.rows))
        rows.append(aligned)
    return Fields(rows, fields.lines, separated=True)


def split_keeping_spaces(lines: list[Line]) -> Fields | None:
    """The fields when a space is an open zero, or None if there would be too many."""
    written = [line.text.rstrip() for line in lines if not line.blank]
    indent = min(len(text) - len(text.lstrip(" ")) for text in written)
    if indent % _CODE_INDENT and all(_is_open(text[indent]) for text in written):
        indent = 0
    width = max(map(len, written)) - indent
    spaced = any(" " in text[indent:].ljust(width) for text in written)
    lines = _with_rows_of_zeros(lines, width) if spaced else [ln for ln in lines if not ln.blank]
    if width > MAX_SIDE or len(lines) > MAX_SIDE:
        return None
    rows = [[symbol.strip() for symbol in line.text.rstrip()[indent:]] for line in lines]
    return Fields(rows, lines).padded()


def _with_rows_of_zeros(lines: list[Line], width: int) -> list[Line]:
    """Keep a blank line as zeros if it lies against open rows only, and at an end is full width."""
    runs = [list(run) for _, run in groupby(lines, lambda line: line.blank)]
    kept = []
    for at, run in enumerate(runs):
        beside = [other[-1] for other in runs[max(at - 1, 0) : at]]
        beside += [other[0] for other in runs[at + 1 : at + 2]]
        if not run[0].blank:
            kept += run
        elif all(_is_open(line.text) for line in beside):
            kept += [line for line in run if len(beside) == 2 or len(line.text) >= width]
    return kept


def _is_open(text: str) -> bool:
    return not text.strip(" 12345678")
