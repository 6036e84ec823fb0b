"""The two ways in which a command is told a board's size."""

from typing import Annotated

import typer

from sapper.errors import SapperError

LevelOption = Annotated[
    str | None,
    typer.Option("--level", metavar="LEVEL", help="beginner, intermediate or expert (default)."),
]
SizeOption = Annotated[
    str | None, typer.Option("--size", metavar="WxH/M", help="Any size, such as 50x50/500.")
]


def chosen_size(level: str | None, size: str | None) -> str:
    if level is not None and size is not None:
        raise SapperError("Give --level or --size, not both.")
    return next((given for given in (level, size) if given is not None), "expert")
