"""What the whole server shares."""

from sapper.store import Store
from sapper.web.play.sessions import Sessions
from sapper.web.workers import Workers


class Services:
    def __init__(self) -> None:
        self.workers = Workers()
        self.store = Store()
        self.sessions = Sessions(self.store)
