"""Reviews of stored games and of other programs' replays, and trying one again."""

from typing import Annotated, Literal

from pydantic import Field

from sapper.formats.replay import MAX_BYTES, read_replay
from sapper.game import Action, Game
from sapper.generator import Board, Grade
from sapper.position import Start
from sapper.reviewer import Review, review
from sapper.reviewer.playback import opening_moves
from sapper.store import Clicks, Mark, Record
from sapper.web.endpoints import MEGABYTE, endpoint
from sapper.web.messages import CellField, Json, Message
from sapper.web.play.view import game_json
from sapper.web.services import Services


class Stored(Message):
    game: str = Field(max_length=64)


class Upload(Message):
    name: str = ""


class Retry(Message):
    """The board and mode of a reviewed game, with the moves to keep."""

    board: str
    start: Start | None
    no_guess: bool
    grade: Grade | None
    moves: list[
        tuple[Literal["open", "flag", "chord"], CellField, Annotated[float, Field(ge=0, le=1e9)]]
    ]


@endpoint()
def stored(asked: Stored, services: Services) -> Json:
    session = services.sessions.find(asked.game)  # a game that could not be saved is only here
    record = session.record if session else services.store.require(asked.game)
    return _shown(review(record.replay()), record) | {
        "started": record.started,
        "marks": sorted(record.marks),
    }


@endpoint(limit=MAX_BYTES)
def upload(asked: Upload, content: bytes) -> Json:
    replay = read_replay(content, asked.name)
    return _shown(review(replay), Record(replay.game))


@endpoint(engine=False, limit=8 * MEGABYTE)
def retry(asked: Retry, services: Services) -> Json:
    game = Game.from_layout(Board.from_code(asked.board).layout, asked.start)
    game.replay(Action(*move) for move in asked.moves)
    grade = asked.grade and str(asked.grade)
    record = Record(game, asked.no_guess, grade, marks={Mark.RETRY}, clicks=Clicks.of(game))
    return {"game": services.sessions.add(record)}


def _shown(result: Review, record: Record) -> Json:
    game, ending = result.game, game_json(record)["result"]
    return result.to_json(highlights=True) | {
        "mode": record.mode,
        "board": Board(game.layout).code,
        "final_rows": ending["rows"] if ending else game.position.rows,
        "opened_by": opening_moves(game),
    }
