import numpy as np
import pytest

import sapper
from sapper.generator import TOPICS, judge, puzzle
from sapper.position import MINE, cells_where


@pytest.mark.parametrize("topic", TOPICS)
def test_the_chosen_deduction_is_the_easiest_way_on(topic):
    puzzles = [puzzle(topic, seed) for seed in range(2)]
    assert len({each.position for each in puzzles}) == 2
    for each in puzzles:
        easiest = sapper.next_proof(each.position)
        assert TOPICS[topic] in (easiest.kind, easiest.rule)
        proofs = sapper.Prover(each.position).all_proofs().values()
        assert min(proof.kind.rank for proof in proofs if not proof.is_mine) == easiest.kind.rank


@pytest.mark.parametrize("topic", ["one-clue", "1-2", "cases", "mine-count"])
def test_each_answer_gets_a_proof_or_a_layout_that_refutes_it(topic):
    position = puzzle(topic, seed=5).position
    safe = sapper.analyse(position).safe
    for cell in cells_where(position.covered):
        verdict = judge(position, cell)
        assert verdict.right == (cell in safe)
        if verdict.right:
            assert cell in verdict.proof.steps[-1].safe
            continue
        layout = verdict.layout
        assert layout[cell] and layout.sum() == position.mine_count
        assert np.all(layout[position.cells == MINE])
        for clue in cells_where(position.cells >= 0):
            assert not layout[clue]
            assert sum(layout[near] for near in position.neighbours(clue)) == position.cells[clue]


def test_bad_requests_are_refused():
    with pytest.raises(sapper.SapperError, match="choose from"):
        puzzle("1-3-1")
    position = puzzle(seed=1).position
    with pytest.raises(sapper.SapperError, match="not a covered cell"):
        judge(position, cells_where(position.cells >= 0)[0])
