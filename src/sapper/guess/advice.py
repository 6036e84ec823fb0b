"""`best_move` and `rate_move`."""

import math
from dataclasses import replace

import numpy as np

from sapper.analysis import Analysis, analyse
from sapper.analysis.odds import beyond_cuts, total_or_density
from sapper.engine.play.advice import advise
from sapper.engine.play.player import FORCED
from sapper.engine.sweep import COUNTED
from sapper.errors import SapperError
from sapper.guess.efforts import Effort, players
from sapper.guess.move import Move, why_not_safest
from sapper.position import COVERED, Cell, Position, Start

_SAME_SAFETY = 1e-9
_SUREST_GUESS = 1 - 2**-53  # so that rounding never makes a guess look safe
_SUREST_ESTIMATE = 0.999


def best_move(
    position: Position, effort: Effort | str = Effort.STRONG, density: float | None = None
) -> Move:
    """The move likeliest to win the game: a safe cell if there is one, or else the best guess.

    The same position and effort always give the same move. `density` is as for `analyse`.
    Raises `SapperError` if every covered cell is a mine.
    """
    effort, analysis = Effort(effort), analyse(position, density)
    safest = _safest_cell(analysis)
    if analysis.first_click:
        return _first_click(analysis, min(analysis.safe), effort)
    moves, forced = _advise(analysis, effort, None) or ([_by_safety(analysis, safest)], False)
    best, *rivals = moves
    if best.safety == 1:
        return replace(best, cell=safest)  # all safe cells are alike, but this one has no flag
    reason = None
    if best.safety < 1 - analysis.mine_probability[safest] - _SAME_SAFETY:
        safer = max(rivals, key=lambda rival: rival.safety, default=best)
        if safer.safety < 1 - analysis.mine_probability[safest] - _SAME_SAFETY:
            safer = _rate(analysis, safest, min(effort, Effort.STRONG, key=list(Effort).index))
            rivals.append(safer)
        reason = why_not_safest(position, best, safer, forced)
    rivals = [_no_better_than(best, rival) for rival in rivals]
    rivals.sort(key=lambda rival: -(rival.win_probability or 0))
    return replace(best, reason=reason, rivals=tuple(rivals))


def rate_move(
    position: Position,
    cell: Cell,
    effort: Effort | str = Effort.STRONG,
    density: float | None = None,
) -> Move:
    """Rate opening any covered cell, on the same scale as `best_move`."""
    cell, effort, analysis = position.check(cell), Effort(effort), analyse(position, density)
    if np.isnan(analysis.mine_probability[cell]):
        raise SapperError(f"{position.name(cell)} is already open.")
    if analysis.first_click:
        return _first_click(analysis, cell, effort)
    return _rate(analysis, cell, effort)


def _rate(analysis: Analysis, cell: Cell, effort: Effort) -> Move:
    if analysis.mine_probability[cell] == 1:
        return Move(cell, 0.0, 0.0 if analysis.exact else None, analysis.exact, 0.0, analysis.exact)
    advice = _advise(analysis, effort, cell)
    if advice is None:
        return _by_safety(analysis, cell)
    best, rated = advice[0]
    if rated.safety == 1 or best.cell == cell:
        return replace(best, cell=cell)
    return _no_better_than(best, rated)


def _no_better_than(best: Move, rival: Move) -> Move:
    """An estimate cannot be allowed to outrank a move that was chosen on firmer grounds."""
    if best.win_probability is None or rival.win_probability is None:
        return rival
    return replace(rival, win_probability=min(rival.win_probability, best.win_probability))


def _safest_cell(analysis: Analysis) -> Cell:
    """The first of the safest cells, with no flag on it if that can be."""
    risks = np.nan_to_num(analysis.mine_probability, nan=1.0)
    least = risks.min()
    if least == 1:
        raise SapperError("There is no move left: every covered cell is a mine.")
    score = (risks == least) * (1 + (analysis.position.cells == COVERED))
    return divmod(int(score.argmax()), analysis.position.width)


def _by_safety(analysis: Analysis, cell: Cell) -> Move:
    """All that can be said of a move where the position is too wide to look ahead in."""
    risk = float(analysis.mine_probability[cell])
    safety = min(1 - risk, _SUREST_GUESS) if risk else 1.0
    return Move(cell, safety, None, False, 1.0 if safety == 1 else None, analysis.exact)


def _first_click(analysis: Analysis, cell: Cell, effort: Effort) -> Move:
    """The first click is safe. Its win chance is that of the position it promises."""
    position = analysis.position.replace(start=None)
    if analysis.position.start is Start.SAFE:
        move = _rate(analyse(position, analysis.density), cell, effort)
    else:
        cells = position.cells.copy()
        cells[cell] = 0
        opened = position.replace(cells=cells)
        if not opened.covered.any():
            return Move(cell, 1.0, 1.0, True, 1.0, analysis.exact)
        move = best_move(opened, effort, analysis.density)
    wins = move.win_probability and min(move.win_probability / move.safety, 1.0)
    certain = move.optimal and math.isclose(wins or 0, 1)  # or another first cell might do better
    return Move(cell, 1.0, 1.0 if certain else wins, certain, 1.0, move.exact)


def _advise(
    analysis: Analysis, effort: Effort, asked: Cell | None
) -> tuple[list[Move], bool] | None:
    """The engine's choice and then its other ratings, and whether the choice was forced."""
    if analysis.too_wide:
        return None
    position = analysis.position
    cells, (rows, cols) = beyond_cuts(position)
    total, density = total_or_density(position, analysis.density)
    player, trials = players(effort)
    top, left = rows.start, cols.start
    player["bounds"][:] = top, left, top + position.height, left + position.width
    row, col = (-1, -1) if asked is None else (asked[0] + top, asked[1] + left)
    if advise(player, trials, cells, total, density or 0.0, row, col) != COUNTED:
        return None
    grid, count, moves = player["counter"]["grid"], player["rated_count"], []
    for rating, optimal in zip(player["rated"][:count], player["rated_exactly"], strict=False):
        index, safety, wins, progress, _ = rating.item()
        row, col = divmod(index - int(grid["first"]), int(grid["stride"]))
        cell = row - top, col - left
        if analysis.mine_probability[cell] > 0:
            safety = min(safety, _SUREST_GUESS)
        if not optimal:
            wins = min(max(wins, 1e-9), _SUREST_ESTIMATE * safety)
        chance, proved = (wins, bool(optimal)) if analysis.exact else (None, False)
        moves.append(Move(cell, safety, chance, proved, min(progress, safety), analysis.exact))
    return moves, player["method"] == FORCED
