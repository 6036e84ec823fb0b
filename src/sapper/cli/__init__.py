"""The `sapper` command: one module for each subcommand.

A subcommand imports the library inside its function, so that `--help` loads none of it.
"""

import signal
import sys

from sapper.errors import ImpossiblePositionError, SapperError

IMPOSSIBLE, UNREADABLE = 1, 2  # exit statuses


def main() -> None:
    from sapper.cli.app import app

    # Compiled code and the compiler both swallow KeyboardInterrupt, so let the system end us.
    # A command with something to save or print first installs a handler of its own.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        app(prog_name="sapper")
    except SapperError as error:
        print(error, file=sys.stderr)
        sys.exit(IMPOSSIBLE if isinstance(error, ImpossiblePositionError) else UNREADABLE)
