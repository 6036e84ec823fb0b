"""The odds of any position, and its best guess."""

from sapper.analysis import analyse
from sapper.guess import best_move
from sapper.web.endpoints import endpoint
from sapper.web.messages import Json, Message, PositionMessage, analysis_json, guess_json


class Question(Message):
    position: PositionMessage


@endpoint()
def odds(question: Question) -> Json:
    return analysis_json(analyse(question.position.read()))


@endpoint()
def guess(question: Question) -> Json:
    return guess_json(best_move(question.position.read()))
