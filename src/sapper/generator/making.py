"""`sapper.generate`: make boards, and serve none that breaks its promise."""

import operator
from collections.abc import Callable, Iterator
from functools import partial

from sapper.errors import InvalidBoardError, SapperError
from sapper.generator.board import Board
from sapper.generator.methods import by_rejection, by_repair, centre, size_that_works
from sapper.generator.search import Grade, Order, deal_layout
from sapper.generator.seeds import each_seed
from sapper.position import Cell, Size, Start
from sapper.position.board import on_board


class NoBoardFoundError(SapperError):
    """The budget ran out. `suggestion` is a size that works, if one was found."""

    def __init__(self, message: str, suggestion: Size | None = None) -> None:
        super().__init__(message)
        self.suggestion = suggestion


def generate(
    size: Size | str = "expert",
    *,
    no_guess: bool = False,
    grade: Grade | str | None = None,
    start: Cell | None = None,
    rule: Start | str = Start.ZERO,
    uniform: bool = False,
    seed: int | None = None,
) -> Board:
    """A random board, to be opened at `start` (by default the centre) under the start `rule`.

    With `no_guess`, logic alone clears it from there. A `grade` asks for that too, and for
    exactly that hardest reasoning. Such boards are uniform where that takes milliseconds, and
    repaired above that, unless you insist on `uniform`. Raises `NoBoardFoundError` if none is
    found within a few seconds' work.
    """
    return _maker(size, no_guess, grade, start, rule, uniform)(next(each_seed(seed, 1)))


def generate_many(
    size: Size | str = "expert",
    *,
    count: int,
    no_guess: bool = False,
    grade: Grade | str | None = None,
    start: Cell | None = None,
    rule: Start | str = Start.ZERO,
    uniform: bool = False,
    seed: int | None = None,
) -> Iterator[Board]:
    """`count` independent boards, each made when asked for. The first is `generate`'s."""
    if operator.index(count) < 1:
        raise SapperError(f"Cannot make {count} boards: the least is 1.")
    return map(_maker(size, no_guess, grade, start, rule, uniform), each_seed(seed, count))


def _maker(
    size: Size | str,
    no_guess: bool,
    grade: Grade | str | None,
    start: Cell | None,
    rule: Start | str,
    uniform: bool,
) -> Callable[[int], Board]:
    """Check a request, and return what makes its board from a seed."""
    size, rule = Size.parse(str(size)), Start(rule)
    size.check(rule)
    start = centre(size) if start is None else on_board(start, size.width, size.height)
    if not no_guess and grade is None:
        return partial(_ordinary, size, start, rule)
    if rule is not Start.ZERO:
        raise InvalidBoardError("A no-guess board needs a zero start, for logic to begin from.")
    return partial(_no_guess, Order(size, start, None if grade is None else Grade(grade)), uniform)


def _ordinary(size: Size, start: Cell, rule: Start, seed: int) -> Board:
    return Board(deal_layout(size, start, rule, seed), start, uniform=True)


def _no_guess(order: Order, insist: bool, seed: int) -> Board:
    layout = by_rejection(order, seed, insist)
    uniform = layout is not None
    if layout is None and not insist:
        layout = by_repair(order, seed)
    if layout is None:
        raise _failure(order, insist)
    board = Board(layout, order.start, uniform)
    # Reading the grade solves the board again, from nothing but its mines and its start.
    if board.size != order.size or board.grade is None or order.grade not in (None, board.grade):
        raise RuntimeError(f"A board failed its check, which is a fault in Sapper: {board.code}")
    return board


def _failure(order: Order, uniform: bool) -> NoBoardFoundError:
    kind = "uniform no-guess board" if uniform else "no-guess board"
    graded = f" of grade “{order.grade.label}”" if order.grade else ""
    if works := size_that_works(order, uniform):
        advice = f"{_with_density(works)} works."
    else:
        advice = "No other number of mines worked either: try a larger board or another grade."
    message = f"Found no {kind}{graded} at {_with_density(order.size)}. {advice}"
    return NoBoardFoundError(message, works)


def _with_density(size: Size) -> str:
    return f"{size} ({size.mines / (size.width * size.height):.0%} mines)"
