"""What a page can ask of its game. A tab numbers its commands, so that each runs once."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, TypeAdapter

from sapper.web.messages import CellField, Message
from sapper.web.play.session import MoveKind
from sapper.web.play.setup import Setup


class _Numbered(Message):
    number: int = Field(ge=1, lt=2**53)


class Move(_Numbered):
    type: Literal["move"]
    kind: MoveKind
    cell: CellField


class Pause(_Numbered):
    type: Literal["pause"]
    paused: bool


class Assist(_Numbered):
    """Help that only the page can tell of. `marks.py` notices the rest."""

    type: Literal["assist"]
    mark: Literal["analyser", "auto"]


class NewGame(_Numbered):
    type: Literal["new"]
    setup: Setup | None = None  # None for the last one chosen


class OpenBoard(_Numbered):
    type: Literal["board"]
    text: str


class Retry(_Numbered):
    type: Literal["retry"]


Command: TypeAlias = Move | Pause | Assist | NewGame | OpenBoard | Retry
COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])


class Envelope(_Numbered, extra="ignore"):
    """Read first, so that even a command that is refused gets its answer."""
