"""The statistics screen: figures, lists of games, export, import and deletion."""

import io
import time
from collections import Counter
from typing import Annotated

from pydantic import Field
from starlette.responses import Response, StreamingResponse

from sapper.errors import SapperError
from sapper.position import Size, Start
from sapper.store import Mode, Store, exchange, statistics
from sapper.web.endpoints import MEGABYTE, endpoint
from sapper.web.messages import Json, Message
from sapper.web.services import Services

PAGE = 15  # games
REVIEW_SECONDS = 0.25  # for one call, so that the page can show progress

Name = Annotated[str, Field(max_length=64)]


class ModeMessage(Message):
    size: Name
    start: Start | None = None
    no_guess: bool = False
    grade: Name | None = None

    def read(self) -> Mode:
        return Mode(Size.parse(self.size), self.start, self.no_guess, self.grade)


class Question(Message):
    mode: ModeMessage | None = None
    skip: int = Field(default=0, ge=0, le=10**9)


class Deletion(Message):
    games: tuple[Name, ...] = ()
    everything: bool = False


@endpoint(engine=False)
def overview(asked: Question, services: Services) -> Json:
    """Every mode, and the statistics of the one asked for, or else of the one played last."""
    store = services.store
    modes = dict(statistics.modes(store))
    wanted = asked.mode.read() if asked.mode else None
    mode = wanted if wanted in modes else next(iter(modes), None)
    return {
        "problem": store.problem,
        "modes": [{"mode": each, "games": count} for each, count in modes.items()],
        "mode": mode,
        "statistics": mode and statistics.statistics(store, mode),
    }


@endpoint(engine=False)
def games(asked: Question, services: Services) -> Json:
    mode = asked.mode.read() if asked.mode else None
    found = statistics.entries(services.store, mode, PAGE + 1, asked.skip)
    return {"games": found[:PAGE], "more": len(found) > PAGE}


@endpoint()
def missed(asked: ModeMessage, services: Services) -> Json:
    """The deductions missed. Each call reviews some more games, until none is `waiting`."""
    from sapper.proof import Kind, Rule  # only this call needs the solvers

    store, mode = services.store, asked.read()
    deadline = time.monotonic() + REVIEW_SECONDS
    for game_id in statistics.missed(store, mode).unreviewed:
        statistics.note_missed(store, game_id, _missed_in(store, game_id))
        if time.monotonic() > deadline:
            break
    found = statistics.missed(store, mode)
    labels = {
        str(rule): f"One clue: {rule.label.lower()}" if rule.kind is Kind.ONE_CLUE else rule.label
        for rule in Rule
    }
    return {
        "rules": [
            {"rule": rule, "label": labels.get(rule, rule), "count": count}
            for rule, count in found.rules
        ],
        "reviewed": found.reviewed,
        "waiting": len(found.unreviewed),
    }


def _missed_in(store: Store, game_id: str) -> Counter[str]:
    from sapper.reviewer import review

    try:
        return review(store.require(game_id).replay()).missed
    except SapperError:  # one damaged game must not hold up the rest
        return Counter()


@endpoint(engine=False)
def export(services: Services) -> Response:
    """Finished games only: the page is never sent the mines of one that can still be played."""
    lines = exchange.export_lines(services.store, unfinished=False)
    return StreamingResponse(lines, media_type="application/jsonl")


@endpoint(engine=False, limit=64 * MEGABYTE)
def add(content: bytes, services: Services) -> exchange.Imported:
    return exchange.import_file(services.store, io.BytesIO(content))


@endpoint(engine=False)
def delete(asked: Deletion, services: Services) -> Json:
    store = services.store
    return {"deleted": store.delete(store.ids() if asked.everything else asked.games)}
