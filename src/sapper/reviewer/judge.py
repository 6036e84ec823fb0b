"""Weighing a move that nothing proved safe. It sees only the position, never the mines."""

import math
from dataclasses import replace

from sapper.analysis import Analysis, analyse, is_possible
from sapper.game import Action
from sapper.guess import WIN_CHANCE_ERROR, Move, best_move, fifty_fifties, rate_move
from sapper.position import BLANK, Cell, Position
from sapper.proof import Proof, Prover
from sapper.reviewer import wording
from sapper.reviewer.moves import JudgedMove, Judgement

ROUNDING = 1e-9
# Where the game is almost surely lost, win chances cannot tell moves apart, but safety can.
LEAST_SHARE_OF_BEST = 0.9
ENDGAME_CELLS = 60  # with more cells in doubt than this, no win chance is exact


def judge(action: Action, targets: list[Cell], analysis: Analysis) -> JudgedMove:
    """Judge a move that opens `targets`, of which at least one is not proved safe."""
    position, odds = analysis.position, analysis.mine_probability
    doubtful = sorted((cell for cell in targets if odds[cell]), key=lambda cell: -odds[cell])
    # Each further cell of a chord costs another count, which is slow in too wide a position.
    risk = 1 - _safety(analysis, doubtful[:1] if analysis.too_wide else doubtful)
    move = JudgedMove(action, Judgement.UNJUDGED, "", risk, analysis.exact)
    if risk == 1:
        move = _certain_loss(move, doubtful[0], Prover(position))
    elif analysis.too_wide:  # the player may have seen a proof that the engine did not
        pass
    elif not analysis.safe_mask.any():
        move = _forced(move, position, doubtful[0])
    elif _costs_nothing(move, analysis, doubtful[0]):
        move = replace(move, judgement=Judgement.EARLY_GUESS)
    else:
        proof = _nearest_safe(Prover(position), action.cell)
        move = replace(move, judgement=Judgement.NEEDLESS_GUESS, safe_proof=proof)
    return replace(move, text=wording.describe(move))


def _safety(analysis: Analysis, cells: list[Cell]) -> float:
    """The chance that none of these cells is a mine: of each, given that those before are not."""
    position, safety = analysis.position, 1.0
    for done, cell in enumerate(cells):
        if done:
            assumed = position.cells.copy()
            assumed[cells[done - 1]] = BLANK
            position = position.replace(cells=assumed)
            if not is_possible(position):
                return 0.0
            analysis = analyse(position)
        safety *= 1 - float(analysis.mine_probability[cell])
    return safety


def _certain_loss(move: JudgedMove, likeliest: Cell, prover: Prover) -> JudgedMove:
    position, analysis, action = prover.position, prover.analysis, move.action
    mine = prover.explain(likeliest) if analysis.mine_mask[likeliest] else None
    if action.kind == "open":
        safe = _nearest_safe(prover, action.cell)
        return replace(move, judgement=Judgement.PROVED_MINE, safe_proof=safe, mine_proof=mine)
    wrong = position.flags.intersection(position.neighbours(action.cell), analysis.safe)
    safe = prover.explain(min(wrong)) if wrong else None
    return replace(move, judgement=Judgement.WRONG_FLAG, safe_proof=safe, mine_proof=mine)


def _forced(move: JudgedMove, position: Position, cell: Cell) -> JudgedMove:
    best = best_move(position)
    played = _rate(move, position, cell, best)
    if best.win_probability is None or played.win_probability is None:  # too wide to look ahead
        return move
    sound = _as_good(played, best) or _is_fifty_fifty(move, position, cell)
    judgement = Judgement.FORCED_GUESS if sound else Judgement.POOR_GUESS
    return replace(move, judgement=judgement, played=played, best=best)


def _rate(move: JudgedMove, position: Position, cell: Cell, best: Move) -> Move:
    """A chord is rated as its riskiest cell, less the risk that its other cells add."""
    rated = best if cell == best.cell else rate_move(position, cell)
    assert move.risk is not None
    share = (1 - move.risk) / rated.safety
    if share > 1 - ROUNDING:
        return rated
    chance = rated.win_probability and rated.win_probability * share
    return replace(rated, safety=1 - move.risk, win_probability=chance, optimal=False)


def _as_good(played: Move, best: Move) -> bool:
    ours, theirs = played.win_probability or 0.0, best.win_probability or 0.0
    if played.optimal and best.optimal:
        return ours >= theirs - ROUNDING
    close = ours >= theirs * LEAST_SHARE_OF_BEST or played.safety >= best.safety - ROUNDING
    return close and ours >= theirs - WIN_CHANCE_ERROR


def _is_fifty_fifty(move: JudgedMove, position: Position, cell: Cell) -> bool:
    even = math.isclose(move.risk or 0.0, 0.5)
    return even and any(cell in cells for cells in fifty_fifties(position))


def _costs_nothing(move: JudgedMove, analysis: Analysis, cell: Cell) -> bool:
    """Whether a guess made with safe cells still to open is provably no worse than they are."""
    position = analysis.position
    if _is_fifty_fifty(move, position, cell):
        return True
    if (analysis.mine_probability % 1 > 0).sum() > ENDGAME_CELLS:
        return False
    best = best_move(position)
    if not best.optimal:
        return False
    played = _rate(move, position, cell, best)
    return played.optimal and _as_good(played, best)


def _nearest_safe(prover: Prover, cell: Cell) -> Proof | None:
    """Of the safe cells that are easiest to prove, the one closest to where the player looked."""
    easiest = prover.easiest_cells()
    return prover.explain(min(easiest, key=lambda safe: math.dist(safe, cell))) if easiest else None
