import io
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from sapper import SapperError, UnreadableError
from sapper.cli.app import app
from sapper.store import Store
from sapper.store.exchange import export_lines, import_file
from tests.store.records import assorted, facts

FIXTURE = Path(__file__).parent / "fixtures" / "export-1.jsonl"
EXPORT = FIXTURE.read_text()


def add(store, text, encoding="utf-8"):
    result = import_file(store, io.BytesIO(text.encode(encoding)))
    return result.added, result.known, result.faults


def exported(store):
    return "".join(export_lines(store))


def edited(line, **changes):
    lines = EXPORT.splitlines()
    lines[line - 1] = json.dumps(json.loads(lines[line - 1]) | changes)
    return "\n".join(lines)


def history(*words, answer=None):
    return CliRunner().invoke(app, ["history", *map(str, words)], input=answer)


def test_a_round_trip_changes_nothing(store, tmp_path):
    for record in assorted():
        store.save(record)
    with Store(tmp_path / "other") as other:
        assert add(other, exported(store)) == (4, 0, [])
        assert add(other, exported(store)) == (0, 4, [])
        assert exported(other) == exported(store)
        assert [facts(other.load(each)) for each in other.ids()] == list(map(facts, assorted()))


@pytest.mark.parametrize(
    "text",
    [EXPORT, "\ufeff" + EXPORT.replace("\n", "\r\n\r\n"), EXPORT * 2, edited(2, later_key=1)],
    ids=["plain", "windows", "joined", "unknown key"],
)
def test_the_first_export_format_still_imports(store, text):
    added, _, faults = add(store, text)
    assert (added, faults, exported(store)) == (4, [], EXPORT)


def test_a_game_played_further_elsewhere_is_brought_up_to_date(store):
    moves = json.loads(EXPORT.splitlines()[1])["moves"]
    earlier = edited(2, moves=moves[:2], status="playing", seconds=moves[1][3])
    add(store, earlier)
    assert add(store, EXPORT) == (1, 3, [])
    assert add(store, earlier) == (0, 4, [])
    assert exported(store) == EXPORT


def test_a_game_that_went_two_ways_is_kept_twice_and_only_twice(store):
    add(store, EXPORT)
    branch = edited(5, moves=[["flag", 0, 0, 0.0]])
    assert add(store, branch) == (1, 3, [])
    assert add(store, branch) == add(store, EXPORT) == (0, 4, [])
    assert len(store.ids()) == 5


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"status": "lost"}, "The moves leave the game won, not lost"),
        ({"mine_count": 11}, "The layout has 10 mines, not 11"),
        ({"width": 8}, "not 9 rows of 8 cells"),
        ({"width": 999}, "out of range"),
        ({"layout": None}, ""),
        ({"moves": [["chord", 0, 0, 0]]}, "Move 1 cannot be made"),
        ({"moves": [["open", 9, 0, 0]]}, "off the board"),
        ({"seconds": float("nan")}, "seconds"),
        ({"started": "yesterday"}, "started"),
        ({"started": "0001-01-01T00:00:00+14:00"}, "year 1"),
        ({"marks": ["\x1b[2J"]}, "marks.0"),
        ({"start_cell": [0, 99]}, "off the board"),
    ],
)
def test_a_faulty_line_is_named_and_the_rest_go_in(store, changes, fault):
    added, _, (message,) = add(store, edited(2, **changes))
    assert added == 3
    assert message.startswith("Line 2: ")
    assert fault in message


def test_a_cut_file(store):
    added, _, faults = add(store, EXPORT[: EXPORT.index('"game-2"')])
    assert (added, len(faults)) == (2, 2)
    assert "cut short" in faults[1]


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        ("", "utf-8", "empty"),
        ("[" * 100_000, "utf-8", "not a history"),
        (EXPORT, "utf-16", "UTF-8"),
        (edited(1, version=2), "utf-8", "newer release"),
    ],
    ids=["empty", "nested", "utf-16", "newer"],
)
def test_other_files_are_refused(store, text, encoding, message):
    with pytest.raises(UnreadableError, match=message):
        add(store, text, encoding)
    assert not store.ids()


def test_the_commands(store, tmp_path):
    assert "Added 4 games; 0 already here" in history("import", FIXTURE).stdout
    assert "Added 0 games; 4 already here" in history("import", "-", answer=EXPORT).stdout
    assert [line.split()[0] for line in history().stdout.splitlines()] == [
        f"game-{n}" for n in (2, 1, 0)
    ]
    assert history("export", "-").stdout == EXPORT
    file = tmp_path / "out.jsonl"
    file.write_text("precious")
    assert "--force" in str(history("export", file).exception)
    assert file.read_text() == "precious"
    assert isinstance(history("export", store.path, "--force").exception, SapperError)
    history("export", file, "--force")
    assert file.read_text() == EXPORT
    assert history("import", "-", answer=EXPORT[:-40]).exit_code == 2


def test_deleting_asks_first(store):
    add(store, EXPORT)
    for words, answer in (["--all"], "n\n"), (["--all"], ""), (["game-0", "x"], "y\n"), ([], "y\n"):
        history("delete", *words, answer=answer)
        assert len(store.ids()) == 4
    history("delete", "game-1", answer="y\n")
    assert store.ids() == ["game-0", "game-2", "game-3"]
    history("delete", "--all", "--yes")
    assert not store.ids()
