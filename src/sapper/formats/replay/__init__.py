"""Other programs' replays: AVF, RMV and EVF."""

from sapper.formats.replay.replay import Clicks, Replay

__all__ = ["Clicks", "Replay"]
