"""What the whole server shares."""

from dataclasses import dataclass, field

from sapper.store import Store
from sapper.web.workers import Workers


@dataclass
class Services:
    workers: Workers = field(default_factory=Workers)
    store: Store = field(default_factory=Store)
