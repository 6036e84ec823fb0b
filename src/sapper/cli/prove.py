"""`sapper prove`: play a board to the end, and say why each move is safe."""

import json
import sys
import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from sapper.cli.progress import announce_compiling
from sapper.errors import SapperError

if TYPE_CHECKING:
    from sapper.generator import Board
    from sapper.generator.playthrough import Round
    from sapper.position import Position

_WIDTH = 96


def prove(
    source: Annotated[
        str, typer.Argument(help="A board: an MBF file, a link, a game ID or a share code.")
    ],
    start: Annotated[
        str | None, typer.Option(metavar="R5C5", help="The first click, if the board has none.")
    ] = None,
    boards: Annotated[
        bool, typer.Option("--boards", help="Show the board before each round.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Prove a whole board, or show where it needs a guess."""
    from sapper.generator.playthrough import prove as play_by_proof
    from sapper.warm import Part

    board = _read_board(source, start)
    announce_compiling(Part.ODDS)
    report = _print_json if as_json else _print_text
    report(board.game().position, play_by_proof(board), boards)


def _read_board(source: str, start: str | None) -> "Board":
    from sapper.formats import read_argument
    from sapper.generator import Board
    from sapper.position.names import read_cell

    reading = read_argument(source)
    if reading.board is None:
        raise SapperError("This is a position, with its mines unknown. Use `sapper solve`.")
    print(reading.summary, file=sys.stderr)
    if start is None and reading.board.start is None:
        raise SapperError("Say where to begin, as in --start R5C5.")
    if start is None:
        return reading.board
    board = reading.board
    return Board(board.layout, read_cell(start, board.width, board.height))


def _print_text(position: "Position", rounds: Iterable["Round"], boards: bool) -> None:
    from sapper.position.names import counted

    number = 0
    for played in rounds:
        if boards or not number:
            print("", *played.before.rows, "", sep="\n")
        for step in played.steps:
            number += 1
            print(textwrap.fill(f"{number:3}. {step.text}", _WIDTH, subsequent_indent=" " * 5))
        position = played.after
    print("", *position.rows, "", sep="\n")
    if position.mines_left:
        print(f"Logic stops here, after {counted(number, 'step')}: no cell can be proved safe.")
    else:
        print(f"Cleared by logic alone, in {counted(number, 'step')}.")


def _print_json(position: "Position", rounds: Iterable["Round"], boards: bool) -> None:
    listed = []
    for played in rounds:
        steps = [step.to_json(highlights=False) for step in played.steps]
        listed.append({"steps": steps} | ({"rows": played.before.rows} if boards else {}))
        position = played.after
    size = {"width": position.width, "height": position.height, "mine_count": position.mine_count}
    end = {"cleared": not position.mines_left, "rows": position.rows}
    print(json.dumps(size | end | {"rounds": listed}))
