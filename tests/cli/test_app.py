import re
from pathlib import Path

from typer.main import get_command
from typer.testing import CliRunner

from sapper.cli.app import app


def test_the_release_is_named():
    assert re.fullmatch(r"Sapper \d+\.\d+\S*\n", CliRunner().invoke(app, ["--version"]).stdout)


def test_the_help_cuts_no_summary_short():
    listing = CliRunner().invoke(app, ["--help"], terminal_width=78).stdout.split("Commands:")[1]
    assert "..." not in listing


def test_every_command_and_option_is_in_the_manual():
    docs = Path(__file__).parents[2] / "docs"
    manual = "".join(page.read_text("utf-8") for page in docs.glob("*.md"))
    for name, command in get_command(app).commands.items():
        assert f"`sapper {name}" in (docs / "commands.md").read_text("utf-8")
        for option in command.params:
            names = [*option.opts, *option.secondary_opts]
            assert not names[0].startswith("--") or any(n in manual for n in names), names
