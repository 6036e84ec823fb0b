"""The sentences of a review."""

from collections.abc import Sequence

from sapper.game import Status
from sapper.position import cell_name
from sapper.position.names import counted, percent
from sapper.reviewer.moves import JudgedMove, Judgement

FIRST_CLICK = "The first click is promised to be safe."
SAFE = "Proved safe."
FLAG_ON, FLAG_OFF = "Flag placed.", "Flag removed."
SPENT = "The game has too many guesses to judge them all."
VARIANT = "A guess, in a mode where the program decides how guesses turn out."


def describe(move: JudgedMove) -> str:
    """A sentence or two on a move that was not proved safe."""
    guess = f"{_subject(move)} {_risk(move)}"
    match move.judgement:
        case Judgement.FORCED_GUESS:
            return f"No cell was safe. {guess}, and was {_merit(move)}."
        case Judgement.POOR_GUESS:
            return f"No cell was safe, but there was a better guess. {_comparison(move)}."
        case Judgement.EARLY_GUESS:
            return f"{guess}. Opening the safe cells first would not have helped."
        case Judgement.NEEDLESS_GUESS:
            return f"{guess}, when {_safe_cell(move)} could be proved safe."
        case Judgement.PROVED_MINE:
            instead = f", and {_safe_cell(move)} safe" if move.safe_proof else ""
            return f"{_cell(move)} could be proved a mine{instead}."
        case Judgement.WRONG_FLAG:
            return f"The chord on {_cell(move)} had to hit a mine: {_wrong_flag(move)}."
    return f"{guess}. The position is too wide to judge it."


def verdict(
    moves: Sequence[JudgedMove], status: Status, survival: float | None, variant: str | None
) -> str:
    """The game in one sentence."""
    opening = {Status.WON: "Won", Status.LOST: "Lost"}.get(status, "Unfinished")
    if variant:
        return (
            f'{opening} in the mode "{variant}", where the program decides how guesses turn out, '
            "so they are not judged."
        )
    if status is Status.LOST:
        return _loss(moves)
    if survival is None:
        return f"{opening}, with too many guesses to judge them all."
    count = sum(move.is_guess for move in moves)
    guesses = "its one guess" if count == 1 else f"its {count} guesses"
    mistakes = sum(move.is_mistake for move in moves)
    about = "" if all(move.exact for move in moves) else "about "
    odds = f"the chance of surviving {guesses} was {about}{percent(survival)}"
    if count == 0:
        return f"{opening}, with every move proved safe."
    if mistakes:
        return f"{opening}, despite {counted(mistakes, 'mistake')}: {odds}."
    return f"{opening}, with no mistake: {odds}."


def _loss(moves: Sequence[JudgedMove]) -> str:
    last = moves[-1]
    earlier = sum(move.is_mistake for move in moves[:-1])
    after = f", after {counted(earlier, 'mistake')} that went unpunished" if earlier else ""
    guess = f"{_subject(last, 'the')} {_risk(last)}"
    match last.judgement:
        case Judgement.FORCED_GUESS:
            return f"Bad luck{after}: no cell was safe, and {guess}, {_merit(last)}."
        case Judgement.EARLY_GUESS:
            return f"Bad luck{after}: {guess}, which waiting would not have improved."
        case Judgement.POOR_GUESS:
            assert last.best
            better = cell_name(last.best.cell)
            return f"A poor guess: no cell was safe, but {guess}, and {better} was a better try."
        case Judgement.NEEDLESS_GUESS:
            return f"A mistake: {guess}, when {_safe_cell(last)} could be proved safe."
        case Judgement.PROVED_MINE:
            return f"A mistake: {_cell(last)} could be proved a mine."
        case Judgement.WRONG_FLAG:
            return f"A mistake: the chord on {_cell(last)} hit a mine because {_wrong_flag(last)}."
        case Judgement.FIRST_CLICK:
            return "Bad luck: the first click hit a mine, on a board that was laid beforehand."
    return f"Lost in a position too wide to judge: {guess}."


def _cell(move: JudgedMove) -> str:
    return cell_name(move.action.cell)


def _safe_cell(move: JudgedMove) -> str:
    assert move.safe_proof
    return cell_name(move.safe_proof.cell)


def _subject(move: JudgedMove, article: str = "The") -> str:
    if move.action.kind == "chord":
        return f"{article} chord on {_cell(move)} trusted an unproved flag and"
    return _cell(move)


def _risk(move: JudgedMove) -> str:
    return f"carried {'' if move.exact else 'an estimated '}{percent(move.risk or 0.0)} risk"


def _merit(move: JudgedMove) -> str:
    assert move.played and move.best
    return "the best guess" if move.played.cell == move.best.cell else "as good as the best guess"


def _comparison(move: JudgedMove) -> str:
    assert move.played and move.best
    played, best = move.played, move.best
    better = cell_name(best.cell)
    text = f"{_subject(move)} {_risk(move)}, and {better} {percent(1 - best.safety)}"
    ours, theirs = (percent(one.win_probability or 0.0) for one in (played, best))
    about = "" if played.optimal and best.optimal else "about "
    if ours == theirs:
        return text
    return f"{text}. With {better} the chance of winning was {about}{theirs}, against {ours}"


def _wrong_flag(move: JudgedMove) -> str:
    if move.safe_proof:
        return f"the flag on {_safe_cell(move)} could be proved wrong"
    return "its flags could not all be right"
