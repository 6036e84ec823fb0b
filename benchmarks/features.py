"""Each feature through each interface, at four sizes: `python -m benchmarks.features`.

The position is the last one of a seeded game at which a guess was forced, or for proofs, one from
the middle of that game. A command's time includes starting Python. The page's is the round trip to
a real server; `benchmarks.page` times the browser too.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import sapper
from benchmarks.history import played
from benchmarks.page import SERVE, wait_for_engine
from sapper.formats.picture import draw_board
from tests.formats.replays import Tape, avf
from tests.web.driving import call
from tests.web.playing import launched

SIZES = ["9x9/10", "30x16/99", "100x100/2000", "255x255/13000"]
SEED = 20


def positions(size):
    """A position with no safe cell and one with some, from a game whose guesses are lucky."""
    for seed in range(SEED, SEED + 100):
        game, stuck, easy = sapper.Game(size.width, size.height, size.mines, seed=seed), [], []
        game.open((3, 3))
        while not game.over:
            analysis = sapper.analyse(game.position)
            (easy if analysis.safe else stuck).append(analysis.position)
            lucky = sapper.position.cells_where(game.position.covered & ~game.layout)[:1]
            for cell in analysis.safe or lucky:
                game.open(cell)
        if stuck and easy:
            return stuck[-1], easy[len(easy) // 2]
    raise AssertionError(f"no game of {size} needed a guess")


def features(size, folder):
    """For each: a library call, a command's arguments, and the page's request."""
    stuck, easy = positions(size)
    replay, cell = avf(Tape.of(played(size, SEED))), sapper.next_proof(easy).cell
    for name, content in (
        ("stuck.txt", str(stuck).encode()),
        ("easy.txt", str(easy).encode()),
        ("game.avf", replay),
    ):
        (folder / name).write_bytes(content)

    def asking(position):
        return {"position": {"rows": position.rows, "mine_count": position.mine_count}}

    return {
        "read": (lambda: sapper.read(str(easy)), None, ("analyser/read", str(easy).encode())),
        "odds": (lambda: sapper.analyse(easy), "solve easy.txt", ("analysis/odds", asking(easy))),
        "proof": (
            lambda: sapper.next_proof(easy),
            f"solve easy.txt --why {easy.name(cell)}",
            ("proof/explain", asking(easy)),
        ),
        "best guess": (
            lambda: sapper.best_move(stuck),
            "solve stuck.txt",
            ("analysis/guess", asking(stuck)),
        ),
        "image": (lambda: draw_board(sapper.analyse(easy)), "solve easy.txt --image out.png", None),
        "no-guess": (
            lambda: sapper.generate(size, no_guess=True, seed=SEED),
            f"generate --size {size} --no-guess --seed {SEED}",
            None,
        ),
        "review": (
            lambda: sapper.review(folder / "game.avf"),
            "review game.avf",
            ("review/upload", replay),
        ),
        "10 games": (
            lambda: sapper.bench(size, games=10, seed=SEED, jobs=1),
            f"bench --size {size} --games 10 --seed {SEED} --jobs 1",
            None,
        ),
    }


def milliseconds(work):
    """The median of up to five runs, after one to warm up unless it is slow."""
    times = []
    while len(times) < 6 and sum(times) < 1000:
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times[1:] or times)


def run_command(arguments, folder):
    """Its milliseconds and its peak megabytes."""
    # A child's peak starts at its parent's size, so a small process launches and measures it.
    measure = (
        "import resource, subprocess, sys, time; began = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(1000 * (time.perf_counter() - began),"
        " resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    command = [sys.executable, "-c", measure, sys.executable, "-m", "sapper", *arguments.split()]
    output = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    return tuple(map(float, output.split()))


def ask(server, path, body):
    status, answer = call(server, path, body)
    assert status == 200, answer


def main():
    with tempfile.TemporaryDirectory() as name, launched(name, *SERVE) as server:
        os.environ["SAPPER_DATA_DIR"] = name
        wait_for_engine(server)
        print(f"sapper --help: {run_command('--help', name)[0]:.0f} ms")
        print(f"{'':26}{'library ms':>12}{'page ms':>10}{'command ms':>12}{'its peak MB':>13}")
        for size in map(sapper.Size.parse, SIZES):
            for feature, (work, arguments, request) in features(size, Path(name)).items():
                page = f"{milliseconds(lambda r=request: ask(server, *r)):.1f}" if request else ""
                command = (
                    "{:12.0f}{:13.0f}".format(*run_command(arguments, name)) if arguments else ""
                )
                print(
                    f"{size!s:15}{feature:11}{milliseconds(work):12.3f}{page:>10}{command}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
