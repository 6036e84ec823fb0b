"""The annotated board, as a picture to post."""

from pydantic import Field
from starlette.responses import Response

from sapper.analysis import analyse
from sapper.formats.picture import draw_board
from sapper.position import MAX_SIDE
from sapper.store import Mark
from sapper.web.endpoints import endpoint
from sapper.web.messages import CellField, Question


class Drawing(Question):
    best: CellField | None = None
    uncertain: list[CellField] = Field(default=[], max_length=MAX_SIDE**2)


@endpoint(marks=Mark.ANALYSER)
def draw(drawing: Drawing) -> Response:
    picture = draw_board(analyse(drawing.position.read()), drawing.best, drawing.uncertain)
    return Response(picture, media_type="image/png")
