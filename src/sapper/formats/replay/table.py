"""A game under other programs' rules, kept as moves that mean the same under Sapper's."""

from sapper.formats.replay.cursor import damaged
from sapper.formats.replay.recording import Recording
from sapper.game import Action, Game, Status
from sapper.position import Cell
from sapper.position.board import neighbours
from sapper.position.masks import spread

JITTER = 1000  # milliseconds by which a clock may step back without being called damaged


class Table:
    """Adds a clock, question marks and chords on a zero to a game."""

    def __init__(self, recording: Recording) -> None:
        self.game = Game.from_layout(recording.layout, recording.start)
        self.seconds = 0.0  # since the first cell opened
        self._recording = recording
        self._began = self._now = 0
        self._flags: set[Cell] = set()
        self._questioned: set[Cell] = set()
        self._zeros = ~spread(recording.layout)

    @property
    def untouched(self) -> bool:
        return self.game.status is Status.READY and not self._flags

    def set_clock(self, milliseconds: int) -> None:
        if self.game.status is Status.READY:
            self._began = self._now = milliseconds
        elif milliseconds < self._now - JITTER:
            raise damaged(f"its clock runs backwards after {self.seconds} s")
        self._now = max(self._now, milliseconds)
        self.seconds = (self._now - self._began) / 1000

    def open(self, cell: Cell) -> None:
        first = self.game.status is Status.READY
        self.game.play(Action("open", cell, self.seconds))
        if first and self.game.exploded:  # a known board, which promised nothing
            self.game.start = None

    def mark(self, cell: Cell) -> bool:
        """Take a cell from covered to flagged, perhaps to questioned, and back. False if open."""
        if cell in self._questioned:
            self._questioned.remove(cell)
            return not self._is_open(cell)
        if not self.game.play(Action("flag", cell, self.seconds)):
            return False
        if cell in self._flags and self._recording.question_marks:
            self._questioned.add(cell)
        self._flags ^= {cell}
        return True

    def chord(self, cell: Cell) -> None:
        if not self._zeros[cell]:
            self.game.play(Action("chord", cell, self.seconds))
            return
        around = neighbours(cell, self.game.width, self.game.height)
        if self._flags.isdisjoint(around) and self._is_open(cell):
            for near in around:
                self.open(near)

    def _is_open(self, cell: Cell) -> bool:
        return cell not in self._flags and not self.game.targets(Action("open", cell))
