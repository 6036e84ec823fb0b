"""The `sapper` command: one module for each subcommand.

A subcommand imports the library inside its function, so that `--help` loads none of it.
"""

import os
import signal


def main() -> None:
    # Compiled code and the compiler both swallow KeyboardInterrupt, so let the system end us.
    # A command with something to save or print first installs a handler of its own.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Our matrices are small. On a busy machine, BLAS threads treble the time a picture takes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from sapper.cli.app import app
    from sapper.cli.exits import clean_exit

    with clean_exit():
        app(prog_name="sapper")
