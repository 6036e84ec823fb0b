"""One model of the mouse for every format: presses and releases become clicks, and clicks moves."""

from sapper.formats.replay.cursor import damaged
from sapper.formats.replay.recording import FIXED_GUESS_MODES, Button, Recording
from sapper.formats.replay.replay import Clicks, Replay
from sapper.formats.replay.table import Table
from sapper.game import Status
from sapper.position import Cell


def play(recording: Recording) -> Replay:
    """The game that a recording's mouse events make."""
    table = Table(recording)
    mouse, game = Mouse(table), table.game
    for event in recording.events:
        if game.over:
            break
        table.set_clock(event.milliseconds)
        mouse.handle(event.button, event.cell)
    if game.status is Status.READY:
        raise damaged("none of its clicks opens a cell")
    if recording.won and game.status is not Status.WON:
        raise damaged("it says that the game was won, but its clicks do not clear the board")
    return Replay(game, mouse.clicks, table.seconds, FIXED_GUESS_MODES.get(recording.mode))


class Mouse:
    """Which buttons are down, and what their release will mean."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.clicks = Clicks()
        self._left = self._right = self._middle = self._shift = False
        self._chorded = False  # the button still down has had its click
        self._idle_right = False  # the right button went down and changed nothing

    def _resolve(self, button: Button) -> Button:
        match button:
            case Button.LEFT_TOGGLE:
                return Button.LEFT_UP if self._left else Button.LEFT_DOWN
            case Button.RIGHT_TOGGLE:
                return Button.RIGHT_UP if self._right else Button.RIGHT_DOWN
            case Button.MIDDLE_TOGGLE:
                return Button.MIDDLE_UP if self._middle else Button.MIDDLE_DOWN
        return button

    def handle(self, button: Button, cell: Cell | None) -> None:
        if self.table.untouched:  # clicks count from the first that leaves a trace
            self.clicks, self._idle_right = Clicks(), False
        match self._resolve(button):
            case Button.LEFT_DOWN | Button.SHIFT_LEFT_DOWN:
                self._left, self._shift = True, button is Button.SHIFT_LEFT_DOWN
                self._chorded = False
            case Button.SECOND_DOWN:
                self._left = self._right = True
            case Button.RIGHT_DOWN:
                self._right = True
                if not self._left:
                    self._right_click(cell)
            case Button.EARLY_FLAG:
                self._right_click(cell)
            case Button.LEFT_UP:
                if self._right or self._shift:
                    self._chord(cell)
                elif not self._chorded:
                    self._left_click(cell)
                self._left = self._shift = self._chorded = False
            case Button.RIGHT_UP:
                if self._left and self._right:
                    self._chord(cell)
                    self._chorded, self._shift = True, False
                self._right = self._idle_right = False
            case Button.MIDDLE_DOWN:
                self._middle = True
            case Button.MIDDLE_UP:
                self._middle = False
                self._chord(cell)

    def _left_click(self, cell: Cell | None) -> None:
        self.clicks.left += 1
        if cell:
            self.table.open(cell)

    def _right_click(self, cell: Cell | None) -> None:
        self.clicks.right += 1
        self._idle_right = not (cell and self.table.mark(cell))

    def _chord(self, cell: Cell | None) -> None:
        if self._idle_right:  # that press was only the first half of this chord
            self.clicks.right -= 1
            self._idle_right = False
        if cell:
            self.clicks.chord += 1
            self.table.chord(cell)
