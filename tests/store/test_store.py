import copy
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from sapper import Game
from sapper.position import cells_where
from sapper.store import Mark, Record, Store, StoreError, database
from sapper.store.exchange import export_lines
from tests.games import on_rows, wander
from tests.store.records import assorted, facts

FIXTURES = Path(__file__).parent / "fixtures"


def test_games_come_back_as_they_were(store):
    for record in assorted():
        assert store.save(record)
    with Store() as again:
        assert [facts(again.load(each)) for each in again.ids()] == list(map(facts, assorted()))
        assert again.unfinished().id == "game-3"
        assert again.last_finished().id == "game-1"
        assert again.load("nothing") is None


def test_each_move_is_saved_as_it_is_made(store):
    record = Record(Game(9, 9, 10, seed=5))
    record.game.toggle_flag((0, 0))
    record.game.toggle_flag((0, 0))
    for action in wander(5).actions:
        assert store.save(record)
        assert facts(store.unfinished()) == facts(record)
        record.game.play(action)
    store.save(record)
    assert facts(store.load(record.id)) == facts(record)
    assert store.unfinished() is None


@pytest.mark.skipif(sys.platform == "win32", reason="it needs fork")
def test_two_processes_killed_at_any_moment_lose_nothing(folder):
    command = [sys.executable, Path(__file__).with_name("crashes.py")]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert result.stdout == "24 kills\n", result.stderr


def test_many_first_runs_at_once(folder):
    gate, saved = threading.Barrier(8), []

    def first_run(record):
        gate.wait()
        with Store() as store:
            saved.append(store.save(record) or store.problem)

    threads = [threading.Thread(target=first_run, args=[Record(wander(n))]) for n in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert saved == [True] * 8


def test_one_game_played_on_in_two_places_is_kept_twice(store):
    ours = Record(on_rows("*.*. .... *... ...."))
    ours.game.open((1, 1))
    store.save(ours)
    with Store() as other:
        theirs = other.load(ours.id)
        theirs.game.open((0, 0))
        other.save(theirs)
    store.save(ours)  # merely out of date
    assert store.ids() == [theirs.id]
    for cell in (3, 3), (0, 1):
        ours.game.open(cell)
        store.save(ours)
    assert store.ids() == [theirs.id, ours.id]
    for record in ours, theirs:
        assert store.load(record.id).game.actions == record.game.actions
        assert store.load(record.id).marks == {Mark.RETRY}


def test_a_mark_is_never_lost(store):
    record = Record(wander(1, most_moves=3))
    store.save(record)
    twin = copy.deepcopy(record)
    twin.marks.add(Mark.HINT)
    store.save(twin)
    record.game.toggle_flag(cells_where(record.game.layout)[0])
    store.save(record)
    assert store.load(record.id).marks == record.marks == {"hint"}


def test_a_deleted_game_stays_deleted(store):
    records = assorted()
    for record in records:
        store.save(record)
    assert store.delete(["game-0", "nothing"]) == 1
    store.save(records[0])
    assert store.ids() == ["game-1", "game-2", "game-3"]
    store.delete(store.ids())
    with store.reading() as db:
        assert not db.execute("SELECT game FROM moves UNION SELECT game FROM layouts").fetchall()


def test_settings(store):
    store.save_settings({"level": "expert", "odd'name": [1, None]})
    store.save_settings({"level": "beginner"})
    with Store() as again:
        assert again.settings() == {"level": "beginner", "odd'name": [1, None]}


def test_a_full_disk_is_reported_and_then_caught_up_with(store):
    small, large = assorted()[0], Record(Game(255, 255, 9000, seed=1))
    store.save(small)
    large.game.open((9, 9))
    with store.writing() as db:
        db.execute("PRAGMA max_page_count = 1")  # no more than it has
    assert not store.save(large)
    assert "the disk is full" in store.problem
    assert store.ids() == [small.id]
    with store.writing() as db:
        db.execute("PRAGMA max_page_count = 100000")
    assert store.save(large)
    assert store.problem is None
    assert facts(store.load(large.id)) == facts(large)


def overwrite(path, at):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(b"\xff" * 600)


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: overwrite(path, 0), "is damaged"),
        (lambda path: overwrite(path, 3 * 4096), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "is damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "from a newer release"),
    ],
)
def test_a_file_in_doubt_is_left_alone_and_play_goes_on(folder, spoil, message):
    with Store() as store:
        store.save(assorted()[0])
    spoil(store.path)
    before = store.path.read_bytes()
    with Store() as store:
        record = assorted()[1]
        assert not store.save(record)
        assert message in store.problem
        assert facts(store.load(record.id)) == facts(record)
    with pytest.raises(StoreError, match=message):
        Store(strict=True)
    assert store.path.read_bytes() == before


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    with Store(tmp_path / "file" / "data") as store:
        assert "Not a directory" in store.problem


@pytest.mark.parametrize("version", range(1, database.VERSION + 1))
def test_the_file_of_every_release_still_opens(folder, version):
    folder.mkdir()
    shutil.copy(FIXTURES / f"schema-{version}.sqlite", folder / database.FILE_NAME)
    with Store(strict=True) as store:
        assert "".join(export_lines(store)) == (FIXTURES / "export-1.jsonl").read_text()
        statuses = [store.load(each).game.status for each in store.ids()]
        assert statuses == ["won", "lost", "playing", "ready"]
        assert store.settings() == {"theme": "dark"}
        assert store.save(Record(wander(9)))


def test_an_upgrade_is_all_or_nothing(folder, monkeypatch):
    with Store() as store:
        store.save(assorted()[0])
    upgrade = ["ALTER TABLE games ADD note TEXT", "NONSENSE"]
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, upgrade])
    monkeypatch.setattr(database, "VERSION", database.VERSION + 1)
    with pytest.raises(StoreError):
        Store(strict=True)
    upgrade.pop()
    with Store(strict=True) as store:
        assert facts(store.load("game-0")) == facts(assorted()[0])
