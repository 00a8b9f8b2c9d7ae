"""Reminders for players who asked for one."""

from bot.play.base.clock import Clock
from bot.play.base.days import Days
from bot.play.base.jobs import Jobs
from bot.play.people.standings import Standings
from bot.storage.store import Store


class Reminders:
    def __init__(self, store: Store, clock: Clock, days: Days, jobs: Jobs, standings: Standings) -> None:
        self._store = store
