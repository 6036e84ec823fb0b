"""Export and import: the whole history as JSON Lines, as docs/history.md describes."""

import io
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Annotated, BinaryIO, Literal

import numpy as np
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from sapper.errors import SapperError, UnreadableError
from sapper.formats.replay import Clicks
from sapper.game import Action, Game, Status
from sapper.position import Size, Start
from sapper.position.masks import Mask
from sapper.store import rows
from sapper.store.record import Record
from sapper.store.store import Store

FORMAT, VERSION = "sapper-history", 1
BATCH_MOVES = 20_000  # a transaction's worth: a game in play waits no longer than one takes
LONGEST_LINE = 2**25  # characters: room for a million moves
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)

Word = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Seconds = Annotated[float, Field(ge=0, le=1e9)]


class ClickCounts(BaseModel):
    left: Count
    right: Count
    chord: Count


class Line(BaseModel):
    """One game. Keys that this release does not know are passed over."""

    model_config = ConfigDict(allow_inf_nan=False)

    id: Word
    started: AwareDatetime
    width: Count
    height: Count
    mine_count: Count
    start: Literal["zero", "safe"] | None
    no_guess: bool
    grade: Word | None
    start_cell: tuple[Count, Count] | None
    marks: list[Word] = Field(max_length=64)
    status: Literal["ready", "playing", "won", "lost"]
    seconds: Seconds
    clicks: ClickCounts
    layout: list[Annotated[str, Field(pattern=r"^[.*]+$")]] | None
    moves: list[tuple[Literal["open", "flag", "chord"], Count, Count, Seconds]]


@dataclass(slots=True)
class Imported:
    added: int = 0  # new games, and games that the file takes further
    known: int = 0
    faults: list[str] = field(default_factory=list)  # a sentence for each line left out


def export_lines(store: Store, unfinished: bool = True) -> Iterator[str]:
    """Every game, oldest first, between a first and a last line. Each line ends in a newline."""
    yield _dump({"format": FORMAT, "version": VERSION})
    count = 0
    for game_id in store.ids():
        with store.reading() as db:
            row = rows.find(db, game_id)
            if row is None or not (unfinished or row["status"] in ("won", "lost")):
                continue
            layout, moves = rows.layout_of(db, row), rows.moves_of(db, row)
        count += 1
        yield _dump(
            {
                "id": row["id"],
                "started": (EPOCH + row["started"] * MILLISECOND).isoformat("T", "milliseconds"),
                "width": row["width"],
                "height": row["height"],
                "mine_count": row["mines"],
                "start": row["start"],
                "no_guess": bool(row["no_guess"]),
                "grade": row["grade"],
                "start_cell": rows.start_cell_of(row),
                "marks": row["marks"].split(),
                "status": row["status"],
                "seconds": row["seconds"],
                "clicks": asdict(rows.clicks_of(row)),
                "layout": None if layout is None else _draw(layout),
                "moves": moves,
            }
        )
    yield _dump({"end": FORMAT, "games": count})


def import_file(
    store: Store, file: BinaryIO, watch: Callable[[Iterable[str]], Iterable[str]] = iter
) -> Imported:
    """Add the games of an export. A faulty line is reported, and the rest go in all the same.

    The lines pass through `watch`, which may show progress.
    """
    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace")
    lines = watch(iter(lambda: text.readline(LONGEST_LINE), ""))
    result = Imported()
    batch: list[Record] = []
    moves = 0
    for record in _records(lines, result.faults):
        batch.append(record)
        moves += len(record.game.actions) + 100  # a game's row costs about as much as 100 moves
        if moves >= BATCH_MOVES:
            _add(store, batch, result)
            batch, moves = [], 0
    _add(store, batch, result)
    return result


def _add(store: Store, batch: list[Record], result: Imported) -> None:
    with store.writing() as db:
        added = sum(rows.write(db, record)[1] for record in batch)
    result.added += added
    result.known += len(batch) - added


def _records(lines: Iterable[str], faults: list[str]) -> Iterator[Record]:
    begun = ended = False
    for number, text in enumerate(lines, 1):
        if not text.strip():
            continue
        entry = _load(text)
        if not begun or "format" in entry:  # several exports may be joined in one file
            _check_header(entry)
            begun, ended = True, False
        elif entry.get("end") == FORMAT:
            ended = True
        elif not entry:
            faults.append(f"Line {number} is not a JSON object.")
        else:
            try:
                yield _record(Line.model_validate(entry))
            except ValidationError as error:
                first = error.errors()[0]
                faults.append(f"Line {number}: {'.'.join(map(str, first['loc']))}: {first['msg']}.")
            except SapperError as error:
                faults.append(f"Line {number}: {error}")
    if not begun:
        raise UnreadableError("The file is empty.")
    if not ended:
        faults.append("The file is cut short: its last line is missing, and perhaps some games.")


def _load(text: str) -> dict[str, object]:
    try:
        entry = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return entry if isinstance(entry, dict) else {}


def _check_header(entry: dict[str, object]) -> None:
    version = entry.get("version")
    if entry.get("format") != FORMAT or not isinstance(version, int):
        raise UnreadableError(
            "The file is not a history exported by Sapper: that is UTF-8 text, whose first line "
            f'holds "format":"{FORMAT}".'
        )
    if version > VERSION:
        raise UnreadableError("The file is from a newer release of Sapper. Upgrade to import it.")


def _record(line: Line) -> Record:
    game = _unplayed(line)
    for number, (kind, row, col, seconds) in enumerate(line.moves, 1):
        if not game.play(Action(kind, (row, col), seconds)):
            raise UnreadableError(f"Move {number} cannot be made.")
    if line.layout is None and game.status is not Status.READY:
        raise UnreadableError("The game has begun, but has no layout.")
    if game.status != line.status:
        raise UnreadableError(f"The moves leave the game {game.status}, not {line.status}.")
    return Record(
        game,
        no_guess=line.no_guess,
        grade=line.grade,
        start_cell=line.start_cell and game.position.check(line.start_cell),
        marks=set(line.marks),
        clicks=Clicks(**line.clicks.model_dump()),
        clock=line.seconds,
        id=line.id,
        started=_milliseconds(line.started),
    )


def _milliseconds(moment: datetime) -> int:
    if not 1970 <= moment.year < 9999:
        raise UnreadableError(f"No game was started in the year {moment.year}.")
    return (moment - EPOCH) // MILLISECOND


def _unplayed(line: Line) -> Game:
    size = Size(line.width, line.height, line.mine_count)
    if line.layout is None:
        return Game(size.width, size.height, size.mines, line.start or Start.ZERO)
    if len(line.layout) != size.height or {len(row) for row in line.layout} != {size.width}:
        raise UnreadableError(f"The layout is not {size.height} rows of {size.width} cells.")
    mined = np.frombuffer("".join(line.layout).encode(), np.uint8) == ord("*")
    if mined.sum() != size.mines:
        raise UnreadableError(f"The layout has {mined.sum()} mines, not {size.mines}.")
    return Game.from_layout(mined.reshape(size.height, size.width), line.start)


def _draw(layout: Mask) -> list[str]:
    return [row.tobytes().decode() for row in np.where(layout, b"*", b".")]


def _dump(entry: dict[str, object]) -> str:
    return json.dumps(entry, separators=(",", ":")) + "\n"
