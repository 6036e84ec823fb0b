"""The odds of any position, and its best guess."""

from sapper.analysis import analyse
from sapper.guess import best_move
from sapper.store import Mark
from sapper.web.endpoints import endpoint
from sapper.web.messages import Json, Question, analysis_json, guess_json


@endpoint(marks=Mark.ODDS)
def odds(question: Question) -> Json:
    return analysis_json(analyse(question.position.read()))


@endpoint(marks=Mark.HINT)
def guess(question: Question) -> Json:
    return guess_json(best_move(question.position.read()))
