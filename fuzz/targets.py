"""Each parser, as a function of bytes, with inputs that it reads."""

import io
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

import sapper
from sapper.formats import encode
from sapper.formats.picture import read_picture
from sapper.formats.replay import read_replay
from sapper.store import Store
from sapper.store.exchange import import_file
from tests.formats.replays import WRITERS, Tape
from tests.games import wander
from training.pictures import skins
from training.pictures.boards import paint

EXPORT = Path(__file__).parents[1] / "tests" / "store" / "fixtures" / "export-1.jsonl"
GAME_ID = "9x9:4,4,m00b7d48a3e0231c419200"
GRIDS = [
    "3x2x2\n..F\n122",
    "3x2x2\nHHF\n122\nGame created by Minesweeper Explorer",
    "A title\r\n```\r\n..1x\r\n..1x\r\n```",
    "  1..\n  1F.\n111..",
    "# *1 .\n1 1 .",
    "?1-\n?1-",
    "1.\n\n1\tX\t2\n2'\ta\t\nb\tc\tX\n\n@\tproves",
    "X    2    a\n1         b",
    "[[10, 1], [11, 1], [-1, 12]]",
    '"1";"U"\n"1";"U"',
    "| 1.0 | . |\n|---|---|\n| 1 | . |",
    "⬜1\ufe0f\u20e3\n🚩1\ufe0f\u20e3",
]


def text(data):
    position = sapper.Position.parse(data.decode(errors="replace"))
    try:
        again = sapper.Position.parse(str(position))
    except sapper.SapperError as error:
        raise AssertionError("a position's own text was refused") from error
    assert again == position


def boards(data):
    sapper.read(data, name="board.mbf")


def board_seeds():
    board = sapper.read(GAME_ID).board
    texts = [
        GAME_ID,
        "mines.html#3x3%3A0%2C0%2Cu008",
        "?b=0403&m=g08",
        encode(board, ".mbf").hex(" "),
        board.code,
        "#/analyse?rows=1._1.&mines=1&cut=top&start=zero&labels=0.1.a",
    ]
    return [encode(board, ".mbf"), *(text.encode() for text in texts)]


def replay_seeds():
    return [write(Tape.of(wander(seed))) for write in WRITERS.values() for seed in range(2)]


def picture_seeds():
    chance = np.random.default_rng(1)
    cells = sapper.read(GAME_ID).position.cells
    drawn = Image.fromarray(paint(skins.random_skin(chance, "classic", ()), cells, 16))
    for kind in ("PNG", "JPEG", "WEBP"):
        drawn.save(file := io.BytesIO(), kind)
        yield file.getvalue()


@cache
def scratch_store():
    folder = tempfile.TemporaryDirectory()
    return Store(Path(folder.name)), folder  # the folder lasts as long as it is held


def export(data):
    import_file(scratch_store()[0], io.BytesIO(data))


TARGETS = {
    "text": (text, lambda: [grid.encode() for grid in GRIDS]),
    "boards": (boards, board_seeds),
    "replays": (read_replay, replay_seeds),
    "pictures": (read_picture, picture_seeds),
    "export": (export, lambda: [EXPORT.read_bytes()]),
}
