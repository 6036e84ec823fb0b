"""How often screenshots are read with every cell right: `python -m benchmarks.pictures`.

Every picture is new, made from the seed. The flat and the shaped tiles are of kinds that the
reader was trained and tuned on, in fonts that it was not. The held-out tiles, cut gems and
hatching, are of kinds that it was neither trained nor tuned on, though one program draws them all.
"""

import argparse
import time
from collections.abc import Iterable, Iterator

import cv2
import numpy as np
from rich.console import Console
from rich.table import Table

from benchmarks import tatham_screens
from sapper import Position, UnreadableError, analyse
from sapper.formats.picture import Reading, read_picture
from training.pictures import marks, skins
from training.pictures.scenes import FRAMINGS, Scene, random_scene

SETS = {
    "Classic, light and dark": (skins.CLASSIC_FAMILIES, marks.TUNING_FONTS),
    "Flat tiles, unseen fonts": (skins.FLAT_FAMILIES, marks.UNSEEN_FONTS),
    "Shaped tiles, unseen fonts": (skins.SHAPED_FAMILIES, marks.UNSEEN_FONTS),
    "Held-out tiles, unseen fonts": (skins.UNSEEN_FAMILIES, marks.UNSEEN_FONTS),
}
COLUMNS = ("All right", "Flagged", "Other size", "Refused", "Silent", "False wall", "False safe")


def generated(seed: list[int], families: tuple, fonts: tuple, count: int) -> Iterator[Scene]:
    for index in range(count):
        rng = np.random.default_rng([*seed, index])
        skin = skins.random_skin(rng, families[index % len(families)], fonts)
        yield random_scene(rng, skin, FRAMINGS[index % len(FRAMINGS)])


def verdicts(reading: Reading, truth: Position) -> list[str]:
    """Flagged: every wrong cell is listed as uncertain. Silent: some wrong cell is not."""
    if reading.position.cells.shape != truth.cells.shape:
        return ["Other size"]
    wrong = set(map(tuple, np.argwhere(reading.likeliest.cells != truth.cells).tolist()))
    found = ["Silent" if wrong - set(reading.uncertain) else "Flagged" if wrong else "All right"]
    false_safe = analyse(reading.position).safe_mask & truth.covered & ~analyse(truth).safe_mask
    false_walls = truth.cut - reading.position.cut
    return found + ["False wall"] * bool(false_walls) + ["False safe"] * bool(false_safe.any())


def measure(scenes: Iterable[Scene]) -> list[str]:
    found, seconds = [], []
    for scene in scenes:
        start = time.process_time()
        try:
            reading = read_picture(scene.data)
        except UnreadableError:
            reading = None
        seconds.append(time.process_time() - start)
        found += verdicts(reading, scene.position) if reading else ["Refused"]
    shares = [f"{found.count(column) / len(seconds):.0%}" for column in COLUMNS]
    return [str(len(seconds)), *shares, f"{np.median(seconds):.2f}", f"{max(seconds):.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--count", type=int, default=60, help="pictures in each generated set")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    analyse(Position.parse("1."))  # load the engine before any timing
    table = Table("Pictures", "Count", *COLUMNS, "Median CPU s", "Worst CPU s")
    for number, (name, (families, fonts)) in enumerate(SETS.items()):
        scenes = generated([options.seed, number], families, fonts, options.count)
        table.add_row(name, *measure(scenes))
    if tatham_screens.AVAILABLE:
        scenes = tatham_screens.scenes(np.random.default_rng(options.seed), options.count // 5)
        table.add_row("Tatham's Mines, under Xvfb", *measure(scenes))
    Console(width=160).print(table)


if __name__ == "__main__":
    main()
