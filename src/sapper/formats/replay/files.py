"""Telling the replay formats apart."""

import os
from pathlib import Path

from sapper.errors import UnreadableError
from sapper.formats.files import load
from sapper.formats.replay import avf, evf, mouse, rmv
from sapper.formats.replay.replay import Replay

MAX_BYTES = 16 * 2**20  # over ten hours of play
_FORMATS = {".rmv": rmv, ".avf": avf, ".evf": evf}  # the surest sign first
SUFFIXES = tuple(sorted(_FORMATS))


def read_replay(source: str | os.PathLike[str] | bytes, name: str = "") -> Replay:
    """Read an AVF, RMV or EVF replay from a path, or from its bytes and perhaps its file name.

    Raises `UnreadableError`, naming the cause, for anything else.
    """
    if not isinstance(source, bytes):
        name, source = os.fspath(source), load(source, MAX_BYTES)
    if not source:
        raise UnreadableError("The file is empty.")
    if len(source) > MAX_BYTES:
        raise UnreadableError(f"The file is over {MAX_BYTES >> 20} MB, the limit for a replay.")
    # The look decides. The name only says which reader should describe a damaged file.
    named = _FORMATS.get(Path(name).suffix.lower())
    likely = [one for one in _FORMATS.values() if one.looks_like(source)]
    reader = named if named in likely or not likely else likely[0]
    if reader is None:
        raise UnreadableError("The file is not an AVF, RMV or EVF replay.")
    return mouse.play(reader.read(source))
