"""Marking a game that has had help, whichever screen or tab asked for it."""

import asyncio
from contextlib import suppress

from sapper.game import Game, Status
from sapper.position import Position
from sapper.store import Mark, StoreError, statistics
from sapper.web.play.session import Session
from sapper.web.services import Services


async def mark_helped(services: Services, position: Position, mark: Mark) -> None:
    """Mark each game in progress that an answer about this position would help."""
    sessions = services.sessions
    found = [each for each in sessions if _shows(position, each.record.game)]
    for session in found or await asyncio.to_thread(_left_behind, services, position):
        await _mark(session, mark if session.viewers else Mark.ANALYSER)
        sessions.release(session)


async def _mark(session: Session, mark: Mark) -> None:
    if mark not in session.record.marks:
        await session.change(lambda: session.mark(mark))


def _left_behind(services: Services, position: Position) -> list[Session]:
    """The latest game, which leaves memory when its player goes to paste it into the analyser."""
    with suppress(StoreError):
        for entry in statistics.entries(services.store, limit=1):
            size = entry.mode.size
            alike = (size.height, size.width) == position.cells.shape
            if alike and entry.status is Status.PLAYING and Mark.ANALYSER not in entry.marks:
                record = services.store.require(entry.id)
                return [services.sessions.hold(record)] if _shows(position, record.game) else []
    return []


def _shows(position: Position, game: Game) -> bool:
    """It need show only most of the game's numbers: it may be a move behind, or partly unread."""
    if game.status is not Status.PLAYING or position.cells.shape != (game.height, game.width):
        return False
    current, numbers = game.position.cells, position.cells >= 0
    agrees = (position.cells == current)[numbers].all()
    return bool(agrees and 2 * numbers.sum() > (current >= 0).sum())
