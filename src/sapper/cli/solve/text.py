"""The answer for people."""

from collections.abc import Collection, Iterable, Iterator

from sapper.cli.solve import board, reasons
from sapper.cli.solve.answer import Answer, Question
from sapper.cli.solve.ink import Ink
from sapper.errors import ImpossiblePositionError
from sapper.guess import Move
from sapper.position import Cell, Position, cells_where
from sapper.position.names import counted, listing, percent

MOST_LISTED = 40


def answer(answer: Answer, ink: Ink) -> str:
    question, analysis = answer.question, answer.analysis
    guess = None if analysis.safe else answer.move
    uncertain = question.reading.uncertain
    return _paragraphs(
        [ink(_title(question.shown), "heading"), *answer.assumptions],
        board.solved(answer.position, analysis, guess.cell if guess else None, uncertain, ink),
        _verdicts(answer, ink),
        _guess(answer, guess, ink) if guess else (),
        reasons.wrong_flags(answer, ink),
        reasons.tables(answer, ink) if question.tables else (),
        reasons.proofs(answer, ink),
    )


def conflict(question: Question, error: ImpossiblePositionError, ink: Ink) -> str:
    title = ink(_title(question.shown), "heading")
    return _paragraphs([title], board.impossible(question.shown, error.clues, ink))


def _paragraphs(*paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map("\n".join, paragraphs)))


def _title(position: Position) -> str:
    parts = [f"{position.width}x{position.height}"]
    if position.mine_count is None:
        parts.append("mine total unknown")
    else:
        parts.append(f"{counted(position.mine_count, 'mine')} in all")
        parts.append(f"{position.mines_left} left on the counter")
    if position.cut:
        parts.append(f"cut at the {listing(sorted(position.cut))}")
    return ", ".join(parts)


def _verdicts(answer: Answer, ink: Ink) -> Iterator[str]:
    position, analysis = answer.position, answer.analysis
    if analysis.first_click:
        best = _cells(position, analysis.safe)
        yield f"The first click is safe anywhere. The best place to start is {ink(best, 'safe')}."
        return
    found = cells_where(analysis.mine_mask & position.covered)
    yield f"{ink('Safe:', 'safe')}  {_cells(position, analysis.safe)}"
    yield f"{ink('Mines:', 'mine')} {_cells(position, found)}"
    odds = {cell: analysis.mine_probability[cell] for cell in position.labels}
    if doubts := [f"{position.name(c)} {percent(p)}" for c, p in odds.items() if 0 < p < 1]:
        yield f"{ink('Chance of a mine:', 'odds')} {', '.join(doubts)}"
    if uncertain := answer.question.reading.uncertain:
        yield f"{ink('Check in the picture:', 'other')} {_cells(position, uncertain)}"
    if not analysis.safe and not answer.move:
        yield "Every safe cell is open."


def _cells(position: Position, cells: Collection[Cell]) -> str:
    names = [position.name(cell) for cell in sorted(cells)[:MOST_LISTED]]
    more = f" and {len(cells) - MOST_LISTED} more" * (len(cells) > MOST_LISTED)
    return ", ".join(names) + more if names else "none proved"


def _guess(answer: Answer, move: Move, ink: Ink) -> Iterator[str]:
    name = answer.position.name
    best = ink(name(move.cell), "best")
    if move.progress is None:  # there was no looking ahead, so there is nothing to compare
        yield f"No safe cell was found. The safest seems {best}, at about {percent(move.safety)}."
        return
    yield f"A guess is forced. The best is {best}."
    if move.reason:
        yield move.reason
    wins = move.win_probability is not None
    yield ink(f"  {'Cell':<10}{'Safe':>8}{'Progress':>10}{'Win' * wins:>9}".rstrip(), "faint")
    for option in (move, *move.rivals):
        rough = "" if answer.analysis.exact else "~"
        row = f"  {name(option.cell):<10}{rough + percent(option.safety):>8}"
        row += f"{rough + _chance(option.progress):>10}"
        if option.win_probability is not None:
            row += f"{'~' * (not option.optimal) + percent(option.win_probability):>9}"
        yield row
    yield ink("  Progress: the chance of a safe cell next. ~ marks an estimate.", "faint")


def _chance(chance: float | None) -> str:
    return percent(chance) if chance else "none"
