"""No-guess boards a CPU-second beside the peers, the time to a graded board, and heat maps.

Run `python -m benchmarks.boards [--seed N] [--seconds S] [--heat-maps FOLDER]`. Tatham's
generator is `sgt-mines`, from Debian's sgt-puzzles.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import ms_toollib
import numpy as np
from PIL import Image

import sapper
from sapper import Grade, Size

TARGETS = {"30x16/99": 5, "30x16/130": 3, "30x16/170": 2}  # times the fastest peer
MAPPED = {"30x16/170": 4000, "50x50/500": 2000, "100x100/2000": 500}  # boards for a heat map
LARGE = ["50x50/500", "100x100/2000", "100x100/3000", "255x255/13000", "255x255/20000"]
SGT_MINES = shutil.which("sgt-mines", path=f"{os.getenv('PATH')}{os.pathsep}/usr/games")


def rate(make: Callable[[], object], seconds: float) -> float:
    """Calls with a true result, a CPU-second."""
    made, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        made += bool(make())
    return made / spent


def command_rate(command: list[str], count: int) -> float:
    """Boards a CPU-second from a command that prints one a line, start-up included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    lines = subprocess.run(command, check=True, capture_output=True).stdout.count(b"\n")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert lines == count
    return count / (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def our_rate(size: Size, seed: int, seconds: float) -> float:
    boards = sapper.generate_many(size, count=10**9, no_guess=True, seed=seed)
    return rate(lambda: next(boards), seconds)


def our_command_rate(size: Size, seed: int, count: int) -> float:
    options = f"generate --size {size} --no-guess --count {count} --seed {seed} --json"
    return command_rate([sys.executable, "-m", "sapper", *options.split()], count)


def tatham_rate(size: Size, seed: int, seconds: float) -> float:
    if SGT_MINES is None:
        return float("nan")
    count = max(10, int(seconds * (30 if size.mines > 150 else 300)))
    board = f"{size.width}x{size.height}n{size.mines}#{seed}"
    return command_rate([SGT_MINES, "--generate", str(count), board], count)


def toollib_rate(size: Size, seconds: float) -> float:
    """It takes no seed, and says whether it succeeded."""
    arguments = size.height, size.width, size.mines, size.height // 2, size.width // 2
    return rate(lambda: ms_toollib.laymine_solvable_adjust(*arguments)[1], seconds)


def print_rates(seed: int, seconds: float) -> None:
    names = "library", "command", "Tatham", "ms_toollib", "library x", "command x", "target x"
    print(f"{'Boards a CPU-second':<22}" + "".join(f"{name:>12}" for name in names))
    for text, target in TARGETS.items():
        size = Size.parse(text)
        library = our_rate(size, seed, seconds)
        command = our_command_rate(size, seed, int(library * seconds))
        peers = tatham_rate(size, seed, seconds), toollib_rate(size, seconds)
        ratios = np.array([library, command]) / np.nanmax(peers)
        counts = "".join(f"{figure:>12,.0f}" for figure in (library, command, *peers))
        print(f"{text:<22}{counts}{ratios[0]:>12.1f}{ratios[1]:>12.1f}{target:>12}")


def print_times(size: str, grade: Grade | None, seed: int, count: int) -> None:
    """One call a board, as the page makes it, with the first click anywhere."""
    random, board, times, uniform = np.random.default_rng(seed), Size.parse(size), [], 0
    for _ in range(count):
        row, col, board_seed = random.integers([board.height, board.width, 2**53])
        began = time.process_time()
        made = sapper.generate(size, no_guess=True, grade=grade, start=(row, col), seed=board_seed)
        times.append(1000 * (time.process_time() - began))
        uniform += made.uniform
    name = f"{size} {grade or ''}"
    print(f"{name:<22}{count:>12}{uniform:>12}{np.mean(times):>12.2f}{max(times):>12.1f}")


def draw_heat_map(size: str, count: int, seed: int, folder: Path) -> None:
    """Mid grey is the board's density, black no mines and white twice as many."""
    total = sum(
        board.layout.astype(int)
        for board in sapper.generate_many(size, count=count, no_guess=True, seed=seed)
    )
    heat = total / total[total > 0].mean()
    picture = Image.fromarray(np.clip(128 * heat, 0, 255).astype(np.uint8))
    path = folder / f"{size.replace('/', '-')}.png"
    scale = 600 // picture.width
    picture.resize((scale * picture.width, scale * picture.height), Image.NEAREST).save(path)
    lines = np.concatenate([np.ma.masked_equal(heat, 0).mean(axis) for axis in (0, 1)])
    corners = heat[[0, 0, -1, -1], [0, -1, 0, -1]].mean()
    print(f"{path}: rows and columns {lines.min():.2f} to {lines.max():.2f}, corners {corners:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=2.0, help="for each rate")
    parser.add_argument("--heat-maps", type=Path, metavar="FOLDER", help="draw these instead")
    arguments = parser.parse_args()
    sapper.generate("beginner", no_guess=True)  # compiles, or loads
    if arguments.heat_maps:
        arguments.heat_maps.mkdir(parents=True, exist_ok=True)
        for size, count in MAPPED.items():
            draw_heat_map(size, count, arguments.seed, arguments.heat_maps)
        return
    print_rates(arguments.seed, arguments.seconds)
    names = "boards", "uniform", "mean", "worst"
    print(f"\n{'CPU milliseconds':<22}" + "".join(f"{name:>12}" for name in names))
    for grade in (None, *Grade):
        print_times("30x16/99", grade, arguments.seed, 200)
    for size in LARGE:
        print_times(size, None, arguments.seed, 5)


if __name__ == "__main__":
    main()
