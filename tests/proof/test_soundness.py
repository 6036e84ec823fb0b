"""Proofs against the independent checker, on positions from play and on random ones."""

import itertools
import random
from dataclasses import replace

import numpy as np
import pytest

import sapper
from benchmarks.proofs import played
from sapper.position import BLANK, COVERED, FLAG, MINE
from sapper.proof import Kind, Prover, Rule, all_proofs
from tests.proof.checker import Checker


def from_play(size, count):
    games = (played(sapper.Size.parse(size), seed) for seed in itertools.count())
    return itertools.islice(itertools.chain.from_iterable(games), count)


def scattered(seed):
    """A small board with cells opened, marked and cut off at random, as typed grids are."""
    rng = np.random.default_rng(seed)
    mined = rng.random(rng.integers(3, 9, 2)) < rng.uniform(0.15, 0.45)
    framed = np.pad(mined, 1).astype(int)
    numbers = np.lib.stride_tricks.sliding_window_view(framed, (3, 3)).sum((2, 3))
    luck = rng.random(mined.shape)
    safe = np.select([luck < 0.5, luck < 0.55, luck < 0.58], [numbers, BLANK, FLAG], COVERED)
    cells = np.where(mined, np.select([luck < 0.1, luck < 0.2], [MINE, FLAG], COVERED), safe)
    if seed % 3 == 0:
        return sapper.Position(cells[1:, :-1], cut=["top", "right"])
    return sapper.Position(cells, int(mined.sum()) if seed % 3 == 1 else None)


def check_all(position):
    """Every certain cell has a proof, of the right verdict and with no step to spare."""
    analysis, checker, proofs = sapper.analyse(position), Checker(position), all_proofs(position)
    assert proofs.keys() == analysis.safe | analysis.mines
    assert {cell for cell, proof in proofs.items() if proof.is_mine} == analysis.mines
    distinct = {id(p.steps): p for p in proofs.values() if p.rule is not Rule.GIVEN}
    for proof in distinct.values():
        assert checker.check_proof(proof) == proof.is_mine
        assert not checker.spare_steps(proof)
    return distinct.values()


@pytest.mark.parametrize(("size", "count"), [("9x9/16", 8000), ("16x16/50", 1300), ("expert", 700)])
def test_the_next_proof_holds_on_ten_thousand_positions_from_play(size, count):
    for position in from_play(size, count):
        prover = Prover(position)
        if proof := prover.next_proof():
            assert proof.cell in prover.analysis.safe
            assert not Checker(position).check_proof(proof)
        else:
            assert not prover.analysis.safe


def test_every_certain_cell_in_play_has_a_proof_and_every_rule_gets_used():
    positions = [*from_play("9x9/20", 900), *from_play("expert", 20)]
    positions.append(sapper.Position.parse("1221\n...."))  # rare in play
    used = {step.rule for p in positions for proof in check_all(p) for step in proof.steps}
    assert used == set(Rule) - {Rule.GIVEN, Rule.FIRST_CLICK}


def test_random_positions_with_marks_cut_sides_and_no_total():
    kinds = {proof.kind for seed in range(300) for proof in check_all(scattered(seed))}
    assert kinds == set(Kind)


def test_cases_resume_after_the_mine_count_has_settled_a_cell():
    position = sapper.Position.parse("4x7x7\n1.0.\n.3.1\nF.X.\n2.3.\n..32\n....\n122.")
    check_all(position)
    steps = all_proofs(position)[2, 0].steps
    hard = [step.kind for step in steps if step.kind.rank >= Kind.CASES.rank]
    assert hard == [Kind.MINE_COUNT, Kind.CASES]


def test_two_named_rows_that_share_a_cell_cite_no_spare_clue():
    rows = (
        ".3.3.11.2211 2....22..2.1 .3...23.4422 .2233.22...1 111.21123.3. "
        "12221001.2.. .3.22122223. .32.3.4.11.. 11124..222.. 0001.3211.2."
    )
    proofs = check_all(sapper.Position.parse(rows.replace(" ", "\n"), 32))
    assert any(step.rule is Rule.ONE_TWO_ONE for proof in proofs for step in proof.steps)


def easiest_kinds(position):
    """Each cell's easiest kind, by brute force over one clue, then two, then all."""
    checker, facts, kinds = Checker(position), {}, {}
    clues = [c for c in np.ndindex(position.cells.shape) if position.cells[c] >= 0]
    seen = {clue: checker.equation(clue)[0] for clue in clues}
    pairs = [(a, b) for a, b in itertools.combinations(clues, 2) if seen[a] & seen[b]]
    singles = [(clue,) for clue in clues]
    for kind, sets in (Kind.ONE_CLUE, singles), (Kind.PAIRS, singles + pairs):
        while found := {
            cell: mine
            for some in sets
            for cell in set().union(*map(seen.get, some)) - facts.keys()
            for mine in (0, 1)
            if checker.follows({cell: mine}, some, facts, False)
        }:
            facts |= found
            kinds |= dict.fromkeys(found, kind)
    alone = sapper.analyse(position.replace(mines=None))
    return dict.fromkeys(alone.safe | alone.mines, Kind.CASES) | kinds


def test_no_proof_uses_harder_reasoning_than_its_cell_needs():
    for position in from_play("8x8/16", 120):
        kinds = easiest_kinds(position)
        for cell, proof in all_proofs(position).items():
            assert proof.kind is kinds.get(cell, Kind.MINE_COUNT)


def test_a_walkthrough_proves_everything_once_on_a_large_board():
    position = list(from_play("100x100/2000", 8))[-1]
    prover = Prover(position)
    facts = Checker(position).check(prover.walkthrough())
    assert facts.keys() == prover.analysis.safe | prover.analysis.mines
    for cell in random.Random(1).sample(sorted(prover.analysis.safe), 5):
        Checker(position).check_proof(sapper.explain(position, cell))


def test_the_checker_finds_a_spare_step():
    position = sapper.Position.parse("1.-1.")
    left, right = sapper.explain(position, (0, 1)), sapper.explain(position, (0, 4))
    padded = replace(right, steps=left.steps + right.steps)
    assert Checker(position).spare_steps(padded) == list(left.steps)


def test_the_checker_rejects_a_wrong_step_and_a_spare_clue():
    position = sapper.Position.parse("11-\n...\n")
    [step] = sapper.explain(position, (1, 2)).steps
    for wrong in (replace(step, safe=frozenset([(1, 0)])), replace(step, clues=step.clues[:1])):
        with pytest.raises(AssertionError):
            Checker(position).check([wrong])
    position = sapper.Position.parse("11\n.1\n")
    [step] = sapper.explain(position, (1, 0)).steps
    with pytest.raises(AssertionError):
        Checker(position).check([replace(step, clues=((0, 0), (0, 1)))])
