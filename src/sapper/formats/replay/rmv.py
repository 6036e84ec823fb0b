"""RMV, the replays of Viennasweeper, versions 1 and 2."""

from sapper.errors import UnreadableError
from sapper.formats.replay.cursor import Cursor, damaged, mark_cells
from sapper.formats.replay.recording import BUTTON_CODES, MOVED, Button, Recording

SIGNATURE = b"*rmv"
SECTIONS = {
    1: ("result", "version text", "player", "board", "early flags", "properties"),
    2: ("version text", "player", "board", "early flags", "properties", "extensions"),
}
BOARD_ORIGIN = {1: (12, 56), 2: (0, 0)}  # version 1 counts pixels from the window's corner
CLOCK_CHANGE, LOST, WON, OTHER_END, SHORT_MOVE = 0, 15, 16, 17, 28
MOUSE_EVENTS = range(1, 8)
CELL_EVENTS = {*range(9, 15), *range(18, 28)}


class Section(Cursor):
    """A part of the file that is as long as the header says, but may still lack something."""

    def cut_short(self) -> UnreadableError:
        return damaged(f"the section for its {self.part} is too short")


def looks_like(data: bytes) -> bool:
    return data.startswith(SIGNATURE)


def read(data: bytes) -> Recording:
    version, sections = _split(Cursor(data))
    board, properties = sections["board"], sections["properties"]
    width, height, mines = board.fields("4xBBH")
    layout = mark_cells(width, height, [(row, col) for col, row in board.pairs(mines)], "mine")
    question_marks, mode = properties.fields("BxBx")
    cell_size = properties.fields("2xB")[0] if version == 2 else 16
    recording = Recording(layout, cell_size, mode, bool(question_marks))
    if (flags := sections["early flags"]).data:
        cells = [(row, col) for col, row in flags.pairs(flags.number(2))]
        mark_cells(width, height, cells, "flag")
        for row, col in cells:
            recording.add(Button.EARLY_FLAG, 0, col * cell_size, row * cell_size)
    _read_events(sections["mouse events"], version, recording)
    return recording


def _split(cursor: Cursor) -> tuple[int, dict[str, Section]]:
    if cursor.take(4) != SIGNATURE:
        raise damaged("it does not start with *rmv, as an RMV file does")
    version = cursor.number(2)
    if version not in SECTIONS:
        raise UnreadableError(f"The replay is RMV version {version}: Sapper reads 1 and 2.")
    cursor.take(4 if version == 1 else 6)  # the program, and a file size that real files get wrong
    names = (*SECTIONS[version], "mouse events", "checksum")
    sections = {}
    for name, length in zip(names, cursor.fields("6HIH"), strict=True):
        cursor.part = name
        sections[name] = Section(cursor.take(length), name)
    return version, sections


def _read_events(events: Section, version: int, recording: Recording) -> None:
    left, top = BOARD_ORIGIN[version]
    while (code := events.number(1)) not in (LOST, WON, OTHER_END):
        if code == MOVED:
            events.take(8)
        elif code in MOUSE_EVENTS:
            milliseconds = events.number(3)
            x, y = events.fields("xhh")
            recording.add(BUTTON_CODES[code], milliseconds, x - left, y - top)
        elif code in CELL_EVENTS or (code == SHORT_MOVE and version == 2):
            events.take(2)
        elif code == CLOCK_CHANGE and version == 1:
            events.take(4)
        else:
            raise damaged(f"it has an event of unknown type {code}")
    recording.won = code == WON
