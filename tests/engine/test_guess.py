from fractions import Fraction

import numpy as np
import pytest

import sapper
from sapper import Game, Position, Size, Start, analyse, best_move
from sapper.guess import dead_cells, fifty_fifties, play_games, rate_move
from sapper.position import BLANK, COVERED, MINE, cells_where
from tests.engine.naive import (
    best_play,
    layouts_of,
    numbers_of,
    random_position,
    scattered_position,
)


def small_positions(seed, count, most_covered=9):
    rng = np.random.default_rng(seed)
    while count:
        position = random_position(rng, most_covered)
        if len(layouts_of(position)) > 1:
            count -= 1
            yield position


def stuck_positions(size, seeds):
    """The positions of real games in which nothing is safe."""
    for seed in seeds:
        game = Game(size.width, size.height, size.mines, seed=seed)
        while not game.over:
            safe = analyse(game.position).safe
            if not safe:
                yield game.position
            for cell in safe or [best_move(game.position, "fast").cell]:
                game.open(cell)


def test_an_empty_board_with_a_known_answer():
    move = best_move(Position.from_array(np.full((4, 4), -1), mines=4))
    assert move.optimal
    assert move.win_probability == pytest.approx(961 / 1820, abs=1e-12)


def test_the_one_best_move_of_a_known_position():
    position = Position.parse(".....\n.1...\n.3...\n.....", mines=5)
    move = best_move(position)
    assert (move.cell, move.optimal) == ((0, 2), True)
    assert move.win_probability == pytest.approx(285 / 360, abs=1e-12)
    others = [rate_move(position, cell) for cell in cells_where(position.covered) if cell != (0, 2)]
    assert all(other.optimal and other.win_probability < 285 / 360 - 1e-9 for other in others)


def test_every_move_of_a_small_position_matches_a_naive_search():
    for position in small_positions(1, 150):
        truth, move = best_play(position), best_move(position)
        assert move.optimal
        assert truth[move.cell] == max(truth.values())
        for cell, chance in truth.items():
            assert rate_move(position, cell).win_probability == pytest.approx(chance, abs=1e-12)
        assert move.win_probability == pytest.approx(truth[move.cell], abs=1e-12)


@pytest.mark.parametrize(
    "text", ["7x3x12\nX..X...\n..XX.4X\n.3XX.3X", "6x3x11\nX..X.X\n..XXX3\n.3XX.."]
)
def test_two_twins_of_one_layout_can_both_be_won(text):
    position = Position.parse(text)
    assert best_move(position).win_probability == pytest.approx(max(best_play(position).values()))


def test_regions_that_share_only_the_mine_count_match_a_naive_search():
    rng = np.random.default_rng(6)
    for _ in range(12):
        cells = np.full((2, 8), COVERED)
        cells[:, [2, 5]] = rng.choice([MINE, BLANK], (2, 2))
        position = Position(cells, int((cells == MINE).sum() + rng.integers(2, 4)))
        truth = max(best_play(position).values())
        assert best_move(position).win_probability == pytest.approx(truth, abs=1e-12)


def test_blind_spots_away_from_any_clue():
    assert fifty_fifties(Position.parse("3x2x5\n..X\nXXX")) == [{(0, 0), (0, 1)}]
    assert dead_cells(Position.parse("7x4x8\n.X.....\nXX.....\n.......\n.......")) == {(0, 0)}
    assert (0, 1) in dead_cells(Position.parse("2.\n--").replace(cut=["top"]))


def test_progress_is_the_chance_of_a_safe_cell_next():
    for position in small_positions(2, 40):
        move, layouts = best_move(position), layouts_of(position)
        if move.safety == 1:
            continue
        lucky = 0
        for layout in (layout for layout in layouts if not layout[move.cell]):
            cells = position.cells.copy()
            cells[move.cell] = numbers_of(layout)[move.cell]
            after = position.replace(cells=cells)
            left = layouts_of(after)
            lucky += len(left) == 1 or (after.covered & ~np.any(left, axis=0)).any()
        assert move.progress == pytest.approx(lucky / len(layouts), abs=1e-9)


def test_fifty_fifties_cost_nothing_to_take_first():
    found = 0
    for position in small_positions(3, 400):
        for cells in fifty_fifties(position):
            found += 1
            truth = best_play(position)
            assert max(truth.values()) <= Fraction(1, 2)
            assert max(truth[cell] for cell in cells) == max(truth.values())
            assert all(
                analyse(position).mine_probability[cell] == pytest.approx(0.5) for cell in cells
            )
    assert found > 10


def test_a_fifty_fifty_goes_before_a_safer_guess():
    cells = np.full((16, 30), COVERED)
    cells[:3, :3] = [[-1, 3, -3], [-1, 4, -3], [-3, -3, -3]]
    cells[1, 1] = 6
    position = Position(cells, 80)
    assert fifty_fifties(position) == [{(0, 0), (1, 0)}]
    move = best_move(position)
    assert move.cell in {(0, 0), (1, 0)}
    assert "no later clue" in move.reason


def test_dead_cells_match_brute_force():
    for position in small_positions(4, 60):
        layouts = layouts_of(position)
        shown = {
            cell: {numbers_of(layout)[cell] for layout in layouts if not layout[cell]}
            for cell in cells_where(position.covered)
        }
        assert dead_cells(position) == {cell for cell in shown if len(shown[cell]) == 1}


@pytest.mark.parametrize("start", list(Start))
@pytest.mark.parametrize("effort", ["safest", "fast", "strong"])
def test_compiled_self_play_is_best_move_through_the_public_game(start, effort):
    for size, seeds in (Size(30, 16, 99), range(12)), (Size(8, 8, 16), range(30)):
        won = []
        for seed in seeds:
            game = Game(size.width, size.height, size.mines, start, seed)
            while not game.over:
                assert game.open(best_move(game.position, effort).cell)
            won.append(game.status == "won")
        assert play_games(size, start, effort, seeds).won.tolist() == won
        assert play_games(size, start, effort, seeds, scores=True).won.tolist() == won


def test_the_score_without_luck_has_the_win_rate_as_its_mean():
    results = play_games(Size(9, 9, 20), "safe", "safest", range(60_000), scores=True)
    gap = results.won - results.score
    assert abs(gap.mean()) < 3.5 * gap.std() / len(gap) ** 0.5
    assert results.score.std() < 0.7 * results.won.std()


def test_estimates_are_labelled_and_rivals_are_ranked():
    reasons = 0
    for position in stuck_positions(Size(30, 16, 99), range(25)):
        move, risks = best_move(position), analyse(position).mine_probability
        assert move == best_move(position)
        chances = [each.win_probability for each in (move, *move.rivals)]
        assert chances == sorted(chances, reverse=True)
        for each in (move, *move.rivals):
            assert each.safety == pytest.approx(1 - risks[each.cell])
            assert 0 < each.win_probability <= each.safety + 1e-12 < 1
        assert (move.reason is not None) == (risks[move.cell] > np.nanmin(risks) + 1e-9)
        reasons += move.reason is not None
    assert reasons


def test_deep_is_repeatable_and_solves_large_endgames():
    position = Position.from_array(np.full((4, 5), -1), mines=3)
    assert best_move(position, "deep").optimal
    position = next(stuck_positions(Size(16, 16, 55), range(9)))
    assert best_move(position, "deep") == best_move(position, "deep")


@pytest.mark.parametrize(("start", "cell"), [("zero", (3, 3)), ("safe", (0, 0))])
def test_the_first_click_is_safe(start, cell):
    move = best_move(Game(start=start).position)
    assert (move.cell, move.safety) == (cell, 1)
    assert 0.35 < move.win_probability < 0.6


def test_with_a_cut_side_the_guess_is_on_the_board_and_has_no_win_chance():
    rng = np.random.default_rng(5)
    for _ in range(40):
        position = scattered_position(rng, 4, 4, 0.3, 0.4)[0].replace(cut=list(sapper.Side))
        move = best_move(position)
        for each in (move, *move.rivals):
            assert position.covered[position.check(each.cell)]
            assert (each.win_probability, each.optimal, each.exact) == (None, False, False)


def test_a_position_too_wide_to_count_still_gets_a_move():
    position, layout = scattered_position(np.random.default_rng(3), 80, 80, 0.35, 0.45)
    move = best_move(position)
    assert (move.safety, move.win_probability) == (1, None)
    assert not layout[move.cell]


def test_optimal_means_that_an_exact_win_chance_is_given():
    assert not best_move(Position.parse("000\n.1F\n0..")).optimal
    move = best_move(Game(3, 3, 8, "safe").position)
    assert (move.optimal, move.win_probability) == (True, 1)


def test_refusals():
    with pytest.raises(sapper.SapperError, match="no move left"):
        best_move(Position.parse("1.", mines=1))
    with pytest.raises(sapper.SapperError, match="fast, strong, deep"):
        best_move(Game().position, "best")
    with pytest.raises(sapper.SapperError, match="already open"):
        rate_move(Position.parse("1..", mines=1), (0, 0))


@pytest.mark.parametrize(
    ("effort", "start", "wins"),
    [
        ("fast", "zero", 541),
        ("fast", "safe", 401),
        ("strong", "zero", 561),
        ("strong", "safe", 419),
    ],
)
def test_the_strategys_fingerprint(effort, start, wins):
    """Change these counts only with a paired `sapper bench` that shows no loss of strength."""
    assert play_games(Size(30, 16, 99), start, effort, range(1000)).won.sum() == wins
