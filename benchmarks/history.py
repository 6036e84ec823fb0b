"""Timings of saving, statistics, replays and reviews: `python -m benchmarks.history`."""

import io
import random
import statistics
import tempfile
import time

import sapper
from sapper.formats.replay import read_replay
from sapper.position import cells_where
from sapper.store import Clicks, Record, Store, exchange
from sapper.store import statistics as history
from tests.formats.replays import Tape, avf

SEED = 1
STORED_GAMES = 100_000
REVIEWED = {"9x9/10": 30, "30x16/99": 30, "100x100/2000": 1, "255x255/13000": 1}


def played(size, seed):
    """A whole game. Its player sees the mines, so that it lasts, but takes proved cells where
    there are any, and makes a needless guess at one turn in twenty."""
    dice, game = random.Random(seed), sapper.Game(size.width, size.height, size.mines, seed=seed)
    game.open((size.height // 2, size.width // 2))
    layout = game.layout
    while not game.over:
        analysis = sapper.analyse(game.position)
        cells = cells_where(analysis.safe_mask)
        if not cells or dice.random() < 0.05:
            cells = [dice.choice(cells_where(game.position.covered & ~layout))]
        for cell in cells:
            game.play(sapper.Action("open", cell, len(game.actions) / 100))
    return game


def milliseconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - began)


def report(name, times):
    print(f"{name:58}{statistics.median(times):10.2f}{max(times):10.2f}", flush=True)


def time_reviews():
    sapper.review(played(sapper.Size.parse("expert"), 0))  # loads the kernels
    for name, count in REVIEWED.items():
        games = [played(sapper.Size.parse(name), SEED + n) for n in range(count)]
        moves = round(statistics.mean(len(game.actions) for game in games))
        report(f"Review {name}, {moves:,} moves", [milliseconds(sapper.review, g) for g in games])
        files = [avf(Tape.of(game)) for game in games]
        report("  read its replay", [milliseconds(read_replay, file) for file in files])


def time_saves(store, game):
    record, times = Record(sapper.Game.from_layout(game.layout, game.start)), []
    for action in game.actions:
        record.game.play(action)
        record.clicks.add(action.kind)
        times.append(milliseconds(store.save, record))
    report("Save a move", times)
    return record


def fill(store, record):
    """Copies of one Expert game with results and times of their own: all in one mode, which is
    the slowest case."""
    with store.writing() as db:
        db.create_function("dice", 0, random.Random(SEED).random)
        db.execute(
            """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
            INSERT INTO games SELECT NULL, id || i, started - 60000 * i, width, height, mines,
                start, no_guess, grade, NULL, NULL, iif(dice() < 0.1, 'hint', ''),
                40 + 200 * dice(), left_clicks, right_clicks, chord_clicks,
                iif(dice() < 0.35, 'won', 'lost'), move_count, bbbv, solved_bbbv, '{"1-2": 1}'
            FROM games, n WHERE id = ?""",
            [STORED_GAMES - 1, record.id],
        )
        db.execute("INSERT INTO layouts SELECT key, bitmap FROM games, layouts WHERE key > 1")
        db.execute("INSERT INTO moves SELECT key, first, run FROM games, moves WHERE key > 1")


def open_statistics(store):
    """All that the statistics screen asks for."""
    (mode, _), *_ = history.modes(store)
    return (
        history.statistics(store, mode),
        history.entries(store, mode),
        history.missed(store, mode),
    )


def time_history(folder, game):
    with Store(folder, strict=True) as store:
        fill(store, time_saves(store, game))
    size = store.path.stat().st_size >> 20
    report(f"Open and check {STORED_GAMES:,} games, {size} MB", [milliseconds(Store, folder)])
    with Store(folder, strict=True) as store:
        report("Their statistics", [milliseconds(open_statistics, store) for _ in range(7)])
        time_saves(store, game)


def time_exchange(folder, game):
    with Store(f"{folder}/from") as source, Store(f"{folder}/to") as target:
        for _ in range(200):
            source.save(Record(game, clicks=Clicks.of(game)))
        lines = []
        report(
            "Export 200 Expert games", [milliseconds(lines.extend, exchange.export_lines(source))]
        )
        file = io.BytesIO("".join(lines).encode())
        report("Import them", [milliseconds(exchange.import_file, target, file)])


def main():
    print(f"{'Milliseconds':58}{'median':>10}{'worst':>10}")
    game = played(sapper.Size.parse("expert"), SEED)
    with tempfile.TemporaryDirectory() as folder:
        time_history(folder, game)
        time_exchange(folder, game)
    time_reviews()


if __name__ == "__main__":
    main()
