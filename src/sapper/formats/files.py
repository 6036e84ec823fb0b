"""Reading and writing whole files, with a message for the user where that fails."""

from os import PathLike, fspath
from pathlib import Path

from sapper.errors import SapperError, UnreadableError


def load(path: PathLike[str] | str, limit: int) -> bytes:
    """At most one byte past `limit`, which is enough to tell that a file is too large."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise UnreadableError(f"Cannot read {fspath(path)!r}: {error.strerror}.") from None


def save(path: PathLike[str] | str, content: bytes) -> None:
    try:
        Path(path).write_bytes(content)
    except OSError as error:
        raise SapperError(f"Cannot write {fspath(path)!r}: {error.strerror}.") from None
