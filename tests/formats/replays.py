"""Writers of AVF, RMV and EVF files, so that tests can build the replays that they read."""

import struct
from dataclasses import dataclass, field

import numpy as np

CODES = "mv lc lr rc rr mc mr pf cc l r m".split()  # noqa: SIM905
AVF_CODES = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}
GESTURES = {"open": ("lc", "lr"), "flag": ("rc", "rr"), "chord": ("lc", "rc", "lr", "rr")}


@dataclass
class Tape:
    """A layout and mouse events: (name, milliseconds, row, col)."""

    layout: np.ndarray
    events: list = field(default_factory=list)
    won: bool = False
    mode: int = 0
    question_marks: bool = False

    @classmethod
    def of(cls, game):
        tape = cls(game.layout, won=game.status == "won")
        for action in game.actions:
            for name in ("mv", *GESTURES[action.kind]):
                tape.events.append((name, round(action.seconds * 1000), *action.cell))
        return tape

    @classmethod
    def typed(cls, rows, script, **options):
        """From rows of `.` and `*`, and events such as `lc11 lr11`, a tenth of a second apart."""
        layout = np.array([[symbol == "*" for symbol in row] for row in rows.split()])
        events = [
            (word[:-2], 100 * n, int(word[-2]), int(word[-1]))
            for n, word in enumerate(script.split())
        ]
        return cls(layout, events, **options)

    @property
    def mines(self):
        return np.argwhere(self.layout).tolist()

    def pixels(self, size=16):
        for name, milliseconds, row, col in self.events:
            yield name, milliseconds, col * size + size // 2, row * size + size // 2


def avf(tape):
    height, width = tape.layout.shape
    data = b"4rand\x06" + struct.pack(">BBH", width - 1, height - 1, len(tape.mines))
    data += b"".join(bytes([row + 1, col + 1]) for row, col in tape.mines)
    data += b"\x05[\x09" + bytes([17 if tape.question_marks else 127]) + b"8[3|W1H1M1|a|b|B1T1,0]"
    data += b"\x0c\x04\x03"
    for name, milliseconds, x, y in [("mv", 0, 0, 0), *tape.pixels()]:
        seconds, hundredths = divmod(milliseconds // 10 + 100, 100)
        data += bytes([AVF_CODES[name], x >> 8, seconds & 255, x & 255, hundredths])
        data += bytes([y >> 8, seconds >> 8, y & 255])
    return data + bytes(8) + b"cs="


def rmv(tape, version):
    height, width = tape.layout.shape
    size, (left, top) = (16, (12, 56)) if version == 1 else (24, (0, 0))
    board = struct.pack(">IBBH", 0, width, height, len(tape.mines))
    board += b"".join(bytes([col, row]) for row, col in tape.mines)
    early = [bytes([col, row]) for name, _, row, col in tape.events if name == "pf"]
    flags = len(early).to_bytes(2) + b"".join(early) if early else b""
    properties = bytes([tape.question_marks, 0, tape.mode, 3]) + bytes([0, 0, size]) * (version - 1)
    events = b"\x00\x00\x00\x00\x01" if version == 1 else b"\x1c\x01\x11"
    for name, milliseconds, x, y in tape.pixels(size):
        if name != "pf":
            events += bytes([CODES.index(name) + 1]) + milliseconds.to_bytes(3)
            events += struct.pack(">Bhh", 0, x + left, y + top) + b"\x09\x00\x00"
    events += bytes([16 if tape.won else 15, 0, 0, 0])
    parts = [b"Vienna", b"\x00\x00", board, flags, properties]
    parts = [b"NAME:x#", *parts] if version == 1 else [*parts, b"\x00\x00"]
    parts += [events, b"checksum"]
    head = b"*rmv" + version.to_bytes(2) + bytes(2 + 2 * version)
    return head + struct.pack(">6HIH", *map(len, parts)) + b"".join(parts)


def evf(tape, version):
    height, width = tape.layout.shape
    data = bytes([version, 0x80 * tape.won]) + b"\x80" * (version >= 3)
    data += struct.pack(">BBHBHH", height, width, len(tape.mines), 20, tape.mode, 0)
    bitmap = np.packbits(tape.layout).tobytes()
    if version < 4:
        data += bytes(3) + b"text\0" * (8 if version >= 2 else 7) + bitmap
        for name, milliseconds, x, y in tape.pixels(20):
            data += bytes([CODES.index(name) + 1]) + milliseconds.to_bytes(3)
            data += struct.pack(">HH", x, y)
        return data + (bytes(33) if version % 2 else b"\xff")
    data += bytes(22) + b"text\0" * 4 + b"\x00\x02id" + bitmap + b"\x00\x01metric\0"
    then = before_x = before_y = 0
    for name, now, x, y in tape.pixels(20):
        pause, wait = divmod(now - then, 200)
        data += struct.pack(">BH", 255, 200 * pause) if pause else b""
        data += struct.pack(">BBhh", CODES.index(name) + 1, wait, x - before_x, y - before_y)
        then, before_x, before_y = now, x, y
    return data + b"\x52\x00" + b"\x00" + b"\x00\x03sum"


WRITERS = {
    "game.avf": avf,
    **{f"v{n}.rmv": lambda tape, n=n: rmv(tape, n) for n in (1, 2)},
    **{f"v{n}.evf": lambda tape, n=n: evf(tape, n) for n in range(5)},
}
