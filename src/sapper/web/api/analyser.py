"""The analyser's files: reading what is pasted or dropped, opening cells of a board, saving."""

from typing import Annotated, Literal

from pydantic import Field
from starlette.responses import Response

from sapper import formats
from sapper.generator import Board
from sapper.generator.playthrough import open_cells
from sapper.position import MAX_SIDE, AmbiguousNotationError
from sapper.web.endpoints import endpoint
from sapper.web.messages import CellField, Json, Message, PositionMessage

_Code = Annotated[str, Field(max_length=20_000)]


class Upload(Message):
    name: str = Field(default="", max_length=1000)


class Opening(Message):
    position: PositionMessage
    board: _Code
    cells: list[CellField] = Field(max_length=MAX_SIDE**2)


class Saving(Message):
    position: PositionMessage
    board: _Code | None = None  # given to save the mines, and not the position
    suffix: Literal[".mine", ".mbf", ".txt"]


@endpoint(engine=False, limit=formats.MAX_FILE)
def read(upload: Upload, content: bytes) -> Json:
    """One reading, or a reading in each notation for the user to choose from."""
    try:
        readings = [formats.read(content, name=upload.name)]
    except AmbiguousNotationError as error:
        readings = [formats.read(content, notation=notation) for notation in error.notations]
    return {"readings": [_reading_json(reading) for reading in readings]}


def _reading_json(reading: formats.Reading) -> Json:
    picture = reading.picture
    return {
        "position": reading.position,
        "format": reading.format,
        "summary": reading.summary,
        "notes": reading.notes,
        "board": reading.board and reading.board.code,
        "uncertain": sorted(reading.uncertain),
        "picture": picture and {"box": picture.box, "likeliest": picture.likeliest.rows},
    }


@endpoint(engine=False)
def uncover(opening: Opening) -> Json:
    board = Board.from_code(opening.board)
    return {"position": open_cells(board, opening.position.read(), opening.cells)}


@endpoint(engine=False)
def save(saving: Saving) -> Response:
    source = Board.from_code(saving.board) if saving.board else saving.position.read()
    return Response(formats.encode(source, saving.suffix), media_type="application/octet-stream")
