import json
import random
from contextlib import suppress

import numpy as np
import pytest

from sapper import UnreadableError
from sapper.formats.replay import MAX_BYTES, Clicks, read_replay, recording
from sapper.reviewer.figures import measure
from tests.formats.replays import WRITERS, Tape, avf, evf, rmv
from tests.games import wander

ROWS = "*.*. .... *... ...."  # R2C2 is a 3, R2C4 a 1, and the bottom right corner is an opening
every_format = pytest.mark.parametrize("name", WRITERS)


def played(script, write=lambda tape: evf(tape, 3), **options):
    return read_replay(write(Tape.typed(ROWS, script, **options)))


def test_real_replays_match_the_reference(reference_data):
    lines = (reference_data / "replays" / "expected.jsonl").read_text().splitlines()
    assert len(lines) >= 18
    for expected in map(json.loads, lines):
        path = reference_data / "replays" / expected["file"]
        replay = read_replay(path)
        game, figures = replay.game, measure(replay.game, replay.clicks, replay.seconds)
        assert expected == {
            "file": path.name,
            "width": game.width,
            "height": game.height,
            "mines": game.mine_count,
            "time": replay.seconds,
            "bbbv": figures.bbbv,
            "bbbv_solved": figures.solved_bbbv,
            "openings": figures.openings,
            "islands": figures.islands,
            "won": game.status == "won",
            "left": replay.clicks.left,
            "right": replay.clicks.right,
            "double": replay.clicks.chord,
            "mine_cells_row_col": np.argwhere(game.layout).tolist(),
        }
        assert read_replay(path.read_bytes()).game.actions == game.actions  # with no name


@every_format
def test_a_written_game_reads_back(name):
    for seed in range(12):
        game = wander(seed, (11, 7, 9))
        replay = read_replay(WRITERS[name](Tape.of(game)), name if seed % 2 else "")
        assert (replay.game.layout == game.layout).all()
        assert (replay.game.actions, replay.game.status) == (game.actions, game.status)
        assert (replay.clicks, replay.seconds) == (Clicks.of(game), game.actions[-1].seconds)


@every_format
def test_every_cut_is_named(name):
    data = WRITERS[name](Tape.of(wander(1, (6, 5, 4))))
    for length in range(1, len(data)):
        with pytest.raises(UnreadableError, match="cut short: it ends inside its"):
            read_replay(data[:length], name)


@every_format
def test_damage_gives_a_game_or_a_message(name):
    dice, refused = random.Random(name), 0
    whole = WRITERS[name](Tape.of(wander(2, (6, 5, 4))))
    for _ in range(400):
        data = bytearray(whole)
        for _ in range(dice.randint(1, 4)):
            at = dice.randrange(dice.choice([40, len(data)]))
            data[at : at + dice.choice([0, 1, 1, 3])] = dice.randbytes(dice.choice([0, 1, 1, 3]))
        refused += 1
        with suppress(UnreadableError):
            assert read_replay(bytes(data), name).game.actions
            refused -= 1
    assert 100 < refused < 400


@pytest.mark.parametrize(
    ("script", "clicks", "moves"),
    [
        ("lr11", (1, 0, 0), "open"),  # a release with no press, as RMV files begin
        ("lc11 lr11 lc11 lr11 lc11 lr44", (3, 0, 0), "open"),  # wasted, and off the board
        ("lc13 lr13 rc02 rr02 lc02 lr02", (2, 1, 0), "open flag"),
        ("lc13 lr13 rc13 rr13", (1, 1, 0), "open"),
        ("lc13 lr13 rc13 lc13 lr13 rr13", (1, 0, 1), "open"),  # the right press is taken back
        ("lc13 lr13 rc02 lc13 rr13 lr13", (1, 1, 1), "open flag chord"),  # a 1.5 click
        ("lc13 lr13 rc02 cc13 l13 r13", (1, 1, 1), "open flag chord"),
        ("lc13 lr13 r02 r02 mc13 mr13", (1, 1, 1), "open flag chord"),
        ("lc13 lr13 lc13 rc13 rr13 rc13 rr13 lr01", (1, 0, 2), "open"),
        ("lc13 lr13 lc13 rc13 lr44 rr44", (1, 0, 0), "open"),  # a chord let go off the board
        ("pf00 pf02 lc11 lr11", (1, 2, 0), "flag flag open"),
        ("rc00 rr00 rc00 rr00 lc11 lr11", (1, 0, 0), "flag flag open"),
        ("lc11 lr11 lc00 lr00 lc33 lr33 rc01", (2, 0, 0), "open open"),  # after the end
    ],
)
def test_what_counts_as_a_click(script, clicks, moves):
    replay = played(script)
    assert replay.clicks == Clicks(*clicks)
    assert [action.kind for action in replay.game.actions] == moves.split()


def test_shift_and_left_is_a_chord():
    replay = played("lc13 lr13 rc02 rr02 sc13 lr13", avf)
    assert (replay.clicks, replay.game.actions[-1].kind) == (Clicks(1, 1, 1), "chord")


def test_a_chord_on_a_zero_becomes_plain_opens():
    game = played("rc12 rr12 lc33 lr33 rc12 rr12 mc23 mr23").game
    assert (game.actions[-1].kind, game.actions[-1].cell) == ("open", (1, 2))


@pytest.mark.parametrize("write", [avf, lambda tape: rmv(tape, 2)])
def test_a_question_mark_comes_between_flags(write):
    script = "lc11 lr11" + " rc00 rr00" * 3
    assert played(script, write).game.flags == {(0, 0)}
    assert not played(script, write, question_marks=True).game.flags


def test_the_clock_starts_when_the_first_cell_opens():
    replay = played("rc00 rr00 lc11 lr11 lc20 lr20")
    assert [action.seconds for action in replay.game.actions] == [0, 0, 0.2]


def test_flags_placed_before_an_rmv_began():
    assert played("pf02 lr11", lambda tape: rmv(tape, 2)).game.flags == {(0, 2)}


@pytest.mark.parametrize("name", ["v2.rmv", "v4.evf"])
def test_modes(name):
    with pytest.raises(UnreadableError, match='"recursive flagging", which changes the rules'):
        played("lr11", WRITERS[name], mode=12)
    assert played("lr11", WRITERS[name], mode=10).variant == "lucky"
    assert played("lr33", WRITERS[name], mode=5).variant is None


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda tape: b"", "empty"),
        (lambda tape: b"Just some text", "not an AVF, RMV or EVF"),
        (lambda tape: bytes(MAX_BYTES + 1), "over 16 MB"),
        (lambda tape: rmv(tape, 2).replace(b"*rmv\0\2", b"*rmv\0\3"), "RMV version 3"),
        (lambda tape: avf(tape).replace(b"\1\1\1\3", b"\1\1\1\1"), "mine at R1C1 twice"),
        (lambda tape: avf(tape).replace(b"\1\1\1\3", b"\1\1\1\7"), "off its 4x4 board"),
        (lambda tape: evf(tape, 3).replace(b"\4\4\0\3", b"\4\4\0\5"), "says 5 mines"),
        (lambda tape: evf(tape, 3).replace(b"\0\3\x14", b"\0\3\0"), "0 pixels"),
        (lambda tape: evf(tape, 4).replace(b"\x52\0\0", b"\x64\0\0"), "cell or metric event"),
        (lambda tape: evf(Tape(tape.layout, tape.events, won=True), 3), "says that the game was"),
        (lambda tape: evf(Tape(tape.layout), 3), "none of its clicks"),
        (lambda tape: evf(Tape(tape.layout | True), 3), "every cell"),
        (lambda t: evf(Tape(t.layout, [("lr", 9000, 1, 1), ("lr", 0, 3, 3)]), 3), "backwards"),
    ],
)
def test_the_cause_is_named(spoil, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_replay(spoil(Tape.typed(ROWS, "lc11 lr11")))


def test_too_many_events_are_refused(monkeypatch):
    monkeypatch.setattr(recording, "MAX_EVENTS", 3)
    with pytest.raises(UnreadableError, match="more than 3 presses"):
        played("lc11 lr11 lc11 lr11")


@every_format
def test_a_wrong_extension_is_seen_through(name):
    data = WRITERS[name](Tape.typed(ROWS, "lc11 lr11"))
    for suffix in (".avf", ".RMV", ".evf", ".bin"):
        assert len(read_replay(data, f"game{suffix}").game.actions) == 1


def test_a_missing_file(tmp_path):
    with pytest.raises(UnreadableError, match="No such file"):
        read_replay(tmp_path / "gone.avf")
