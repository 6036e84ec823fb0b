"""Compile every kernel into the disk cache: `python -m sapper.warm`."""

import signal
from contextlib import suppress
from enum import Enum
from pathlib import Path

from sapper.engine.cache import cache_folder


class Part(Enum):
    """A part of the engine that takes seconds to compile, by the name of its entry point."""

    ODDS = "count_position"
    BOARDS = "attempt"
    GUESSES = "advise"
    SELF_PLAY = "play_seeds"

    @property
    def compiled(self) -> bool:
        return any(cache_folder().glob(f"*/*.{self.value}-*.nbc"))


def _marker() -> Path:
    return cache_folder() / "warm"


def is_warm() -> bool:
    """Whether all kernels are on disk, so that no call will wait for the compiler."""
    return _marker().exists()


def warm() -> None:
    """Call each entry point once, those that a player needs soonest first."""
    import sapper
    from sapper.analysis import find_layout
    from sapper.guess import fifty_fifties, play_games

    game = sapper.Game(9, 9, 10, seed=0)
    game.open((4, 4))
    sapper.Game.from_layout(game.layout)
    sapper.analyse(game.position)
    find_layout(game.position)
    sapper.generate("beginner", no_guess=True, seed=0)
    sapper.best_move(game.position)
    fifty_fifties(game.position)
    play_games(game.size, "zero", "fast", [0])
    with suppress(OSError):  # with nowhere to keep them, each process compiles its own
        _marker().touch()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the compiler would swallow Ctrl-C
    warm()
