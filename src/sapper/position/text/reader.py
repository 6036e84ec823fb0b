"""Choose the notation that a text is written in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from sapper.engine.codes import COVERED, MINE
from sapper.errors import SapperError, UnreadableError
from sapper.position.masks import spread
from sapper.position.text.clues import Fit, fit, zeros_are_flooded
from sapper.position.text.diagram import read_diagram
from sapper.position.text.fields import Fields, split, split_keeping_spaces
from sapper.position.text.lines import Block, Header, find_grid, quote, skipped_note
from sapper.position.text.notations import EMPTY, REMARKS, SYMBOLS, Notation, Transcript


class AmbiguousNotationError(UnreadableError):
    """The text makes sense in each of `notations`, as a different position."""

    def __init__(self, notations: Sequence[Notation]) -> None:
        self.notations = tuple(notations)
        readings = " and as ".join(f"{notation} ({notation.legend})" for notation in notations)
        choices = " or ".join(f"--notation {notation}" for notation in notations)
        super().__init__(f"This grid makes sense both as {readings}. Say which with {choices}.")

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.notations,)


def transcribe(text: str, notation: Notation | str | None = None) -> Transcript:
    """Read a position in the given notation, or else in the one that its clues bear out."""
    notation = None if notation is None else Notation(notation)
    block = find_grid(text)
    fields = split(block.lines)
    readings = [
        reading
        for reading in _readings(block, fields, notation)
        if not block.header or reading.cells.shape == (block.header.height, block.header.width)
    ]
    if not readings:
        raise UnreadableError(_fault(fields, block.header, notation))
    chosen = _choose(readings, fields, block.header)
    return replace(
        chosen, notes=block.notes + chosen.notes, mines=block.header and block.header.mines
    )


def reads_back(grid: str, cells: NDArray[np.int8]) -> bool:
    """Whether native rows are read as these cells without the help of a size line."""
    try:
        return "X" not in grid or np.array_equal(transcribe(grid).cells, cells)
    except SapperError:
        return False


def _readings(block: Block, fields: Fields, only: Notation | None) -> Iterator[Transcript]:
    """Every reading that the symbols allow, in the order of `Notation`."""
    found = False
    for notation in [only] if only else Notation:
        if notation is Notation.REDDIT:
            reading = _read_reddit(block, fields, asked=bool(only))
        elif notation is Notation.DIAGRAM:
            # Any letter can be a name, so a letter that has a meaning keeps it.
            reading = read_diagram(fields) if not found or EMPTY in fields.symbols else None
            if only and not reading:
                reading = _translate(fields, Notation.NATIVE)
        elif notation is Notation.MINE and block.header and (only or {"H", "h"} & fields.symbols):
            reading = _read_mine_file(fields, block.header)
        elif notation is Notation.ARRAY:
            reading = _read_array(fields)
        else:
            reading = _translate(fields, notation)
        if reading:
            found = True
            yield reading


def _translate(fields: Fields, notation: Notation) -> Transcript | None:
    codes = SYMBOLS[notation]
    if fields.ragged or not fields.symbols <= codes.keys():
        return None
    notes = [REMARKS[notation, s] for s in sorted(fields.symbols) if (notation, s) in REMARKS]
    return Transcript(fields.coded(codes), notation, tuple(notes))


def _read_reddit(block: Block, fields: Fields, asked: bool) -> Transcript | None:
    """Spaces are zeros only in a grid with no `0`, and only where a game would show zeros."""
    if "0" in fields.symbols and not asked:
        return None
    for layout in (split_keeping_spaces(block.lines), fields if fields.separated else None):
        if layout and block.header and not layout.separated:
            layout = layout.padded(block.header.width)
        reading = layout and _translate(layout, Notation.REDDIT)
        if reading and (asked or zeros_are_flooded(reading.cells)):
            return reading
    return None


def _read_array(fields: Fields) -> Transcript | None:
    """-1 is a mine in a full layout, and a covered cell where that cannot be so."""
    reading = _translate(fields, Notation.ARRAY)
    if reading and "-1" in fields.symbols and "10" not in fields.symbols:
        layout = np.where(reading.cells == COVERED, np.int8(MINE), reading.cells)
        if (layout >= 0).any() and fit(layout) is Fit.WHOLE:
            return replace(reading, cells=layout, notes=("Each -1 was read as a mine.",))
        return replace(reading, notes=("Each -1 was read as a covered cell.",))
    return reading


def _read_mine_file(fields: Fields, header: Header) -> Transcript | None:
    """As its own program does, take unknown and missing cells as covered. Unlike it, say so."""
    codes = SYMBOLS[Notation.MINE]
    rows = fields.padded(header.width).rows[: header.height]
    known = [[symbol if symbol in codes else "H" for symbol in row] for row in rows]
    reading = _translate(Fields(known, fields.lines), Notation.MINE)
    notes = skipped_note(fields.lines[header.height :])
    if strange := sum(symbol not in codes for row in rows for symbol in row):
        notes += (f"Cells that are missing or have no meaning were read as covered: {strange}.",)
    return reading and replace(reading, notes=notes)


def _choose(readings: list[Transcript], fields: Fields, header: Header | None) -> Transcript:
    first = readings[0]
    # Sapper writes a size line but never a small x, so that may give way to a reading that holds.
    if (
        first.notation is Notation.NATIVE
        and header
        and ("x" not in fields.symbols or fit(first.cells) is not Fit.BROKEN)
    ):
        return first
    if first.notation is Notation.NATIVE and "X" in fields.symbols:
        return _with_capital_x(first, readings[1:])
    distinct: dict[object, Transcript] = {}
    for reading in readings:
        # A reading with no covered cell leaves nothing to ask about, so it is not the one meant.
        if (reading.cells == COVERED).any():
            distinct.setdefault((reading.cells.shape, reading.cells.tobytes()), reading)
    if len(distinct) < 2:
        return next(iter(distinct.values()), first)
    fits = {reading: fit(reading.cells) for reading in distinct.values()}
    top = max(fits.values())
    best = [reading for reading in fits if fits[reading] is top]
    if top is Fit.BROKEN:
        return max(best, key=lambda r: zeros_are_flooded(r.cells) and bool((r.cells == 0).any()))
    if len(best) > 1:
        raise AmbiguousNotationError([reading.notation for reading in best])
    return best[0]


def _with_capital_x(native: Transcript, others: list[Transcript]) -> Transcript:
    """A capital X is a known mine, unless the grid makes as much sense as minesweepr's."""
    rival = next((other for other in others if other.notation is Notation.MINESWEEPR), None)
    if not rival or not zeros_are_flooded(rival.cells):
        return native
    ours, theirs = fit(native.cells), fit(rival.cells)
    if theirs > ours:
        return rival
    if theirs < ours or theirs is Fit.BROKEN:
        return native
    if ((rival.cells == COVERED) & ~spread(rival.cells > 0)).any():
        raise AmbiguousNotationError([native.notation, rival.notation])
    # Every X is a mine either way, so as minesweepr's it would be a game with nothing left to ask.
    note = f"If it is {rival.notation} ({rival.notation.legend}), use --notation {rival.notation}."
    return replace(native, notes=(f"This grid makes sense in a second notation. {note}",))


def _fault(fields: Fields, header: Header | None, notation: Notation | None) -> str:
    """Why the fields have no reading."""
    nearest = notation or max(SYMBOLS, key=lambda name: _cells_known(fields, name))
    codes = SYMBOLS.get(nearest, SYMBOLS[Notation.NATIVE])
    for line, row in zip(fields.lines, fields.rows, strict=True):
        for column, symbol in enumerate(row, 1):
            if symbol not in codes and not (nearest is Notation.DIAGRAM and _is_name(symbol)):
                return (
                    f"Line {line.number}, cell {column}: {quote(symbol) if symbol else 'a gap'} "
                    f"has no meaning in {nearest} notation ({nearest.legend}, 0 to 8 open)."
                )
    usual = header.width if header else Counter(map(len, fields.rows)).most_common(1)[0][0]
    for line, row in zip(fields.lines, fields.rows, strict=True):
        if len(row) != usual:
            source = "the size line says" if header else "other rows have"
            return f"Line {line.number} has {len(row)} cells, but {source} {usual}."
    if header and len(fields.rows) != header.height:
        return f"The size line says {header.height} rows, but the grid has {len(fields.rows)}."
    return f"This is not {nearest} notation ({nearest.legend}, 0 to 8 open)."


def _cells_known(fields: Fields, notation: Notation) -> int:
    known = SYMBOLS[notation].keys() - {EMPTY}
    return sum(row.count(symbol) for symbol in fields.symbols & known for row in fields.rows)


def _is_name(symbol: str) -> bool:
    return len(symbol.rstrip("'")) <= 1
