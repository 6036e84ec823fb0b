"""A user's own player: a function from a `Position` to the cell to open."""

import importlib
import random
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from sapper.errors import SapperError
from sapper.game import Game, Status
from sapper.position import Cell, Position, Size, Start

Bot: TypeAlias = Callable[[Position], Cell]


class BotError(SapperError):
    """A bot that cannot be loaded, that raises, or that asks for a move it cannot make."""


@dataclass(frozen=True)
class NamedBot:
    """A bot that each worker imports for itself, so that its module need not be picklable."""

    name: str  # `module:function` or `file.py:function`
    folder: str  # where the name was given

    def load(self) -> Bot:
        return _import(self.name, self.folder)

    def __call__(self, position: Position) -> Cell:
        return self.load()(position)


@cache
def _import(name: str, folder: str) -> Bot:
    module, _, attribute = name.rpartition(":")
    if module.endswith(".py"):
        folder, module = str(Path(folder, module).parent), Path(module).stem
    if folder not in sys.path:
        sys.path.insert(0, folder)
    try:
        with redirect_stdout(sys.stderr):
            found: Bot = getattr(importlib.import_module(module), attribute)
    except (Exception, SystemExit) as error:
        raise BotError(
            f"Cannot load the player {name} from {folder}: {type(error).__name__}: {error}"
        ) from error
    if not callable(found):
        raise BotError(f"The player {name} is not a function.")
    return found


def name_of(bot: Bot) -> str:
    if isinstance(bot, NamedBot):
        return bot.name
    return getattr(bot, "__name__", type(bot).__name__)


def wins(bot: Bot, size: Size, start: Start, seed: int) -> bool:
    """Let the bot play the game of this seed."""
    # A bot that rolls dice then plays a game the same way on whichever worker it lands.
    random.seed(seed)
    np.random.seed(seed >> 32)
    game = Game(size.width, size.height, size.mines, start, seed)
    while not game.over:
        _move(bot, game)
    return game.status is Status.WON


def _move(bot: Bot, game: Game) -> None:
    try:
        cell = bot(game.position)
    except (Exception, SystemExit) as error:
        raise _fault(bot, game, f"raised {error!r}", traceback.format_exc()) from None
    try:
        opened = game.open(cell)
    except (TypeError, ValueError):
        raise _fault(bot, game, f"returned {cell!r}, not a (row, col) of the board") from None
    if not opened:
        raise _fault(bot, game, f"returned {cell!r}, which is already open")


def _fault(bot: Bot, game: Game, what: str, trace: str = "") -> BotError:
    return BotError(
        f"The player {name_of(bot)} {what}, in the game of seed {game.seed}:\n"
        f"{game.position}\n{trace}".rstrip()
    )
