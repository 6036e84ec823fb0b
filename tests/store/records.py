"""Records to store."""

from sapper import Game
from sapper.store import Clicks, Record
from tests.games import wander


def assorted():
    """A won, a lost, a paused and an undealt game, with every field in use."""
    undealt = Game(30, 16, 99, "safe")
    undealt.toggle_flag((15, 29))
    won, lost, paused = (
        wander(1, slips=0),
        wander(2, slips=0.5),
        wander(3, (7, 5, 6), 0, most_moves=4),
    )
    records = [
        Record(won, True, "pairs", won.actions[0].cell, clicks=Clicks(40, 9, 7)),
        Record(lost, marks={"hint", "odds"}, clicks=Clicks.of(lost)),
        Record(paused, clock=61.25, clicks=Clicks.of(paused)),
        Record(undealt, clicks=Clicks(right=1)),
    ]
    for number, record in enumerate(records):
        record.id, record.started = f"game-{number}", 1_700_000_000_123 + number
    return records


def facts(record):
    layout = None if record.layout is None else record.layout.tolist()
    game = record.game.status, record.game.actions, record.game.position, layout
    notes = record.mode, record.start_cell, record.marks, record.clicks, record.seconds
    return record.id, record.started, game, notes
