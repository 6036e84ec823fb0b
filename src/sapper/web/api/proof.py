"""Proofs of any position."""

from sapper.proof import Prover
from sapper.store import Mark
from sapper.web.endpoints import endpoint
from sapper.web.messages import CellField, Json, Question


class ProofQuestion(Question):
    cell: CellField | None = None
    trust_flags: bool = False


@endpoint(marks=Mark.HINT)
def explain(question: ProofQuestion) -> Json:
    """The proof of a cell or, with none given, of the easiest safe cell: null if there is none.

    `wrong_flags` are the flagged cells that are certainly safe. Ask for each to see why.
    """
    prover = Prover(question.position.read(), question.trust_flags)
    proof = prover.explain(question.cell) if question.cell else prover.next_proof()
    return {"proof": proof and proof.to_json(), "wrong_flags": prover.wrongly_flagged}
