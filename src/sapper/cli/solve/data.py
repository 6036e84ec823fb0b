"""The answer as JSON."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import numpy as np

from sapper.cli.solve.answer import Answer, Question
from sapper.errors import ImpossiblePositionError
from sapper.guess import Move
from sapper.proof import CaseTable, Proof

Json = dict[str, Any]


def answer(answer: Answer) -> str:
    question, analysis = answer.question, answer.analysis
    odds = analysis.mine_probability
    data = _position(question) | {
        "exact": analysis.exact,
        "density": analysis.density,
        "probability": np.where(np.isnan(odds), np.array(None), odds).tolist(),
        "safe": sorted(analysis.safe),
        "mines": sorted(analysis.mines),
        "wrong_flags": answer.prover.wrongly_flagged,
        "best_move": answer.move and _move(answer.move),
        "assumptions": answer.assumptions,
    }
    if answer.asked:
        data["proofs"] = _proofs([answer.asked])
    elif question.explain:
        data["proofs"] = _proofs(answer.prover.all_proofs().values())
    if question.tables:
        data["tables"] = [_table(table) for table in answer.tables]
    return json.dumps(data, check_circular=False)


def conflict(question: Question, error: ImpossiblePositionError) -> str:
    details = {"clues": error.clues, "uses_mine_count": error.uses_mine_count}
    return json.dumps(_position(question) | {"error": str(error), "conflict": details})


def _position(question: Question) -> Json:
    reading, shown = question.reading, question.shown
    return {
        "width": shown.width,
        "height": shown.height,
        "mine_count": shown.mine_count,
        "mines_left": shown.mines_left,
        "rows": shown.rows,
        "cut": sorted(shown.cut),
        "labels": {label: cell for cell, label in shown.labels.items()},
        "format": reading.format,
        "uncertain": sorted(reading.uncertain),
        "trust_flags": question.trust_flags,
    }


def _move(move: Move) -> Json:
    fields = "cell", "safety", "progress", "win_probability", "optimal", "reason"
    rivals = [{name: getattr(rival, name) for name in fields[:-1]} for rival in move.rivals]
    return {name: getattr(move, name) for name in fields} | {"rivals": rivals}


def _proofs(proofs: Iterable[Proof]) -> list[Json]:
    return [proof.to_json(highlights=False) for proof in proofs]


def _table(table: CaseTable) -> Json:
    shared = {"safe": sorted(table.safe), "mines": sorted(table.mines)}
    return asdict(table) | {"must_be_false": table.must_be_false} | shared
