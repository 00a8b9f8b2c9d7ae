"""The days on which the bot was away. They break nobody's streak."""

from datetime import date, datetime, timedelta

from bot.play.base.clock import Clock
from bot.play.base.days import ONE_DAY, Days, end_of
from bot.play.base.jobs import RETRY, Jobs
from bot.play.base.link import Link
from bot.storage.store import Store

PULSE = timedelta(hours=1)
# A day counts as away after this much downtime, which could cover the whole evening of a regular player.
AWAY_AFTER = timedelta(hours=4)


class Absences:
    def __init__(self, store: Store, clock: Clock, days: Days, jobs: Jobs, link: Link) -> None:
        self._store = store.days
        self._clock = clock
        self._days = days
        self._link = link
        self._known: dict[date, frozenset[date]] = {}
        jobs.add("noting outages", self.pulse)

    async def before(self, today: date) -> frozenset[date]:
        """Return the earlier days that the bot was down for too long, or never saw at all."""
        # `pulse` clears this cache by replacing the dictionary. If it does so during the query below, our
        # outdated result goes into the old dictionary and is dropped with it.
        known = self._known
        if today not in known:
            down = await self._store.seconds_down()
            first, limit = min(down, default=today), AWAY_AFTER.total_seconds()
            past = (first + ONE_DAY * number for number in range((today - first).days))
            known[today] = frozenset(day for day in past if down.get(day, limit) >= limit)
        return known[today]

    async def pulse(self) -> datetime:
        """Record that the bot is running. If this call is overdue, record the delay as downtime."""
        await self._days.calendar()
        now = self._clock()
        if not self._link.connected:
            return now + RETRY
        seen = await self._store.last_seen(now)
        down, due = {}, seen + PULSE
        for day in await self._store.days_since(due) if now > due + PULSE / 10 else ():
            missed = min(now, end_of(day)) - max(due, day.opens_at)
            if missed > timedelta(0):
                down[day.day] = int(missed.total_seconds())
        await self._store.seen(seen, now, down)
        self._known = {}
        return now + PULSE
