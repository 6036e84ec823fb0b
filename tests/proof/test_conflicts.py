"""An impossible position names a smallest set of clues, or the mine count."""

from itertools import combinations

import numpy as np
import pytest

import sapper
from sapper.analysis import is_possible
from sapper.position import cells_where
from tests.proof.checker import Checker
from tests.proof.test_soundness import from_play, scattered


def conflict(position):
    with pytest.raises(sapper.ImpossiblePositionError) as caught:
        sapper.analyse(position)
    return caught.value


@pytest.mark.parametrize(
    ("text", "mines", "words", "clues", "counting"),
    [
        ("X1X", None, "the 1 at R1C2 touches 2 known mines", 1, False),
        ("---\n-3.\n---", None, "touches only 1 cell that could hold a mine.", 1, False),
        ("-2\n-.", None, "past its top or right side, mark that side cut", 1, False),
        ("1.1\n1.2\n1.1", None, "both the 1 at R2C1 and the 2 at R2C3", 2, False),
        ("1.1.1", None, "the 1 at R1C1, the 1 at R1C3 and the 1 at R1C5", 3, False),
        (".1.-.1.", 1, "the board holds at least 2", 2, True),
        (".1.-.", 3, "the board holds at most 2", 1, True),
        ("XX.", 1, "it already shows 2", 0, True),
        ("-..", 3, "room for only 2", 0, True),
        (".---.\n-1-1-\n--.--\n--1--\n--.--", 2, "no layout has exactly 2", 3, True),
    ],
)
def test_the_message_names_the_cause(text, mines, words, clues, counting):
    cells = sapper.Position.parse(text, notation="native")
    error = conflict(cells.replace(mines=mines))
    assert words in str(error)
    assert (len(error.clues), error.uses_mine_count) == (clues, counting)


def test_no_smaller_set_of_clues_conflicts():
    sizes = set()
    for seed in range(400):
        position, rng = scattered(seed), np.random.default_rng(seed)
        clues = cells_where(position.cells >= 0)
        if not 0 < len(clues) <= 11:
            continue
        cells = position.cells.copy()
        typo = clues[rng.integers(len(clues))]
        cells[typo] = abs(cells[typo] + rng.choice([-1, 1])) % 9
        if is_possible(position := position.replace(cells=cells)):
            continue
        error, checker = conflict(position), Checker(position)
        assert not checker.possible(error.clues, {}, error.uses_mine_count)
        assert error.uses_mine_count == checker.possible(clues, {}, False)
        if error.clues:
            smaller = combinations(
                error.clues if error.uses_mine_count else clues, len(error.clues) - 1
            )
            assert all(checker.possible(some, {}, error.uses_mine_count) for some in smaller)
        sizes.add(len(error.clues))
    assert sizes >= {1, 2, 3, 4}


def test_a_wrong_total_on_a_large_board_still_names_clues_that_conflict():
    position = list(from_play("100x100/2000", 14))[-1].replace(mines=100)
    error = conflict(position)
    assert error.uses_mine_count
    assert "more clues" in str(error)
    cells = np.where(position.cells >= 0, sapper.position.BLANK, position.cells)
    for clue in error.clues:
        cells[clue] = position.cells[clue]
    assert not is_possible(position.replace(cells=cells))
