"""Each rule on a position made for it, with the words that it should use."""

import numpy as np
import pytest

import sapper
from sapper import Position, Prover, explain
from sapper.proof import Kind, Role, Rule, all_proofs, cases
from tests.proof.checker import Checker


def grid(text, mines=None):
    return Position.parse(text.replace(" ", "\n"), mines, "native")


def turned(position):
    """Every rotation and reflection."""
    for cells in position.cells, position.cells.T:
        for turns in range(4):
            yield position.replace(cells=np.rot90(cells, turns))


def rules(position):
    return {step.rule for proof in all_proofs(position).values() for step in proof.steps}


@pytest.mark.parametrize(
    ("text", "cell", "expected"),
    [
        ("2. .-", (0, 1), ["all-mines"]),
        ("1X .-", (1, 0), ["all-safe"]),
        ("1.1. ----", (0, 3), ["all-mines", "all-safe"]),
        ("11- ...", (1, 2), ["1-1"]),
        ("12- ...", (1, 2), ["subset"]),
        ("-12- ....", (1, 0), ["1-2"]),
        ("-13. ....", (1, 0), ["overlap"]),
        ("X-- 22- ...", (2, 2), ["1-1"]),
    ],
)
def test_the_simplest_rule_is_used_and_named(text, cell, expected):
    assert [step.rule for step in explain(grid(text), cell).steps] == expected


@pytest.mark.parametrize(
    ("text", "rule", "safe", "mines"),
    [
        ("121 ...", "1-2-1", 1, 2),
        ("1221 ....", "1-2-2-1", 2, 2),
        ("X-- 231 ...", "1-2-1", 1, 2),
        ("-XX- 2442 ....", "1-2-2-1", 2, 2),
    ],
)
def test_a_named_row_replaces_pairs_in_every_rotation_and_reflection(text, rule, safe, mines):
    for position in turned(grid(text)):
        proofs = [p for p in all_proofs(position).values() if p.rule is not Rule.GIVEN]
        assert len(proofs) == safe + mines
        for [step] in (proof.steps for proof in proofs):
            assert (step.rule, len(step.safe), len(step.mines)) == (rule, safe, mines)
            assert len(step.clues) == safe + mines


def test_a_named_row_counts_mines_that_earlier_steps_proved():
    proof = explain(grid("1--- .--- -221 -..."), (3, 2))
    assert [step.rule for step in proof.steps] == ["all-mines", "1-2-1"]


def test_no_mine_is_proved_just_to_give_a_row_its_name():
    proof = explain(grid("1-- .-- 231 ..."), (3, 2))
    assert [step.rule for step in proof.steps] == ["subset"]


def test_the_mine_count_proves_no_mine_that_its_clues_count_anyway():
    [step] = explain(grid("1.--. --2.- ---.-", 2), (0, 4)).steps
    assert (step.rule, step.clues) == ("mine-count", ((1, 2),))


@pytest.mark.parametrize(
    "text",
    [
        "-121- .....",  # the 1s see past the three cells
        "-121 ....",
        "... 121 ...",  # cells on both sides
        "-1221- ......",
        ".... 1221 ....",
        "X-- -21 1.. ..-",  # not in a line
        "1-2-1 .....",
    ],
)
def test_a_look_alike_gets_no_name(text):
    for position in turned(grid(text)):
        assert rules(position).isdisjoint([Rule.ONE_TWO_ONE, Rule.ONE_TWO_TWO_ONE])


def test_two_adjacent_ones_prove_nothing_unless_one_sees_all_that_the_other_does():
    assert not all_proofs(grid("-11- ...."))


def test_the_words_of_a_subtraction():
    assert explain(grid("11- ..."), (1, 2)).text == (
        "The 1 at R1C1 needs 1 mine in R2C1 or R2C2. "
        "The 1 at R1C2 touches those cells too, so it gets 1 mine from there. "
        "That is all it needs, so R2C3 is safe."
    )


def test_phrases_point_at_the_cells_that_they_name():
    [step] = explain(grid("-12- ...."), (1, 0)).steps
    pointed = [[(p.role, p.cells) for p in s.phrases if p.role] for s in step.sentences]
    assert pointed[0] == [(Role.CLUE, ((0, 2),)), (Role.GROUP, ((1, 1), (1, 2), (1, 3)))]
    assert pointed[1] == [(Role.CLUE, ((0, 1),)), (Role.OTHER, ((1, 1), (1, 2)))]
    assert (Role.MINE, ((1, 3),)) in pointed[2]
    assert (Role.SAFE, ((1, 0),)) in pointed[3]


FOUR_CELLS = "-1- ..- -2- -.. -1- -.-"
RING = "--.--- -1-1-- .---.- -1-1-- --.-.-"


def test_cases_are_listed_struck_out_and_compared():
    [step] = explain(grid(FOUR_CELLS), (5, 1)).steps
    assert (step.rule, step.kind, len(step.clues)) == (Rule.CASES, Kind.CASES, 3)
    assert "could be a+b, a+c, a+d, b+c, b+d or c+d" in step.text
    assert "rules out a+b and c+d. That leaves a+c, a+d, b+c or b+d." in step.text
    assert step.letters == {(1, 0): "a", (1, 1): "b", (3, 1): "c", (3, 2): "d"}


def test_a_long_list_of_cases_is_told_as_shares():
    [step] = explain(grid("1-- ..- -2. ..- 1--"), (2, 2)).steps
    assert step.rule is Rule.CASES
    assert "That already makes 2, all that the 2 at R3C2 needs, so R3C3 is safe." in step.text


def test_a_longer_argument_supposes_the_opposite():
    [step] = explain(grid(RING), (4, 4)).steps
    assert step.rule is Rule.SUPPOSE
    assert step.text.startswith("Suppose R5C5 were a mine. Then ")
    assert step.text.endswith("That cannot be, so R5C5 is safe.")
    assert Role.BROKEN in {phrase.role for phrase in step.sentences[-2].phrases}


def test_an_argument_too_long_to_read_says_so_and_still_holds(monkeypatch):
    monkeypatch.setattr(cases, "MOST_LINKS", 2)
    proof = explain(grid(RING), (4, 4))
    assert "too many ways to list" in proof.text
    Checker(grid(RING)).check_proof(proof)


@pytest.mark.parametrize(
    ("text", "mines", "cell", "words"),
    [
        (".1.-.1.-.", 2, (0, 8), "These groups need at least 2 of the 2 mines left."),
        (".1.-.1.-.", 3, (0, 8), "These groups can hold at most 2 of the 3 mines left."),
        ("1.-.", 1, (0, 3), "The only mine has been found. So R1C4 is safe."),
        (".1.1.", 1, (0, 0), "The board has 1 mine."),
        (".1.1.", 2, (0, 0), "can hold at most 1 of the 2 mines left"),
        ("..", 2, (0, 0), "R1C1 and R1C2 are mines"),
    ],
)
def test_the_mine_count_is_stated_as_players_do(text, mines, cell, words):
    proof = explain(grid(text, mines), cell)
    assert proof.steps[-1].uses_mine_count
    assert words in proof.text
    with pytest.raises(sapper.NoProofError):
        explain(grid(text), cell)


def test_a_total_that_falls_between_what_the_clues_allow():
    # The three 1s share one mine or have one each, so the far cell must make up an even total.
    proof = explain(grid(".---.-- -1-1--- --.---- --1---- --.---.", 2), (4, 6))
    assert "That makes 1 or 3 mines, but never 2." in proof.text


def test_a_flag_is_no_evidence_unless_trusted():
    position = grid("F1.")
    with pytest.raises(sapper.NoProofError, match="Nothing proves R1C3"):
        explain(position, (0, 2))
    assert not explain(position, (0, 2), trust_flags=True).is_mine
    assert "on trust" in explain(position, (0, 0), trust_flags=True).text


def test_a_flag_on_a_safe_cell_is_pointed_out_with_its_proof():
    [proof] = Prover(grid("11- F.F")).wrong_flags()
    assert (proof.cell, proof.rule) == ((1, 2), Rule.ONE_ONE)


def test_trusting_a_wrong_flag_blames_the_flags():
    with pytest.raises(sapper.ImpossiblePositionError, match="a flag must be wrong"):
        Prover(grid("11- ..F"), trust_flags=True)


def test_past_a_cut_side_a_clue_sees_unseen_cells():
    position = grid("11- ...")
    assert sapper.next_proof(position.replace(cut=["left"])) is None
    [step] = explain(grid("0. --").replace(cut=["left"]), (0, 1)).steps
    assert step.safe == {(0, -1), (1, -1), (0, 1)}
    assert "the unseen cell left of R1C1" in step.text


def test_the_first_click_is_no_guess():
    position = sapper.Game(9, 9, 10).position
    assert sapper.next_proof(position).rule is Rule.FIRST_CLICK
    assert explain(position, (8, 8)).steps[0].safe == {(8, 8)}


def test_open_cells_and_cells_off_the_board_are_refused():
    with pytest.raises(sapper.NoProofError, match="R1C1 is already open"):
        explain(grid("1."), (0, 0))
    with pytest.raises(sapper.OffBoardError):
        explain(grid("1."), (0, -1))


def test_a_chain_of_single_clues_may_cross_the_board():
    proof = explain(grid("1." * 127), (0, 253))
    assert len(proof.steps) == 127
