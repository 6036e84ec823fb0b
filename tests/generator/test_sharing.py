import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper import Board, Game, InvalidBoardError, SapperError, UnreadableError


def dealt(width, height, mines, start=(3, 3), seed=1):
    game = Game(width, height, mines, seed=seed)
    game.open(start)
    return Board(game.layout, start)


@given(st.integers(1, 40), st.integers(1, 40), st.floats(0, 1), st.booleans(), st.integers(0))
def test_a_code_keeps_the_mines_and_the_start(width, height, density, started, seed):
    random = np.random.default_rng(seed)
    layout = random.random((height, width)) < density
    cell = int(random.integers(height)), int(random.integers(width))
    layout[cell] = False
    start = cell if started else None
    back = Board.from_code(Board(layout, start).code)
    assert np.array_equal(back.layout, layout)
    assert back.start == start


@pytest.mark.parametrize("mines", [0, 1, 32_000, 65_000])
def test_the_largest_boards_have_codes(mines):
    board = dealt(255, 255, mines, start=(254, 254))
    back = Board.from_code(board.code)
    assert np.array_equal(back.layout, board.layout)
    assert back.start == (254, 254)


def test_an_expert_code_is_short():
    assert len(dealt(30, 16, 99).code) <= 75


def test_a_code_is_found_in_a_link_or_a_message():
    board = dealt(9, 9, 10)
    for text in (" {}\r\n", "http://127.0.0.1:8000/#/play?board={}", "Try `{}`.", "\ufeff{}"):
        assert Board.from_code(text.format(board.code)) == board


def test_a_damaged_code_is_refused_and_never_read_as_another_board():
    code = dealt(16, 16, 40).code
    cut = [code[:length] for length in range(len(code))]
    mistyped = [code[:i] + "87"[code[i] == "8"] + code[i + 1 :] for i in range(len(code))]
    for text in [*cut, *mistyped, code.lower(), code + "0", "9x9-" + "z" * 1_000_000]:
        with pytest.raises(SapperError):
            Board.from_code(text)
    with pytest.raises(UnreadableError, match="cut short or mistyped"):
        Board.from_code(code[:-3])


def test_a_start_on_a_mine_is_refused():
    with pytest.raises(InvalidBoardError, match="R1C2 holds a mine"):
        Board([[0, 1]], (0, 1))


def test_a_board_opens_at_its_start():
    game = dealt(30, 16, 99, start=(15, 0)).game()
    assert game.position.cells[15, 0] == 0
    assert game.status == "playing"


def test_a_code_that_was_shared_once_means_the_same_board_for_ever():
    board = Board.from_code("9x9-31TPZFCRmfagv2")
    assert np.flatnonzero(board.layout).tolist() == [5, 19, 22, 26, 27, 42, 51, 71, 74, 78]
    assert board.start == (4, 4)
