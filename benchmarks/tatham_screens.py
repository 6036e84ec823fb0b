"""Screenshots of a real program, Simon Tatham's Mines, showing games whose cells are known."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageGrab

from sapper.position import FLAG, Position
from training.pictures.games import midgame
from training.pictures.scenes import Scene, compress

PROGRAM = shutil.which("sgt-mines", path=f"{os.environ['PATH']}:/usr/games")
AVAILABLE = bool(PROGRAM and shutil.which("Xvfb"))


@contextmanager
def _running(command: list[str], **options) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def _saved_game(cells: np.ndarray, mines: np.ndarray) -> str:
    size = f"{cells.shape[1]}x{cells.shape[0]}n{mines.sum()}"
    moves = [f"O{x},{y}" for y, x in np.argwhere(cells >= 0)]
    moves += [f"F{x},{y}" for y, x in np.argwhere(cells == FLAG)]
    fields = {
        "SAVEFILE": "Simon Tatham's Portable Puzzle Collection",
        "VERSION": "1",
        "GAME": "Mines",
        "PARAMS": size,
        "CPARAMS": size,
        "DESC": "u" + np.packbits(mines).tobytes().hex()[: (mines.size + 3) // 4],
        "NSTATES": "2",
        "STATEPOS": "2",
        "MOVE": ";".join(moves),
    }
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields.items())


def _window(display: str) -> Image.Image:
    """The one window on a black screen, once it has stopped changing."""
    last = None
    for _ in range(100):
        time.sleep(0.25)
        screen = ImageGrab.grab(xdisplay=display)
        if screen.getbbox() and screen == last:
            return screen.crop(screen.getbbox())
        last = screen
    raise TimeoutError("sgt-mines drew no window.")


def scenes(rng: Generator, count: int) -> Iterator[Scene]:
    server = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1300x800x24"]
    with (
        tempfile.TemporaryDirectory() as folder,
        _running(server, stdout=subprocess.PIPE, text=True) as xvfb,
    ):
        display, saved = f":{xvfb.stdout.readline().strip()}", Path(folder, "game")
        for index in range(count):
            cells, mines = midgame(rng, *[(9, 9), (16, 16), (16, 30)][index % 3])
            saved.write_text(_saved_game(cells, mines))
            tile = str(rng.integers(16, 40))
            settings = {"DISPLAY": display, "MINES_TILESIZE": tile, "NO_AT_BRIDGE": "1"}
            with _running([PROGRAM, str(saved)], env=os.environ | settings):
                image = _window(display)
            scale = rng.choice([1, rng.uniform(0.8, 1.5)])
            image = image.resize([round(side * scale) for side in image.size])
            yield Scene(compress(rng, np.asarray(image)), Position(cells))
