"""`sapper generate`: boards to play, print or share."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sapper.cli.progress import announce_compiling, with_progress
from sapper.cli.sizes import LevelOption, SizeOption, chosen_size

if TYPE_CHECKING:
    from sapper.generator import Board


def generate(
    level: LevelOption = None,
    size: SizeOption = None,
    no_guess: Annotated[
        bool, Option("--no-guess", help="Only boards that logic alone clears.")
    ] = False,
    grade: Annotated[
        str | None,
        Option(metavar="NAME", help="No guess, graded one-clue, pairs, cases or mine-count."),
    ] = None,
    uniform: Annotated[
        bool, Option("--uniform", help="Fail rather than repair a layout, however dense.")
    ] = False,
    start: Annotated[
        str | None,
        Option(metavar="CELL", help="Where to begin, such as R4C4. Default: the centre."),
    ] = None,
    rule: Annotated[str, Option(metavar="NAME", help="The start cell is zero, or safe.")] = "zero",
    count: Annotated[int, Option(metavar="N", help="How many boards to make.")] = 1,
    seed: Annotated[
        int | None, Option(metavar="N", help="Chooses the boards. Default: a new one.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print a line of JSON for each.")] = False,
) -> None:
    """Make boards, with or without guesses, and codes to share them."""
    from sapper.generator import generate_many
    from sapper.position import Size
    from sapper.position.names import read_cell
    from sapper.warm import Part

    wanted = Size.parse(chosen_size(level, size))
    boards = generate_many(
        wanted,
        count=count,
        no_guess=no_guess,
        grade=grade,
        start=None if start is None else read_cell(start, wanted.width, wanted.height),
        rule=rule,
        uniform=uniform,
        seed=seed,
    )
    announce_compiling(Part.BOARDS)
    if count > 1 and sys.stderr.isatty() and not sys.stdout.isatty():
        boards = with_progress(boards, "Making boards", count)
    for number, board in enumerate(boards):
        print(_as_json(board) if as_json else "\n" * (number > 0) + _as_text(board), flush=True)


def _as_json(board: "Board") -> str:
    fields = "width", "height", "mine_count", "start", "mines", "uniform", "grade", "code"
    return json.dumps({name: getattr(board, name) for name in fields}, check_circular=False)


def _as_text(board: "Board") -> str:
    import numpy as np

    from sapper.position import cell_name

    assert board.start
    symbols = np.where(board.layout, "*", ".")
    symbols[board.start] = "S"
    kind = f"no guess, graded {board.grade.label}" if board.grade else "needs a guess"
    title = f"{board.size}, start at {cell_name(board.start)}, {kind}"
    rows = map(" ".join, symbols.tolist())
    return "\n".join([title if board.uniform else f"{title}, repaired", *rows, board.code])
