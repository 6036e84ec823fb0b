"""The odds of any position."""

from sapper.analysis import analyse
from sapper.web.endpoints import endpoint
from sapper.web.messages import Json, Message, PositionMessage, analysis_json


class Question(Message):
    position: PositionMessage


@endpoint()
def odds(question: Question) -> Json:
    return analysis_json(analyse(question.position.read()))
