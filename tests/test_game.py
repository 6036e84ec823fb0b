"""The rules, a sentence at a time."""

import copy
import itertools
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper import Action, Game, InvalidBoardError, OffBoardError, SapperError, Size
from sapper.position import LEVELS


def game_on(*rows):
    return Game.from_layout([[symbol == "*" for symbol in row] for row in rows])


def around(cell, game):
    cells = itertools.product(range(game.height), range(game.width))
    return [each for each in cells if max(abs(each[0] - cell[0]), abs(each[1] - cell[1])) == 1]


def mines_of(game):
    return [tuple(cell) for cell in np.argwhere(game.layout).tolist()]


@pytest.fixture
def one_open():
    """A 1 at (1, 0), whose mine is (0, 0)."""
    game = game_on("*..*", "...*", "..**", "**..")
    game.open((1, 0))
    return game


@pytest.mark.parametrize(("cell", "number"), [((1, 1), 8), ((0, 1), 5), ((0, 0), 3)])
def test_a_number_counts_the_touching_mines_in_the_middle_at_an_edge_and_in_a_corner(cell, number):
    layout = np.ones((3, 3), bool)
    layout[cell] = False
    game = Game.from_layout(layout)
    game.open(cell)
    assert game.position.cells[cell] == number


def test_a_zero_opens_its_neighbours_and_spreads():
    game = game_on("...*.", ".....", "...*.")
    game.open((0, 0))
    assert game.position.rows == ["001..", "002..", "001.."]


def test_a_flood_leaves_a_flag_covered():
    game = game_on("....*")
    game.toggle_flag((0, 2))
    game.open((0, 0))
    assert game.position.rows == ["00F.."]


def test_opening_a_mine_ends_the_game(one_open):
    one_open.open((0, 0))
    assert (one_open.status, one_open.exploded) == ("lost", (0, 0))


def test_opening_every_safe_cell_wins_and_flags_the_mines():
    game = game_on("*.*.")
    game.open((0, 1))
    assert game.status == "playing"
    game.open((0, 3))
    assert (game.status, game.flags) == ("won", {(0, 0), (0, 2)})


def test_flags_never_count_towards_winning(one_open):
    for cell in mines_of(one_open):
        one_open.toggle_flag(cell)
    assert (one_open.status, one_open.position.mines_left) == ("playing", 0)


@pytest.mark.parametrize("first", [(0, 0), (0, 2), (2, 2), (4, 4)])
def test_the_first_cell_is_a_zero_even_on_the_fullest_board(first):
    for seed in range(20):
        game = Game(5, 5, 16, seed=seed)
        game.open(first)
        assert game.position.cells[first] == 0
        assert game.layout.sum() == 16


def test_a_safe_start_protects_only_the_first_cell():
    game = Game(3, 3, 8, start="safe")
    game.open((1, 1))
    assert game.position.rows == ["FFF", "F8F", "FFF"]


def test_the_protection_is_for_the_first_open_only():
    game = Game(9, 9, 40, seed=1)
    game.toggle_flag((0, 0))  # a flag does not use it up
    assert game.status == "ready"
    game.open((4, 4))
    assert game.position.cells[4, 4] == 0
    game.open(mines_of(game)[-1])
    assert game.status == "lost"


@pytest.mark.parametrize(("start", "layouts", "limit"), [("zero", 28, 63.2), ("safe", 55, 102.0)])
def test_every_layout_is_as_likely_as_any_other(start, layouts, limit):
    """Chi-squared over all layouts of a 4x3 board with 2 mines, at the level of 1 in 10,000."""
    seen = Counter()
    for seed in range(100 * layouts):
        game = Game(4, 3, 2, start, seed)
        game.open((0, 0))
        seen[game.layout.tobytes()] += 1
    assert len(seen) == layouts
    assert sum((count - 100) ** 2 / 100 for count in seen.values()) < limit


def test_a_seed_means_the_same_board_everywhere():
    game = Game(9, 9, 10, seed=1)
    game.open((4, 4))
    mines = [(0, 4), (1, 3), (1, 4), (1, 5), (2, 7), (3, 8), (4, 1), (6, 3), (7, 5), (8, 1)]
    assert mines_of(game) == mines


def test_games_with_no_seed_differ():
    games = [Game(), Game()]
    for game in games:
        game.open((3, 3))
    assert mines_of(games[0]) != mines_of(games[1])


def test_a_chord_opens_every_unflagged_neighbour(one_open):
    one_open.toggle_flag((0, 0))
    assert one_open.chord((1, 0))
    assert one_open.position.rows == ["F1..", "12..", "23..", "...."]


@pytest.mark.parametrize("flags", [[], [(0, 0), (0, 1)]])
def test_a_chord_needs_exactly_as_many_flags_as_the_number(one_open, flags):
    for cell in flags:
        one_open.toggle_flag(cell)
    before = one_open.position
    assert not one_open.chord((1, 0))
    assert one_open.position == before


def test_a_chord_needs_an_open_positive_number():
    game = game_on("....*")
    game.toggle_flag((0, 1))
    assert not game.chord((0, 2))  # covered, and the game has not begun
    game.open((0, 0))
    game.toggle_flag((0, 1))
    assert not game.chord((0, 0))  # a zero
    assert game.position.rows == ["0...."]


def test_a_chord_on_a_misplaced_flag_loses_before_it_opens_a_safe_cell():
    game = game_on("...", "...", "..*")  # the mine is the last neighbour in reading order
    game.open((1, 1))
    game.toggle_flag((0, 1))
    game.chord((1, 1))
    assert (game.status, game.exploded) == ("lost", (2, 2))
    assert game.position.rows == [".F.", ".1.", "..."]


def test_nothing_changes_after_the_end(one_open):
    one_open.toggle_flag((0, 0))
    one_open.open((3, 0))
    before = one_open.position
    moves = [one_open.chord((1, 0)), one_open.open((0, 1)), one_open.toggle_flag((0, 1))]
    assert not any(moves)
    assert one_open.position == before


def test_a_flagged_cell_cannot_be_opened_nor_an_open_one_flagged(one_open):
    one_open.toggle_flag((0, 0))
    assert not any([one_open.open((0, 0)), one_open.open((1, 0)), one_open.toggle_flag((1, 0))])
    one_open.toggle_flag((0, 0))
    assert (one_open.status, one_open.flags) == ("playing", set())


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (4, 0), (0, 4)])
def test_a_cell_off_the_board_raises(one_open, cell):
    for move in one_open.open, one_open.toggle_flag, one_open.chord:
        with pytest.raises(OffBoardError):
            move(cell)


def test_the_levels():
    assert list(LEVELS.values()) == [Size(9, 9, 10), Size(16, 16, 40), Size(30, 16, 99)]


def test_the_largest_board_floods():
    game = Game(255, 255, 0)
    game.open((254, 254))
    assert game.status == "won"


@pytest.mark.parametrize(
    ("size", "limit"),
    [((256, 9, 1), "1 to 255"), ((9, 0, 1), "1 to 255"), ((9, 9, 73), "at most 72 mines")],
)
def test_an_impossible_size_says_what_the_limit_is(size, limit):
    with pytest.raises(InvalidBoardError, match=limit):
        Game(*size)


def test_there_is_no_layout_before_the_first_click():
    with pytest.raises(SapperError, match="first cell"):
        _ = Game().layout


def naive_rows(game, actions):
    """The same rules on sets of cells."""
    mines, opened, flags = set(mines_of(game)), set(), set()
    number = {cell: len(mines & set(around(cell, game))) for cell in np.ndindex(game.layout.shape)}
    for action in actions:
        cell, near = action.cell, set(around(action.cell, game))
        if action.kind == "flag":
            flags ^= {cell} - opened
            continue
        chords = cell in opened and 0 < number[cell] == len(near & flags)
        todo = ({cell} if action.kind == "open" else near if chords else set()) - flags - opened
        if todo & mines:
            break
        while todo:
            opened.add(cell := todo.pop())
            todo |= set() if number[cell] else set(around(cell, game)) - flags - opened
        if len(opened | mines) == len(number):
            flags = mines
            break
    symbols = dict.fromkeys(flags, "F") | {cell: str(number[cell]) for cell in opened}
    return ["".join(symbols.get((r, c), ".") for c in range(6)) for r in range(5)]


cells = st.tuples(st.integers(0, 4), st.integers(0, 5))
actions = st.builds(Action, st.sampled_from(["open", "flag", "chord"]), cells)


@given(st.integers(0, 2**64), st.integers(1, 9), cells, st.lists(actions, max_size=40))
def test_random_play_agrees_with_a_naive_twin_and_with_its_copies(seed, mines, first, later):
    moves = [Action("open", first), *later]
    game = Game(6, 5, mines, "safe", seed).replay(moves)
    assert game.position.rows == naive_rows(game, moves)
    for twin in copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert (twin.position, twin.status) == (game.position, game.status)
