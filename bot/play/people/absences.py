"""The days on which the bot was away. They break nobody's streak."""

from collections.abc import Callable
from datetime import date, datetime, timedelta

from bot.play.base.clock import Clock, Witness
from bot.play.base.days import ONE_DAY, Days, turn_of
from bot.play.base.jobs import RETRY, Jobs
from bot.storage.outages import OutageStore
from bot.storage.store import Store

PULSE = timedelta(hours=1)
# Long enough to cover the evening in which somebody always plays.
AWAY_AFTER = timedelta(hours=4)


class Absences:
    def __init__(self, store: Store, clock: Clock, witness: Witness, days: Days, jobs: Jobs) -> None:
        self._outages = OutageStore(store.database)
        self._clock = clock
        self._witness = witness
        self._days = days
        self.connected: Callable[[], bool] = lambda: True
        """Whether players can reach the bot."""
        self._was_gone = True
        self._known: dict[date, frozenset[date]] = {}
        jobs.add("noting outages", self.pulse)

    async def before(self, today: date) -> frozenset[date]:
        """Return the earlier days that the bot was down for too long, or never saw at all."""
        # A pulse meanwhile replaces the dictionary, so what is stored here cannot outlive it.
        known = self._known
        if today not in known:
            down = await self._outages.seconds_down()
            first, limit = min(down, default=today), AWAY_AFTER.total_seconds()
            past = (first + ONE_DAY * number for number in range((today - first).days))
            known[today] = frozenset(day for day in past if down.get(day, limit) >= limit)
        return known[today]

    async def pulse(self) -> datetime:
        """Note that the bot runs, and count the time since a pulse was due as time down."""
        await self._days.calendar()
        now = self._clock()
        if self._witness.latest() - now > PULSE:
            return now + RETRY  # The clock is behind, and all days since would later count as down.
        if not self.connected():
            self._was_gone = True
            return now + RETRY
        seen = await self._outages.last_seen(now)
        down, due = {}, seen + PULSE
        for day in await self._outages.days_since(due) if now > due + PULSE / 10 else ():
            missed = min(now, turn_of(day)) - max(due, day.opens_at)
            # Any other gap may be a jump of the clock, so only whole days count.
            if missed > timedelta(0) and (self._was_gone or (seen < day.opens_at and turn_of(day) <= now)):
                down[day.day] = int(missed.total_seconds())
        await self._outages.seen(seen, now, down)
        self._was_gone, self._known = False, {}
        return now + PULSE
