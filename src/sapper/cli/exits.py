"""How every command ends: with a status and at most a sentence, whatever became of its output."""

import io
import os
import select
import signal
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from sapper.errors import ImpossiblePositionError, SapperError

IMPOSSIBLE, UNREADABLE = 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # what a shell reports for SIGINT and SIGPIPE
GRACE_SECONDS = 0.2  # a reader may leave once it has everything, just before the command ends


@contextmanager
def clean_exit() -> Iterator[None]:
    """Turn bad input, a failing disk and a closed pipe into exit statuses."""
    _prepare_streams()
    try:
        try:
            with _while_output_is_read():
                yield
        finally:
            sys.stdout.flush()  # here, where a failure can still be reported
    except SapperError as error:
        _fail(IMPOSSIBLE if isinstance(error, ImpossiblePositionError) else UNREADABLE, str(error))
    except BrokenPipeError:
        _fail(PIPE_CLOSED)
    except OSError as error:
        what = f"use {str(error.filename)!r}" if error.filename else "finish"
        _fail(UNREADABLE, f"Cannot {what}: {error.strerror or error}.")
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # Typer's status would say "impossible"
            _fail(PIPE_CLOSED)
        raise


def _prepare_streams() -> None:
    """A stream that the caller closed is empty, and no character can make printing fail."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _fail(status: int, message: str | None = None) -> NoReturn:
    if message:
        with suppress(OSError):
            print(message, file=sys.stderr)
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)


@contextmanager
def _while_output_is_read() -> Iterator[None]:
    """Stop if the reader of a pipe leaves, even while compiling or with nothing yet to write."""
    finished = threading.Event()
    with suppress(OSError):  # output that is no file has no reader to lose
        output = sys.stdout.fileno()
        if hasattr(select, "poll") and stat.S_ISFIFO(os.fstat(output).st_mode):
            threading.Thread(target=_watch, args=(output, finished), daemon=True).start()
    try:
        yield
    finally:
        finished.set()


def _watch(pipe: int, finished: threading.Event) -> None:
    errors = select.poll()
    errors.register(pipe, 0)  # an error or a hang-up is reported unasked
    errors.poll()
    if finished.wait(GRACE_SECONDS):
        return
    if signal.getsignal(signal.SIGINT) is signal.SIG_DFL:
        os._exit(PIPE_CLOSED)
    os.kill(os.getpid(), signal.SIGINT)  # the command has workers to stop, as for Ctrl-C
