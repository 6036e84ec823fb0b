"""The list of subcommands."""

import typer

from sapper.cli.bench import bench
from sapper.cli.generate import generate
from sapper.cli.history import history
from sapper.cli.play import play, play_by_default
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
app.callback(invoke_without_command=True)(play_by_default)
app.command()(play)
app.command()(solve)
app.command()(review)
app.command()(generate)
app.command()(bench)
app.command()(prove)
app.add_typer(history, name="history")
