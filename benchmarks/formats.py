"""How long `sapper.read` takes on each kind of input: `python -m benchmarks.formats`."""

import statistics
import time

import numpy as np

import sapper
from sapper.formats import encode
from sapper.generator import Board

SEED = 1
SIZES = ["30x16/99", "100x100/2000", "255x255/13000"]
KEYCAPS = {str(number): f"{number}\ufe0f\u20e3" for number in range(9)}


def sources(size):
    """A position with the safe cells of its top half open, and its board, in each format."""
    game = sapper.Game(size.width, size.height, size.mines, seed=SEED)
    game.open((0, 0))
    for cell in np.argwhere(~game.layout[: size.height // 2]):
        game.open(tuple(cell))
    position, board = game.position, Board(game.layout)
    grid = "\n".join(position.rows)
    bitmap = np.packbits(board.layout).tobytes().hex()[: -(-board.layout.size // 4)]
    return {
        "native": str(position),
        ".mine": encode(position, ".mine"),
        "minesweepr": grid.translate(str.maketrans(".0", "x.")),
        "commas": "\n".join(map(",".join, position.rows)),
        "emoji": grid.translate(str.maketrans(KEYCAPS | {".": "⬜"})),
        "MBF": encode(board, ".mbf"),
        "game ID": f"{size.width}x{size.height}:0,0,u{bitmap}",
    }


def milliseconds(source):
    times = []
    for _ in range(9):
        began = time.process_time()
        sapper.read(source)
        times.append(time.process_time() - began)
    return 1000 * statistics.median(times)


def main():
    inputs = [sources(sapper.Size.parse(size)) for size in SIZES]
    print(f"{'CPU ms a read':14}" + "".join(f"{size:>15}" for size in SIZES))
    for name in inputs[0]:
        print(f"{name:14}" + "".join(f"{milliseconds(each[name]):15.2f}" for each in inputs))


if __name__ == "__main__":
    main()
