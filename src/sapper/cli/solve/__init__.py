"""`sapper solve`: the safe cells, mines, odds, proofs and best guess of a position."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Count = int | None
Name = str | None


def solve(
    source: Annotated[
        str,
        Argument(
            metavar="FILE",
            help="A grid, screenshot or board file; a link, game ID or code; or - to read stdin.",
        ),
    ],
    mines: Annotated[Count, Option(metavar="N", help="The total, flagged mines included.")] = None,
    mines_left: Annotated[Count, Option(metavar="N", help="The on-screen counter.")] = None,
    explain: Annotated[bool, Option("--explain", help="Prove every certain cell.")] = False,
    why: Annotated[Name, Option(metavar="CELL", help="Prove one cell: R3C12 or a letter.")] = None,
    tables: Annotated[bool, Option("--tables", help="List each clue's cases.")] = False,
    trust_flags: Annotated[bool, Option("--trust-flags", help="Take flags as mines.")] = False,
    cut: Annotated[
        list[str] | None,
        Option(
            metavar="SIDES", help="Where the board goes on: top,right,bottom,left, all or none."
        ),
    ] = None,
    density: Annotated[
        float | None,
        Option(metavar="D", help="The share of mined cells, if no total applies. Default: 0.2."),
    ] = None,
    effort: Annotated[
        str, Option(metavar="NAME", help="For the best guess: fast, strong or deep.")
    ] = "strong",
    notation: Annotated[Name, Option(metavar="NAME", help="How to read an ambiguous grid.")] = None,
    image: Annotated[
        Path | None, Option(metavar="OUT.png", help="Also draw the answer as a picture.")
    ] = None,
    save: Annotated[
        Path | None, Option(metavar="OUT", help="Also write the input as .mine, .mbf or .txt.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Find the safe cells, mines and odds of a position, and say why."""
    from sapper.cli.progress import announce_compiling
    from sapper.cli.solve.answer import Question
    from sapper.cli.solve.run import read_sides, run
    from sapper.formats import read_argument
    from sapper.warm import Part

    announce_compiling(Part.ODDS)  # before reading, since a picture is checked by counting
    reading = read_argument(
        source, mines=mines, mines_left=mines_left, notation=notation, cut=read_sides(cut)
    )
    question = Question(reading, trust_flags, density, effort, explain, why, tables)
    run(question, as_json, image, save)
