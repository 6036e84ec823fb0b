"""Other programs' replays: AVF, RMV and EVF."""

from sapper.formats.replay.files import MAX_BYTES, SUFFIXES, read_replay
from sapper.formats.replay.replay import Clicks, Replay

__all__ = ["MAX_BYTES", "SUFFIXES", "Clicks", "Replay", "read_replay"]
