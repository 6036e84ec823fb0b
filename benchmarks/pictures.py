"""How often screenshots are read with every cell right: `python -m benchmarks.pictures`.

Every picture is new, made from the seed. The generated skins are of the kinds that the reader was
trained on, in fonts that it was not. With `--art`, boards are also put together from real skins.
"""

import argparse
import itertools
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from rich.console import Console
from rich.table import Table

from benchmarks import tatham_screens
from sapper import Position, UnreadableError, analyse
from sapper.formats.picture import Reading, read_picture
from sapper.position import Side
from training.pictures import marks, skins
from training.pictures.scenes import FRAMINGS, Scene, random_scene

SkinMaker = Callable[[Generator], skins.Skin]

OUTCOMES = ("All right", "Listed", "Silent", "Other size", "Refused")
COLUMNS = (*OUTCOMES, "False wall", "False safe", "Needless doubt")


def families(names: Sequence[str], fonts: tuple[str, ...] = marks.UNSEEN_FONTS) -> list[SkinMaker]:
    return [partial(skins.random_skin, family=name, fonts=fonts) for name in names]


def pictures(seed: list[int], makers: list[SkinMaker], count: int, **options) -> Iterator[Scene]:
    """Each skin in turn, and in each framing in turn."""
    for index in range(count):
        rng, (turn, which) = np.random.default_rng([*seed, index]), divmod(index, len(makers))
        framing = FRAMINGS[(turn + which) % len(FRAMINGS)]
        yield random_scene(rng, makers[which](rng), framing, **options)


def sets(seed: int, count: int, art: Path | None) -> Iterator[tuple[str, Iterator[Scene]]]:
    seeds = ([seed, number] for number in itertools.count())
    generated = {
        "Classic, light and dark": families(skins.CLASSIC_FAMILIES, marks.TUNING_FONTS),
        "Flat tiles": families(skins.FLAT_FAMILIES),
        "Shaped tiles": families(skins.SHAPED_FAMILIES),
        "Assorted tiles": families([skins.ASSORTED]),
    }
    for name, makers in generated.items():
        yield name, pictures(next(seeds), makers, count)
    common = families(skins.CLASSIC_FAMILIES + skins.FLAT_FAMILIES)
    yield "Classic and flat, all scribbled on", pictures(next(seeds), common, count, scribbled=1)
    if art:
        from benchmarks.real_skins import real_skins

        for name, held_out in (("Real skins, tuned on", False), ("Real skins, held out", True)):
            makers = [lambda _, skin=skin: skin for skin in real_skins(art, held_out).values()]
            yield name, pictures(next(seeds), makers, count)
    if tatham_screens.AVAILABLE:
        yield "Tatham's Mines", tatham_screens.scenes(np.random.default_rng(seed), count // 5)


def overlap(reading: Reading, scene: Scene) -> tuple[tuple[slice, ...], tuple[slice, ...]]:
    """The cells that the reading and the truth have in common, as parts of each."""
    shape, (left, top, right, bottom) = reading.position.cells.shape, reading.box
    pitch = np.divide((bottom - top, right - left), shape)
    move = np.int32(np.rint((np.array((top, left)) - (scene.corner or (left, top))[::-1]) / pitch))
    first = np.maximum(move, 0)
    last = np.maximum(np.minimum(move + shape, scene.position.cells.shape), first)
    return tuple(map(slice, first - move, last - move)), tuple(map(slice, first, last))


def verdicts(reading: Reading, scene: Scene) -> list[str]:
    """One of the outcomes, and any faults.

    Listed: every wrong cell is uncertain. Silent: some wrong cell is not. Other size: rows or
    columns were lost or added, and no cell of the rest is wrong in silence.
    """
    read, truth, (ours, true) = reading.position, scene.position, overlap(reading, scene)
    doubted = np.zeros(read.cells.shape, bool)
    for cell in reading.uncertain:
        doubted[cell] = True
    wrong = reading.likeliest.cells[ours] != truth.cells[true]
    whole = read.cells.shape == wrong.shape == truth.cells.shape
    silent = (wrong & ~doubted[ours]).any() or not wrong.size
    unproved = truth.covered & ~analyse(truth).safe_mask
    outcome = "Other size" if not whole else "Listed" if wrong.any() else "All right"
    faults = {
        "False wall": (truth.cut | _sides_short(truth, true)) - read.cut,
        "False safe": (analyse(read).safe_mask[ours] & unproved[true]).any(),
        "Needless doubt": outcome == "All right" and reading.uncertain,
    }
    return ["Silent" if silent else outcome, *(name for name, found in faults.items() if found)]


def _sides_short(truth: Position, area: tuple[slice, ...]) -> set[Side]:
    """The sides on which this part of the board leaves out covered cells."""
    (rows, cols), covered = area, truth.covered
    lost = covered[: rows.start], covered[:, cols.stop :], covered[rows.stop :]
    lost += (covered[:, : cols.start],)
    return {side for side, cells in zip(Side, lost, strict=True) if cells.any()}


def measure(scenes: Iterable[Scene]) -> list[str]:
    found, seconds = [], []
    for scene in scenes:
        start = time.process_time()
        try:
            reading = read_picture(scene.data)
        except UnreadableError:
            reading = None
        seconds.append(time.process_time() - start)
        found += verdicts(reading, scene) if reading else ["Refused"]
    shares = [f"{found.count(column) / len(seconds):.0%}" for column in COLUMNS]
    return [str(len(seconds)), *shares, f"{np.median(seconds):.2f}", f"{max(seconds):.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--count", type=int, default=100, help="pictures in each set")
    parser.add_argument("--art", type=Path, help="the folder of real skins: see docs/pictures.md")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    analyse(Position.parse("1."))  # load the engine before any timing
    table = Table("Pictures", "Count", *COLUMNS, "Median CPU s", "Worst CPU s")
    for name, scenes in sets(options.seed, options.count, options.art):
        table.add_row(name, *measure(scenes))
    Console(width=190).print(table)


if __name__ == "__main__":
    main()
