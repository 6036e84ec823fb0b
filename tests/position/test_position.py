import copy
import pickle

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from sapper import InvalidBoardError, OffBoardError, Position, Side, Size, UnreadableError

shapes = array_shapes(min_dims=2, max_dims=2, max_side=6)
codes = st.sampled_from([-4, -3, -3, -2, -1, -1, -1, 0, 1, 1, 2, 3, 8])
positions = st.builds(
    Position,
    arrays(np.int8, shapes, elements=codes, fill=st.nothing()),
    st.none() | st.integers(0, 40),
    cut=st.sets(st.sampled_from(Side)),
    start=st.sampled_from([None, "zero", "safe"]),
)


@given(positions)
@example(Position([[-1, -1, 1, -3], [-1, -1, 1, -3]]))  # impossible, and a game in minesweepr
@example(Position([[1, -3, 1], [-1, -1, -1]]))  # its first row looks like a size
@example(Position([[2, -3, 1], [-1, -1, -1]], 2))
@example(Position([[3, -3, 1], [-1, -1, -1]]))
@example(Position([[1, 0], [1, 1]]))
@example(Position([[-4, -4, -4]]))
def test_str_and_repr_rebuild_the_position(position):
    assert Position.parse(str(position)) == position.replace(cut=(), start=None)
    assert eval(repr(position)) == position


@given(arrays(np.int8, shapes, elements=st.integers(-1, 8)))
def test_to_array_is_the_inverse_of_from_array(array):
    assert np.array_equal(Position.from_array(array, mines=3).to_array(), array)


@given(positions)
def test_copies_are_equal_and_hash_alike(position):
    for other in (copy.deepcopy(position), pickle.loads(pickle.dumps(position))):
        assert other == position
        assert hash(other) == hash(position)


def test_a_position_cannot_change():
    array = np.array([[1, -1]], np.int8)
    position = Position.from_array(array)
    array[0, 0] = 2
    assert position.rows == ["1."]
    with pytest.raises(AttributeError):
        position.mine_count = 1
    with pytest.raises(ValueError, match="read-only"):
        position.cells[0, 0] = 2


def test_flags_and_known_mines_come_off_the_counter():
    position = Position.parse("F2X\n...", mines=3)
    assert position.flags == {(0, 0)}
    assert position.mines_left == 1
    assert position.covered.tolist() == [[True, False, False], [True, True, True]]
    assert position.to_array().tolist() == [[-1, 2, -1], [-1, -1, -1]]


def test_the_start_rule_lasts_until_a_cell_is_open():
    assert Position.parse(".F").replace(start="zero").start == "zero"
    assert Position.parse(".1").replace(start="zero").start is None


@pytest.mark.parametrize(
    "array", [[[9]], [[-2]], [[0.5]], [[np.nan]], [1, 2], [[1], [1, 2]], [["1"]]]
)
def test_bad_arrays_are_refused(array):
    with pytest.raises(UnreadableError):
        Position.from_array(array)


def test_sizes_and_cells_out_of_range_are_refused():
    with pytest.raises(InvalidBoardError, match="1 to 255"):
        Position.from_array(np.zeros((1, 256), int))
    with pytest.raises(InvalidBoardError, match="least is 0"):
        Position.parse("..", mines=-1)
    with pytest.raises(OffBoardError):
        Position.parse("..").check((-1, 0))


def test_sizes_read_as_they_are_written():
    assert Size.parse(" Expert ") == Size.parse("30x16/99") == Size(30, 16, 99)
    assert str(Size(30, 16, 99)) == "30x16/99"
    with pytest.raises(InvalidBoardError, match="WIDTHxHEIGHT/MINES"):
        Size.parse("30x16")
