"""`review` and its result."""

import math
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from sapper.errors import SapperError
from sapper.formats.replay import Clicks, Replay, read_replay
from sapper.game import Action, Game, Status
from sapper.position import Cell
from sapper.reviewer import wording
from sapper.reviewer.evidence import Evidence
from sapper.reviewer.figures import Figures, measure
from sapper.reviewer.judge import judge
from sapper.reviewer.moves import JudgedMove, Judgement


@dataclass(frozen=True)
class Review:
    """`moves` has one entry for each of `game.actions`. A game still in play has no `figures`."""

    game: Game
    moves: tuple[JudgedMove, ...] = field(repr=False)
    seconds: float
    clicks: Clicks
    figures: Figures | None
    variant: str | None = None

    @property
    def won(self) -> bool:
        return self.game.status is Status.WON

    @property
    def bbbv(self) -> int | None:
        return self.figures.bbbv if self.figures else None

    @property
    def mistakes(self) -> list[JudgedMove]:
        return [move for move in self.moves if move.is_mistake]

    @property
    def survival(self) -> float | None:
        """The chance of surviving all the guesses taken, a fatal one included.

        None unless every move has a risk.
        """
        risks = [move.risk for move in self.moves if move.risk is not None]
        known = len(risks) == len(self.moves) and not self.variant
        return math.prod(1 - risk for risk in risks) if known else None

    @property
    def verdict(self) -> str:
        return wording.verdict(self.moves, self.game.status, self.survival, self.variant)

    @property
    def missed(self) -> Counter[str]:
        """The deductions missed, by their hardest rule. One overlooked twice counts once."""
        proofs = {move.missed.cell: move.missed for move in self.moves if move.missed}
        return Counter(str(proof.rule) for proof in proofs.values())

    def retry(self, move: int = 0) -> Game:
        """A game on the same mines, played up to but not including `moves[move]`."""
        return Game.from_layout(self.game.layout, self.game.start).replay(self.game.actions[:move])

    def to_json(self, highlights: bool = False) -> dict[str, Any]:
        """Plain data. `highlights` adds what a display needs to play the proofs on a board."""
        figures = "bbbv", "solved_bbbv", "bbbv_per_second", "ioe", "openings", "islands"
        return {
            "width": self.game.width,
            "height": self.game.height,
            "mine_count": self.game.mine_count,
            "won": self.won,
            "status": self.game.status,
            "variant": self.variant,
            "seconds": self.seconds,
            **{name: getattr(self.figures, name, None) for name in figures},
            "clicks": asdict(self.clicks),
            "verdict": self.verdict,
            "survival": self.survival,
            "mistakes": len(self.mistakes),
            "moves": [move.to_json(highlights) for move in self.moves],
        }


def review(source: Game | Replay | str | os.PathLike[str] | bytes) -> Review:
    """Judge each move of a game, a replay, or an AVF, RMV or EVF file.

    Raises `UnreadableError` for a file that cannot be read.
    """
    if isinstance(source, Game):
        seconds = source.actions[-1].seconds if source.actions else 0.0
        replay = Replay(source, Clicks.of(source), seconds)
    else:
        replay = source if isinstance(source, Replay) else read_replay(source)
    if replay.game.status is Status.READY:
        raise SapperError("There is nothing to review: no cell has been opened.")
    game = Game.from_layout(replay.game.layout, replay.game.start)
    moves = tuple(_walk(game, replay.game.actions, replay.variant))
    in_play = isinstance(source, Game) and not game.over
    figures = None if in_play else measure(game, replay.clicks, replay.seconds)
    return Review(game, moves, replay.seconds, replay.clicks, figures, replay.variant)


def _walk(game: Game, actions: list[Action], variant: str | None) -> Iterator[JudgedMove]:
    """Judge each move, and only then make it."""
    evidence = Evidence(game)
    flags: set[Cell] = set()
    for number, action in enumerate(actions, 1):
        targets = game.targets(action)
        if action.kind == "flag":
            flags ^= {action.cell}
            text = wording.FLAG_ON if action.cell in flags else wording.FLAG_OFF
            yield JudgedMove(action, Judgement.FLAG, text)
        elif game.status is Status.READY and game.start:
            yield JudgedMove(action, Judgement.FIRST_CLICK, wording.FIRST_CLICK)
        elif evidence.plainly_safe(targets):
            yield JudgedMove(action, Judgement.SAFE, wording.SAFE)
        elif evidence.spent and number < len(actions):  # the last move decides the verdict
            yield JudgedMove(action, Judgement.UNJUDGED, wording.SPENT, risk=None, exact=False)
        elif (analysis := evidence.doubt(targets)) is None:
            yield JudgedMove(action, Judgement.SAFE, wording.SAFE)
        elif variant:
            yield JudgedMove(action, Judgement.UNJUDGED, wording.VARIANT, risk=None, exact=False)
        else:
            yield judge(action, targets, analysis)
        game.play(action)
