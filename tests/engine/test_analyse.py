import gzip
import json
import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import sapper
from sapper import ImpossiblePositionError, Position, analyse
from sapper.analysis import find_layout
from sapper.analysis.beliefs import estimate_risks
from sapper.position import BLANK, COVERED, MINE, cells_where
from tests.engine.naive import layouts_of, numbers_of, random_position, scattered_position


def agrees_with(analysis, layouts, weights=None):
    shown = analysis.position.covered | (analysis.position.cells == MINE)
    expected = np.where(shown, np.average(layouts, axis=0, weights=weights), np.nan)
    np.testing.assert_allclose(analysis.mine_probability, expected, rtol=0, atol=1e-9)
    assert analysis.safe == set(cells_where(shown & ~np.any(layouts, axis=0)))
    assert analysis.mines == set(cells_where(np.all(layouts, axis=0)))


@pytest.mark.parametrize("name", ["expert", "dense", "large", "huge", "scattered"])
def test_reference_positions(reference_data, name):
    with gzip.open(reference_data / "positions" / f"{name}.jsonl.gz") as lines:
        cases = [json.loads(line) for line in lines]
    assert cases
    for case in cases:
        cells = [[-1 if symbol == "." else int(symbol) for symbol in row] for row in case["rows"]]
        analysis = analyse(Position.from_array(cells, case["mine_count"]))
        assert analysis.exact
        expected = np.array(case["probability"], float)
        np.testing.assert_allclose(analysis.mine_probability.ravel(), expected, rtol=0, atol=1e-9)


def test_agrees_with_brute_force_or_refuses_with_it():
    rng, impossible = np.random.default_rng(1), 0
    for _ in range(600):
        position = random_position(rng)
        cells, luck = position.cells.copy(), rng.random()
        if luck < 0.3:
            position = position.replace(mines=max(position.mine_count + rng.integers(-2, 3), 0))
        elif luck < 0.5:
            cells.flat[rng.integers(cells.size)] = rng.integers(5)
            position = position.replace(cells=cells)
        if layouts := layouts_of(position):
            agrees_with(analyse(position), layouts)
        else:
            impossible += 1
            with pytest.raises(ImpossiblePositionError):
                analyse(position)
    assert 50 < impossible < 300


def test_no_total_weighs_layouts_by_the_density():
    rng = np.random.default_rng(2)
    for _ in range(100):
        position = random_position(rng, 7).replace(mines=None)
        layouts, analysis = layouts_of(position), analyse(position, density=0.3)
        agrees_with(analysis, layouts, [(0.3 / 0.7) ** layout.sum() for layout in layouts])
        assert (analysis.exact, analysis.density) == (False, 0.3)


def test_a_clue_on_a_cut_side_sees_beyond_it():
    position = Position([[1, COVERED]], 1)
    assert analyse(position).mines == {(0, 1)}
    cut = analyse(position.replace(cut=["top"]))
    assert cut.mine_probability[0, 1] == pytest.approx(1 / 3)
    assert not cut.exact
    assert analyse(position.replace(cut=["top", "left"])).mine_probability[0, 1] == pytest.approx(
        1 / 5
    )


def test_the_largest_board_may_be_cut_on_every_side():
    cells = np.full((255, 255), COVERED)
    cells[-1, -1] = 2
    analysis = analyse(Position(cells, cut=list(sapper.Side)))
    assert analysis.mine_probability[-2, -2] == pytest.approx(0.25)


def test_the_first_click_is_no_guess():
    analysis = analyse(sapper.Game().position)
    assert analysis.first_click
    assert not analysis.mine_probability.any()
    assert analysis.safe == {(3, 3)}


def many_small_components():
    """3,810 copies of `. 1 . 1 .`, which each hold one mine or two."""
    cells = np.full((255, 255), BLANK)
    tile = [COVERED, 1, COVERED, 1, COVERED, BLANK, BLANK, BLANK]
    cells[::2, :240] = np.tile(tile, 30)
    cells[254] = BLANK
    return cells, 127 * 30


@pytest.mark.parametrize("extra", [0, 1, 40, 1900, 3809, 3810])
def test_counts_far_beyond_a_floats_range(extra):
    cells, copies = many_small_components()
    analysis = analyse(Position(cells, copies + extra))
    assert analysis.exact
    assert analysis.mine_probability[0, 0] == pytest.approx(extra / copies, abs=1e-9)
    assert bool(analysis.safe) == (extra in (0, copies))


def test_a_vanishing_chance_is_not_called_certain():
    # Every other cell of a chain is a mine. One way, each tooth below needs a mine of its own.
    cells = np.full((255, 255), COVERED)
    cells[:6] = BLANK
    cells[1, :41] = [COVERED, 1] * 20 + [COVERED]
    cells[2, 0:41:4], cells[3, 0:41:4] = 1, COVERED
    analysis = analyse(Position(cells, 21))
    assert 0 < analysis.mine_probability[1, 2] < 1e-30
    assert analysis.mine_probability[1, 0] == pytest.approx(1)
    assert not analysis.safe
    assert not analysis.mines


def test_a_position_too_wide_to_count_gets_an_honest_estimate():
    position, layout = scattered_position(np.random.default_rng(3), 80, 80, 0.35, 0.45)
    analysis = analyse(position)
    assert analysis.too_wide
    assert not analysis.exact
    assert analysis.safe
    assert not layout[analysis.safe_mask].any()
    assert layout[analysis.mine_mask].all()
    risks, truth = analysis.mine_probability[position.covered], layout[position.covered]
    assert risks.sum() == pytest.approx(layout.sum(), rel=0.01)
    assert np.mean((risks - truth) ** 2) < 0.8 * truth.var()
    with pytest.raises(ImpossiblePositionError):
        analyse(position.replace(mines=50))


def test_the_estimate_settles_on_a_lattice_of_clues():
    layout = np.random.default_rng(1).random((61, 61)) < 0.4
    layout[::2, ::2] = False
    cells = np.full(layout.shape, COVERED)
    cells[::2, ::2] = numbers_of(layout)[::2, ::2]
    analysis = analyse(Position(cells, int(layout.sum())))
    assert analysis.too_wide
    assert np.nansum(analysis.mine_probability) == pytest.approx(layout.sum(), rel=0.01)


def test_the_estimate_is_close_where_the_truth_is_known():
    position, _ = scattered_position(np.random.default_rng(4), 30, 16, 0.2, 0.15)
    estimate = estimate_risks(position.cells, position.mine_count, 0.0)
    assert np.nanmean(abs(estimate - analyse(position).mine_probability)) < 0.01


def test_threads_do_not_share_a_workspace():
    rng = np.random.default_rng(5)
    positions = [scattered_position(rng, 30, 16, 0.2, 0.2)[0] for _ in range(60)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(analyse, positions))
    for position, analysis in zip(positions, together, strict=True):
        np.testing.assert_array_equal(analysis.mine_probability, analyse(position).mine_probability)


def test_layouts_are_drawn_uniformly():
    cells = np.full((3, 5), COVERED)
    cells[1, 1], cells[0, 2], cells[2, 4] = 2, 1, 1
    position = Position(cells, 4)
    possible = {layout.tobytes() for layout in layouts_of(position)}
    drawn = Counter(find_layout(position, seed=k).tobytes() for k in range(40 * len(possible)))
    assert set(drawn) == possible
    chi_squared = sum((seen - 40) ** 2 / 40 for seen in drawn.values())
    assert chi_squared < len(possible) + 4 * math.sqrt(2 * len(possible))


def test_a_layout_can_be_asked_to_hold_a_mine():
    position, _ = scattered_position(np.random.default_rng(6), 30, 16, 0.2, 0.2)
    analysis = analyse(position)
    cell = cells_where(position.covered & ~analysis.safe_mask)[0]
    layout = find_layout(position, mine=cell)
    assert layout[cell]
    assert layout.sum() == position.mine_count
    assert (numbers_of(layout) == position.cells)[position.cells >= 0].all()
    with pytest.raises(ImpossiblePositionError):
        find_layout(position, mine=min(analysis.safe))
