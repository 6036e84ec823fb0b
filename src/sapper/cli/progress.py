"""Saying on standard error why a command takes time."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress

    from sapper.warm import Part

Item = TypeVar("Item")


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """It is shown only on a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(
        *columns,
        console=console,
        disable=not console.is_terminal,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # results go above the bar, or to where they were sent
    ) as bar:
        console.show_cursor()  # Ctrl-C ends the process at once, and would leave it hidden
        yield bar


def with_progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    with progress_bar() as bar:
        yield from bar.track(items, total, description=label)


def announce_compiling(*parts: "Part") -> bool:
    """If any of these parts of the engine has yet to be compiled, say so and return True."""
    waiting = not all(part.compiled for part in parts)
    if waiting:
        _say_once("Compiling the engine for this first run: it can take half a minute.")
    return waiting


@cache
def _say_once(sentence: str) -> None:
    print(sentence, file=sys.stderr)
