"""The list of subcommands, and what `sapper` does with none."""

import atexit
import gc
from typing import Annotated

import typer

from sapper.cli.bench import bench
from sapper.cli.generate import generate
from sapper.cli.history import history
from sapper.cli.play import DEFAULT_PORT, Browser, Lan, Port, play
from sapper.cli.prove import prove
from sapper.cli.review import review
from sapper.cli.solve import solve

app = typer.Typer(
    help="Minesweeper that shows its reasoning. With no command, play in the browser.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Rich's help alone would take longer than all the rest of --help
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def play_by_default(
    context: typer.Context,
    port: Port = DEFAULT_PORT,
    browser: Browser = True,
    lan: Lan = False,
    version: Annotated[bool, typer.Option("--version", help="Name this release.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print(f"Sapper {metadata.version('sapper')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play(None, port, browser, lan)
    elif (port, browser, lan) != (DEFAULT_PORT, True, False):
        context.fail("--port, --no-browser and --lan go after `play`, or with no command.")
    elif context.invoked_subcommand != "play":  # a server cannot afford rare, long collections
        _collect_rarely()


def _collect_rarely() -> None:
    """Loading Numba makes many objects and no garbage.

    Collecting among them, as they are made and again at exit, takes a third of a short command.
    """
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)


app.command()(play)
app.command()(solve)
app.command()(review)
app.command()(generate)
app.command()(bench)
app.command()(prove)
app.add_typer(history, name="history")
