"""`sapper convert`: save a position or a board for another program."""

import sys
from pathlib import Path
from typing import Annotated

import typer


def convert(
    source: Annotated[
        str, typer.Argument(help="A grid, picture or board: a file, -, a link or a game ID.")
    ],
    output: Annotated[Path, typer.Argument(help="The file to write: .mine, .txt, .mbf or .abf.")],
    mines: Annotated[int | None, typer.Option(help="The mine total, flags included.")] = None,
    mines_left: Annotated[int | None, typer.Option(help="The on-screen counter.")] = None,
    notation: Annotated[str | None, typer.Option(help="The notation of a typed grid.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Save a position or a board as .mine, MBF or native text."""
    from sapper.errors import SapperError
    from sapper.formats import read_argument, write

    if output.exists() and not force:
        raise SapperError(f"{str(output)!r} exists. Choose another name, or add --force.")
    reading = read_argument(source, mines=mines, mines_left=mines_left, notation=notation)
    print(reading.summary, *reading.notes, sep="\n", file=sys.stderr)
    print(*write(reading, output), f"Wrote {output}.", sep="\n", file=sys.stderr)
