"""No-guess boards, against solvers that share nothing with the generator's."""

import itertools
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import sapper
from sapper import Board, Grade, NoBoardFoundError, SapperError, Size, generate, generate_many
from sapper.generator import making, methods
from sapper.position.board import neighbours


def cleared_by_odds(board):
    game = board.game()
    while not game.over and (safe := sapper.analyse(game.position).safe):
        for cell in safe:
            game.open(cell)
    return game.status == "won"


def hardest_proof(board):
    game, hardest = board.game(), Grade.ONE_CLUE
    while not game.over:
        prover = sapper.Prover(game.position)
        if not (cells := prover.easiest_cells()):
            return None
        hardest = max(hardest, prover.explain(cells[0]).kind, key=lambda kind: kind.rank)
        for cell in cells:
            game.open(cell)
    return hardest


def every_no_guess_board(width, height, mines, start):
    """By elimination alone: open the cells that are safe in all layouts that still fit."""
    cells = list(itertools.product(range(height), range(width)))
    near = np.array([[b in neighbours(a, width, height) for b in cells] for a in cells], int)
    first = cells.index(start)
    free = [k for k in range(len(cells)) if k != first and not near[first, k]]
    mined = np.array([np.isin(range(len(cells)), c) for c in itertools.combinations(free, mines)])
    shown = np.where(mined, -1, mined @ near)
    for truth in range(len(mined)):
        opened = np.zeros(len(cells), bool)
        while True:
            fits = (shown[:, opened] == shown[truth, opened]).all(axis=1)
            safe = ~mined[fits].any(axis=0)
            if (safe == opened).all():
                break
            opened = safe
        if fits.sum() == 1:
            yield mined[truth].tobytes()


@pytest.mark.parametrize(("size", "start"), [(Size(4, 4, 4), (0, 0)), (Size(6, 3, 4), (1, 1))])
def test_rejection_is_uniform_over_every_no_guess_board(size, start):
    expected = set(every_no_guess_board(size.width, size.height, size.mines, start))
    boards = list(generate_many(size, count=40 * len(expected), no_guess=True, start=start, seed=1))
    seen = Counter(board.layout.tobytes() for board in boards)
    assert all(board.uniform for board in boards)
    assert set(seen) == expected
    chi_square, freedom = sum((n - 40) ** 2 / 40 for n in seen.values()), len(expected) - 1
    assert abs(chi_square - freedom) < 4 * (2 * freedom) ** 0.5


def test_early_rejection_leaves_expert_boards_as_they_were():
    """Plain filtering of ordinary boards looks for no traps, so it is the reference."""
    plain = [b for b in generate_many(count=12_000, seed=2) if b.no_guess]
    quick = list(generate_many(count=len(plain), no_guess=True, seed=3))
    assert 0.13 < len(plain) / 12_000 < 0.19
    for grade in Grade:
        ours, theirs = (sum(b.grade is grade for b in boards) for boards in (quick, plain))
        assert abs(ours - theirs) < 4 * (ours + theirs) ** 0.5


@pytest.mark.parametrize(
    ("size", "count", "uniform"),
    [
        ("beginner", 50, True),
        ("expert", 30, True),
        ("30x16/130", 10, False),
        ("30x16/170", 20, False),
        ("9x9/50", 20, False),
        ("50x50/500", 3, True),
        ("100x100/2000", 1, True),
        ("100x100/3000", 1, False),
        ("40x1/2", 10, True),
        ("2x30/8", 10, False),
        ("5x5/16", 3, True),
        ("1x1/0", 1, True),
    ],
)
def test_logic_alone_clears_every_board(size, count, uniform):
    for board in generate_many(size, count=count, no_guess=True, seed=4):
        assert board.size == Size.parse(size)
        assert board.game().position.cells[board.start] == 0
        assert board.uniform is uniform
        assert cleared_by_odds(board)


@pytest.mark.parametrize("start", [(0, 0), (15, 29), (0, 14), (7, 29)])
@pytest.mark.parametrize("size", ["expert", "30x16/170"])
def test_the_first_click_may_be_anywhere(size, start):
    board = generate(size, no_guess=True, start=start, seed=5)
    assert board.start == start
    assert cleared_by_odds(board)


@pytest.mark.parametrize("size", ["9x9/17", "expert", "16x16/85"])
@pytest.mark.parametrize("grade", Grade)
def test_a_grade_is_exactly_the_hardest_proof_needed(size, grade):
    for board in generate_many(size, count=6 if size == "9x9/17" else 1, grade=grade, seed=6):
        assert hardest_proof(board) is board.grade is grade
        assert board.uniform is (size != "16x16/85")


def test_any_board_is_graded_as_the_proofs_would_grade_it():
    boards = list(generate_many("8x8/12", count=150, seed=7))
    assert [board.grade for board in boards] == [hardest_proof(board) for board in boards]
    assert {board.grade for board in boards} == {None, *Grade}


def test_repair_leaves_no_stripes_and_packs_no_corners():
    boards = generate_many("30x16/170", count=1000, no_guess=True, seed=8)
    heat = np.mean([board.layout for board in boards], axis=0) / (170 / 471)
    heat[7:10, 14:17] = np.nan  # the opening
    assert np.nanmin(heat) > 0.75 and np.nanmax(heat) < 1.35
    for axis in (0, 1):
        assert np.abs(np.nanmean(heat, axis) - 1).max() < 0.1


def test_a_seed_means_the_same_boards_in_any_thread_and_order():
    def make(size):
        return generate(size, no_guess=True, seed=9)

    sizes = ["expert", "50x50/700", "beginner", "30x16/170"]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(make, sizes * 3)) == [make(size) for size in sizes] * 3
    assert next(generate_many(count=3, no_guess=True, seed=9)) == make("expert")


def test_neighbouring_seeds_share_no_boards():
    runs = [set(generate_many(count=1100, seed=seed)) for seed in (1, 2)]
    assert len(runs[0] | runs[1]) == 2200


@pytest.mark.parametrize(
    "request_",
    [
        {"size": "20x20/280", "no_guess": True},
        {"size": "20x20/160", "no_guess": True, "uniform": True},
        {"size": "9x9/1", "grade": "cases"},
    ],
)
def test_a_failure_suggests_a_size_that_works(request_, monkeypatch):
    monkeypatch.setattr(methods, "_budget", lambda _: 200 * methods.MILLISECOND)
    with pytest.raises(NoBoardFoundError, match=f"Found no .* at {request_['size']}") as caught:
        generate(**request_, seed=10)
    works = caught.value.suggestion
    assert f"{works} (" in str(caught.value)
    assert cleared_by_odds(generate(**request_ | {"size": works}, seed=11))


def test_a_board_that_fails_its_check_is_never_served(monkeypatch):
    guess = next(board for board in generate_many(count=50, seed=12) if not cleared_by_odds(board))
    monkeypatch.setattr(making, "by_rejection", lambda *_: guess.layout)
    with pytest.raises(RuntimeError, match="failed its check"):
        generate(no_guess=True)


def test_an_ordinary_board_keeps_its_start_rule():
    shown = {b.game().position.cells[b.start] for b in generate_many(count=50, rule="safe", seed=1)}
    assert len(shown) > 1
    assert {b.game().position.cells[b.start] for b in generate_many(count=50, seed=1)} == {0}


def test_a_shared_board_is_graded_afresh():
    board = generate(grade="cases", seed=13)
    assert Board.from_code(board.code).grade == "cases"
    assert not Board(board.layout).no_guess


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"size": "9x9/73"}, "at most 72"),
        ({"start": (16, 0)}, "off the board"),
        ({"grade": "hard"}, "choose from one-clue"),
        ({"no_guess": True, "rule": "safe"}, "needs a zero start"),
        ({"count": 0}, "the least is 1"),
    ],
)
def test_a_bad_request_is_refused_at_once(arguments, message):
    with pytest.raises(SapperError, match=message):
        generate_many(**{"count": 1} | arguments)
