"""What the history says about a player: lists of games, records, trends and missed deductions.

Records, streaks, the win rate and trends count only finished games that have no mark.
"""

import json
import math
import sqlite3
from collections import Counter
from dataclasses import dataclass
from statistics import fmean
from typing import Self

from sapper.formats.replay import Clicks
from sapper.game import Status
from sapper.reviewer.figures import bbbv_per_second, ioe
from sapper.store.record import Mark, Mode
from sapper.store.rows import clicks_of, mode_columns, mode_of
from sapper.store.store import Store

BEST_TIMES = 10
TREND_GAMES, TREND_PERIODS, SHORTEST_PERIOD = 1200, 12, 5
MISSED_GAMES = 100  # older mistakes say little about how someone plays now

_MODE = "width, height, mines, start, no_guess, grade"
_IN_MODE = " AND ".join(f"{name} IS :{name}" for name in _MODE.split(", "))
_FINISHED = "status IN ('won', 'lost')"


@dataclass(frozen=True, slots=True)
class Entry:
    """A game as a list shows it. One that is not over has no 3BV, nor what follows from it."""

    id: str
    started: int
    mode: Mode
    status: Status
    marks: list[str]
    seconds: float
    clicks: Clicks
    bbbv: int | None
    solved_bbbv: int | None
    bbbv_per_second: float | None
    ioe: float | None

    @classmethod
    def of(cls, row: sqlite3.Row) -> Self:
        solved, clicks = row["solved_bbbv"], clicks_of(row)
        return cls(
            row["id"],
            row["started"],
            mode_of(row),
            Status(row["status"]),
            row["marks"].split(),
            row["seconds"],
            clicks,
            row["bbbv"],
            solved,
            None if solved is None else bbbv_per_second(solved, row["seconds"]),
            None if solved is None else ioe(solved, clicks),
        )


@dataclass(frozen=True, slots=True)
class Period:
    """A run of games. The means are over its wins, and None if it has none."""

    started: int
    games: int
    wins: int
    seconds: float | None
    bbbv_per_second: float | None


@dataclass(frozen=True, slots=True)
class Statistics:
    games: int
    wins: int
    marked_games: int
    marked_wins: int
    streak: int
    best_streak: int
    best_times: list[Entry]
    trend: list[Period]  # oldest first


@dataclass(frozen=True, slots=True)
class Missed:
    """The deductions missed in the latest games, by rule, commonest first."""

    rules: list[tuple[str, int]]
    reviewed: int
    unreviewed: list[str]  # the ids of games that `note_missed` has still to hear of


def modes(store: Store) -> list[tuple[Mode, int]]:
    """Each mode with its number of games, the one played last first."""
    with store.reading() as db:
        found = db.execute(
            f"SELECT {_MODE}, count(*) AS games FROM games GROUP BY {_MODE} "
            "ORDER BY max(started) DESC"
        )
        return [(mode_of(row), row["games"]) for row in found]


def entries(store: Store, mode: Mode | None = None, limit: int = 20, skip: int = 0) -> list[Entry]:
    """Games that have begun, newest first."""
    with store.reading() as db:
        found = db.execute(
            f"SELECT * FROM games WHERE {_IN_MODE if mode else 'true'} AND status != 'ready' "
            "ORDER BY started DESC LIMIT :limit OFFSET :skip",
            (mode_columns(mode) if mode else {}) | {"limit": limit, "skip": skip},
        )
        return [Entry.of(row) for row in found]


def statistics(store: Store, mode: Mode) -> Statistics:
    columns = mode_columns(mode)
    with store.reading() as db:
        # One letter a game, small if it is marked: a row for each would take ten times as long.
        (results,) = db.execute(
            f"""SELECT coalesce(group_concat(letter, ''), '') FROM (
                SELECT iif(marks = '', iif(status = 'won', 'W', 'L'), iif(status = 'won', 'w', 'l'))
                AS letter FROM games WHERE {_IN_MODE} AND {_FINISHED} ORDER BY started)""",
            columns,
        ).fetchone()
        best = db.execute(
            f"""SELECT * FROM games INDEXED BY best_times WHERE {_IN_MODE}
                AND status = 'won' AND marks = '' ORDER BY seconds LIMIT {BEST_TIMES}""",
            columns,
        ).fetchall()
        latest = db.execute(
            f"""SELECT started, status, seconds, bbbv FROM games WHERE {_IN_MODE}
                AND {_FINISHED} AND marks = '' ORDER BY started DESC LIMIT {TREND_GAMES}""",
            columns,
        ).fetchall()
    unmarked = results.replace("w", "").replace("l", "")
    streaks = unmarked.split("L")
    return Statistics(
        games=len(unmarked),
        wins=unmarked.count("W"),
        marked_games=len(results) - len(unmarked),
        marked_wins=results.count("w"),
        streak=len(streaks[-1]),
        best_streak=max(map(len, streaks)),
        best_times=[Entry.of(row) for row in best],
        trend=_trend(latest),
    )


def _trend(latest: list[sqlite3.Row]) -> list[Period]:
    """Equal runs that end with the newest game. A few oldest games may be left over."""
    length = max(SHORTEST_PERIOD, math.ceil(len(latest) / TREND_PERIODS))
    starts = range(0, len(latest) - length + 1, length)
    return [_period(latest[first : first + length]) for first in reversed(starts)]


def _period(games: list[sqlite3.Row]) -> Period:
    wins = [game for game in games if game["status"] == "won"]
    speeds = [speed for win in wins if (speed := bbbv_per_second(win["bbbv"], win["seconds"]))]
    return Period(
        started=games[-1]["started"],
        games=len(games),
        wins=len(wins),
        seconds=fmean(win["seconds"] for win in wins) if wins else None,
        bbbv_per_second=fmean(speeds) if speeds else None,
    )


def missed(store: Store, mode: Mode) -> Missed:
    """Leaves out the games that Sapper played, and retries, which repeat another game's moves."""
    with store.reading() as db:
        latest = db.execute(
            f"""SELECT id, missed FROM games WHERE {_IN_MODE} AND {_FINISHED}
                AND NOT instr(marks, '{Mark.AUTO}') AND NOT instr(marks, '{Mark.RETRY}')
                ORDER BY started DESC LIMIT {MISSED_GAMES}""",
            mode_columns(mode),
        ).fetchall()
    unreviewed = [game["id"] for game in latest if game["missed"] is None]
    rules: Counter[str] = Counter()
    for game in latest:
        rules.update(json.loads(game["missed"] or "{}"))
    return Missed(rules.most_common(), len(latest) - len(unreviewed), unreviewed)


def note_missed(store: Store, game_id: str, rules: Counter[str]) -> None:
    """Keep what a finished game's review found, so that it need not be reviewed again."""
    with store.writing() as db:
        db.execute("UPDATE games SET missed = ? WHERE id = ?", [json.dumps(rules), game_id])
