"""Every game that the user plays, and their settings, in SQLite."""

from sapper.formats.replay import Clicks
from sapper.store.database import StoreError, data_folder
from sapper.store.record import Mark, Mode, Record
from sapper.store.store import Store

__all__ = ["Clicks", "Mark", "Mode", "Record", "Store", "StoreError", "data_folder"]
