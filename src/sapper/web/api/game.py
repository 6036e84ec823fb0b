"""What the game screen asks beside its socket. The solvers are given only the position."""

from collections.abc import Collection

from sapper.guess import best_move
from sapper.position import FLAG, Cell, Position
from sapper.proof import Prover
from sapper.store import Mark
from sapper.store.statistics import statistics
from sapper.web.endpoints import endpoint
from sapper.web.messages import Json, Message, Question, guess_json
from sapper.web.services import Services

LONGEST_SWEEP = 100  # cells opened in one step, so that a large board still shows progress


class StepQuestion(Question):
    sweep: bool = False


class GameQuestion(Message):
    game: str


@endpoint(marks=Mark.HINT)
def hint(question: Question) -> Json:
    """The easiest proof, if there is one. With none, `too_wide` says if one could be missed."""
    prover = Prover(question.position.read())
    proof = prover.next_proof()
    return {
        "proof": proof and proof.to_json(),
        "wrong_flags": prover.wrongly_flagged,
        "too_wide": prover.analysis.too_wide,
    }


@endpoint(marks=Mark.HINT)
def step(question: StepQuestion) -> Json:
    """Sapper's next moves, for one `deduction`, a `sweep` of the proved cells, or a `guess`."""
    position = question.position.read()
    prover = Prover(position)
    analysis = prover.analysis
    if question.sweep and analysis.safe and not analysis.first_click:
        safe = sorted(analysis.safe)[:LONGEST_SWEEP]
        return {"sweep": safe, "moves": _moves(position, analysis.mines, safe)}
    if proof := prover.next_proof():
        for deduction in proof.steps:  # the first that the board does not show yet
            if moves := _moves(position, deduction.mines, deduction.safe):
                return {"deduction": deduction.to_json(), "moves": moves}
    move = best_move(position)
    return {"guess": guess_json(move), "moves": _moves(position, analysis.mines, [move.cell])}


@endpoint(engine=False)
def standing(question: GameQuestion, services: Services) -> Json:
    """A game's place among the best times of its mode, from 1, or null."""
    record = services.store.load(question.game)
    best = (
        [entry.id for entry in statistics(services.store, record.mode).best_times] if record else []
    )
    return {"place": best.index(question.game) + 1 if question.game in best else None}


def _moves(position: Position, mines: Collection[Cell], to_open: Collection[Cell]) -> list[Json]:
    """Flag the mines that have no flag, take wrong flags off, and open."""
    toggles = [cell for cell in sorted(mines) if position.cells[cell] != FLAG]
    toggles += [cell for cell in to_open if position.cells[cell] == FLAG]
    return [
        *({"kind": "flag", "cell": cell} for cell in toggles),
        *({"kind": "open", "cell": cell} for cell in sorted(to_open)),
    ]
