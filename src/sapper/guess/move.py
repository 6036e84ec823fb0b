"""A rated move, and the sentence that says why it beats a safer one."""

from dataclasses import dataclass

from sapper.position import Cell, Position
from sapper.position.names import percent

# Two moves whose estimated win chances are closer than this may be either way round.
WIN_CHANCE_ERROR = 0.015


@dataclass(frozen=True)
class Move:
    """A cell to open.

    `safety` is its chance of holding no mine, and `progress` the chance that it is safe and
    leaves some cell proved safe (1 for a safe cell; None if the position is too wide to look
    ahead in). They rest on exact odds if `exact`.
    `win_probability` is the chance of winning from here. It is an estimate unless `optimal`, when
    it is exact under best play; it is None with no total, or if the position is too wide.
    `rivals` are the next best moves.
    """

    cell: Cell
    safety: float
    win_probability: float | None
    optimal: bool
    progress: float | None
    exact: bool
    reason: str | None = None
    rivals: tuple["Move", ...] = ()


def why_not_safest(position: Position, best: Move, safest: Move, forced: bool) -> str:
    """One sentence on why the best move is not the safest."""
    ours, theirs = position.name(best.cell), position.name(safest.cell)
    safer = f"{theirs} is safer ({_against(safest.safety, best.safety)})"
    if forced and best.safety <= 0.5 + 1e-9:
        return f"{safer}, but no later clue can spare the guess at {ours}, so it goes first."
    if forced:
        return f"{safer}, but no later clue could place a mine at {ours}, so it goes first."
    if best.progress and safest.progress is not None and best.progress > safest.progress + 0.005:
        odds = _against(best.progress, safest.progress)
        return f"{safer}, but {ours} is likelier to prove another cell safe ({odds})."
    if best.optimal and safest.optimal and best.win_probability and safest.win_probability:
        if best.win_probability == safest.win_probability:
            return f"{safer}, but it only puts the risk off: {ours} wins just as often."
        odds = _against(best.win_probability, safest.win_probability)
        return f"{safer}, but with best play {ours} wins more often ({odds})."
    return f"{safer}, but {ours} is expected to leave less risk for later."


def _against(first: float, second: float) -> str:
    """Two chances, with enough digits to tell them apart."""
    digits = next((n for n in (1, 2) if percent(first, n) != percent(second, n)), 3)
    one, other = (f"{x:.0%}" if x in (0, 1) else percent(x, digits) for x in (first, second))
    return f"{one} against {other}"
