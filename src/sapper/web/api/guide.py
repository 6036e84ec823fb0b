"""Judging a move on one of the guide's boards."""

from sapper.proof import Prover, counterexample
from sapper.store import Mark
from sapper.web.endpoints import endpoint
from sapper.web.messages import CellField, Json, Question


class Claim(Question):
    cell: CellField
    mine: bool


@endpoint(marks=Mark.HINT)
def judge(claim: Claim) -> Json:
    """The cell's proof if it is certain, either way; or else a layout that defies the claim."""
    prover = Prover(claim.position.read())
    if claim.cell in prover.analysis.safe | prover.analysis.mines:
        return {"proof": prover.explain(claim.cell).to_json(), "layout": None}
    return {"proof": None, "layout": counterexample(prover.position, claim.cell, claim.mine)}
