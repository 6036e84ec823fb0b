"""What a worker does: play one batch of a match's games."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sapper.errors import SapperError
from sapper.generator.seeds import board_seeds
from sapper.guess import Effort, play_games
from sapper.position import Size, Start
from sapper.selfplay.bots import Bot, NamedBot, wins
from sapper.selfplay.tally import Side, Sums, Tally

Player: TypeAlias = str | Bot  # the name of one of ours, or a user's function
OUR_PLAYERS = tuple(map(str, Effort))


def read_player(player: Player) -> Player:
    """Check one of our players' names, or load a bot that is given as `module:function`."""
    if callable(player):
        return player
    if player.lower() in OUR_PLAYERS:
        return player.lower()
    if ":" in player:
        bot = NamedBot(player, str(Path.cwd()))
        bot.load()
        return bot
    raise SapperError(
        f"Unknown player {player!r}: choose from {', '.join(OUR_PLAYERS)}, "
        "or name a bot as module:function."
    )


class Games(NamedTuple):
    won: NDArray[np.float64]
    score: NDArray[np.float64]  # with luck subtracted, where the player can tell it
    side: Side


@dataclass(frozen=True)
class Match:
    """A player, and maybe a rival, on the endless run of boards that a seed stands for."""

    size: Size
    start: Start
    seed: int
    player: Player
    rival: Player | None

    @property
    def subtracts_luck(self) -> bool:
        """It costs time, and only our own players can do it."""
        return isinstance(self.player, str) and isinstance(self.rival, str)

    def play(self, first: int, count: int) -> Tally:
        """Play the boards from number `first` on."""
        seeds = board_seeds(self.seed, first, count)
        ours = self._play_as(self.player, seeds)
        if self.rival is None:
            return Tally(count, ours.side)
        theirs = self._play_as(self.rival, seeds)
        leads = Sums.of(ours.won - theirs.won), Sums.of(ours.score - theirs.score)
        return Tally(count, ours.side, theirs.side, *leads)

    def _play_as(self, player: Player, seeds: NDArray[np.uint64]) -> Games:
        self._load(player)
        began = time.thread_time()
        if isinstance(player, str):
            results = play_games(self.size, self.start, player, seeds, self.subtracts_luck)
            won, score = results.won.astype(np.float64), results.score
        else:
            outcomes = [wins(player, self.size, self.start, seed) for seed in seeds.tolist()]
            won = score = np.array(outcomes, np.float64)
        return Games(won, score, Side(int(won.sum()), time.thread_time() - began))

    def _load(self, player: Player) -> None:
        """Load or compile code now, so that start-up is not timed as play."""
        if isinstance(player, str):
            play_games(self.size, self.start, player, np.empty(0, np.uint64))
            return
        if isinstance(player, NamedBot):
            player.load()
        wins(lambda _: (0, 0), Size(1, 1, 0), self.start, 0)
