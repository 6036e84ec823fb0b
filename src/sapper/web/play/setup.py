"""Each way for a game to begin."""

from contextlib import suppress
from typing import Annotated, Self

from pydantic import Field, ValidationError

from sapper import formats
from sapper.errors import SapperError, UnreadableError
from sapper.game import Game
from sapper.generator import Board, Grade
from sapper.position import Start
from sapper.store import Clicks, Mark, Record, Store, StoreError
from sapper.web.messages import Message

# Wide enough that `Size`, whose messages name the limits, does the refusing.
_Number = Annotated[int, Field(gt=-(10**9), lt=10**9)]


class Setup(Message):
    """What the player chooses before a game."""

    width: _Number = 9
    height: _Number = 9
    mines: _Number = 10
    start: Start = Start.ZERO
    no_guess: bool = False
    grade: Grade | None = None

    @classmethod
    def last(cls, store: Store) -> Self:
        with suppress(StoreError, ValidationError):
            return cls.model_validate(store.settings().get("setup", {}))
        return cls()

    def keep(self, store: Store) -> None:
        store.save_settings({"setup": self.model_dump(mode="json")})

    def record(self) -> Record:
        start = Start.ZERO if self.no_guess else self.start
        game = Game(self.width, self.height, self.mines, start)
        return Record(game, self.no_guess, self.grade if self.no_guess else None)


def given_board(text: str) -> Record:
    """A game on the board of a share code, a link or a game ID."""
    return _on_board(board_of(formats.read_shared(text)), Mark.KNOWN)


def board_of(reading: formats.Reading) -> Board:
    if reading.board is None:
        raise UnreadableError("That is a position, with no mines to play on: analyse it instead.")
    return reading.board


def same_board_again(record: Record) -> Record:
    again = _on_board(finished_board(record), Mark.RETRY)
    again.no_guess, again.grade = record.no_guess, record.grade
    again.marks |= record.marks & {Mark.KNOWN}
    return again


def finished_board(record: Record) -> Board:
    """The board of a finished game, starting where that game did unless it hit a mine."""
    game = record.game
    if not game.over:
        raise SapperError("The board stays hidden until the game ends.")
    first = next(action.cell for action in game.actions if action.kind == "open")
    return Board(game.layout, None if first == game.exploded else first)


def _on_board(board: Board, mark: Mark) -> Record:
    game = board.game()
    return Record(game, start_cell=board.start, marks={mark}, clicks=Clicks.of(game))
