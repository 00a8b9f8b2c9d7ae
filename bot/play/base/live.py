"""Messages that are redrawn from the database whenever they are marked stale."""

from bot.play.base.clock import Clock
from bot.play.base.jobs import Jobs
from bot.storage.store import Store


class LiveMessages:
    def __init__(self, store: Store, clock: Clock, jobs: Jobs) -> None:
        self._store = store
