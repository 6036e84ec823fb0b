"""Proofs: why a cell is safe or a mine, in steps that a player can follow.

`search` finds deductions, easiest kind first (`local`, `cases`, `count`); `outline` keeps those
that a cell needs; `wording` turns them into steps.
"""

from sapper.errors import NoProofError
from sapper.proof.prover import (
    Prover,
    all_proofs,
    counterexample,
    explain,
    next_proof,
    trusting_flags,
)
from sapper.proof.rules import Kind, Rule
from sapper.proof.steps import Phrase, Proof, Role, Sentence, Step
from sapper.proof.tables import Case, CaseTable, case_tables

__all__ = [
    "Case",
    "CaseTable",
    "Kind",
    "NoProofError",
    "Phrase",
    "Proof",
    "Prover",
    "Role",
    "Rule",
    "Sentence",
    "Step",
    "all_proofs",
    "case_tables",
    "counterexample",
    "explain",
    "next_proof",
    "trusting_flags",
]
