"""Cells, numbers and names in the forms that other code hands them over."""

import numpy as np
import pytest

import sapper
from sapper.analysis import find_layout
from sapper.guess import rate_move
from sapper.proof import counterexample

POSITION = sapper.Position.parse("1F...\n12...\n012..\n001..", mines=5)

CALLS = {
    "name": ((0, 4), POSITION.name),
    "neighbours": ((0, 0), POSITION.neighbours),
    "explain": ((1, 3), lambda cell: sapper.explain(POSITION, cell)),
    "walkthrough": ((1, 3), lambda cell: sapper.Prover(POSITION).walkthrough([cell])),
    "find_layout": ((0, 4), lambda cell: find_layout(POSITION, cell, seed=cell[1]).tolist()),
    "counterexample": ((0, 4), lambda cell: counterexample(POSITION, cell, False).tolist()),
    "rate_move": ((0, 4), lambda cell: rate_move(POSITION, cell)),
    "generate": ((0, 4), lambda cell: sapper.generate("beginner", start=cell, seed=cell[1])),
    "play": (
        (0, 4),
        lambda cell: sapper.Game(seed=cell[1]).replay([sapper.Action("open", cell)]).position,
    ),
}


@pytest.mark.parametrize("call", CALLS)
def test_a_cell_may_be_a_list_or_an_array(call):
    cell, function = CALLS[call]
    for form in list(cell), np.array(cell), np.array(cell, np.uint8):
        assert function(form) == function(cell)


def test_one_cut_side_needs_no_list():
    assert POSITION.replace(cut="left").cut == {"left"}


def test_a_choice_is_read_in_any_letter_case():
    assert sapper.Game(start="Safe").start is sapper.Start.SAFE
    assert sapper.best_move(POSITION, "FAST") == sapper.best_move(POSITION, "fast")
