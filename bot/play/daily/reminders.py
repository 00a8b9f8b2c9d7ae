"""One message a day for a player who asked for it and has not played. `chat` does the sending."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from bot.play.base.clock import Clock, Witness
from bot.play.base.days import ONE_DAY, Days
from bot.play.base.jobs import RETRY, Jobs
from bot.play.daily.hours import HOUR, hours_come, moment_of, next_hour, next_time
from bot.play.daily.sending import Delivery, Pace, to_the_end
from bot.play.people.standings import Standings
from bot.storage.records.people import Reminder
from bot.storage.records.results import Day
from bot.storage.reminders import ReminderStore
from bot.storage.store import Store

# Each may take two requests, and Discord blocks a bot that opens DMs quickly.
PER_SECOND = 2
MOST_UNANSWERED = 7
_BACK_OFF = {Delivery.NEVER_LEFT: RETRY, Delivery.TOO_FAST: timedelta(minutes=10)}
# Longer than a send can take.
_LEASE = timedelta(minutes=2)
_JOB = "reminders"


class State(StrEnum):
    ON = "on"
    STOPPED = "stopped"
    CLOSED_DM = "closed-dm"
    SILENCE = "silence"


@dataclass(frozen=True)
class Nudge:
    reminder: Reminder
    day: Day
    streak: int
    last: bool
    """Whether no more will come unless the player plays."""


Send = Callable[[Nudge], Awaitable[int | Delivery]]
"""Returns the id of the channel that it went to, or what went wrong."""


class Reminders:
    def __init__(self, store: Store, clock: Clock, days: Days, jobs: Jobs, standings: Standings) -> None:
        self._reminders = ReminderStore(store.database)
        self._facts = store.facts
        self._clock = clock
        self._days = days
        self._jobs = jobs
        self._standings = standings
        self._pace = Pace(PER_SECOND)
        self._lease: str | None = None

    def send_with(self, send: Send, witness: Witness) -> None:
        self._send = send
        self._witness = witness
        self._jobs.add(_JOB, self._remind_who_is_due)

    async def of(self, player_id: int) -> Reminder | None:
        return await self._reminders.get(player_id)

    async def turn_on(self, player_id: int, hour: int) -> datetime:
        """Turn a reminder on or change its hour, and return when the next may come."""
        today, now = (await self._days.calendar()).today, self._clock()
        await self._reminders.add(Reminder(player_id, hour, State.STOPPED, today.day - ONE_DAY))
        before = await self.of(player_id)
        changes: dict[str, object] = {"hour": hour, "state": State.ON, "unanswered": 0}
        # One newly turned on waits for its hour. One that was still to come today is not lost.
        waits = before is not None and before.state != State.ON and moment_of(today, hour) <= now
        await self._reminders.change(player_id, **changes, **({"day": today.day} if waits else {}))
        self._jobs.wake(_JOB)
        played = await self._reminders.last_played(player_id, today.day) == today.day
        done = waits or played or (before is not None and before.day == today.day)
        return max(now, next_time(today, hour, done=done))

    async def turn_off(self, player_id: int) -> None:
        await self._reminders.change(player_id, state=State.STOPPED)

    async def _remind_who_is_due(self) -> datetime:
        began, today = self._clock(), (await self._days.calendar()).today
        if self._witness.latest() - began > HOUR:
            return began + RETRY  # The clock is behind.
        due = next_hour(today, began)
        try:
            for reminder in await self._reminders.awaiting(State.ON, today.day, hours_come(today, began)):
                if self._clock() >= due:
                    break  # The day may have turned. The next round takes up the rest.
                if not await self._hold_lease(_LEASE):
                    return self._clock() + RETRY
                if wait := await to_the_end(self._see_to(reminder, today)):
                    # The lease runs out by itself, so that every process backs off.
                    await self._hold_lease(wait)
                    self._lease = None
                    return self._clock() + wait
        finally:
            if lease := self._lease:
                self._lease = None
                await self._facts.swap(_JOB, lease, "0")
        return due

    async def _hold_lease(self, length: timedelta) -> bool:
        """Take or renew the right to send, which one process has at a time."""
        now, held = self._clock(), self._lease or await self._facts.set_default(_JOB, "0")
        # A lease that ends later than any can was taken under a wrong clock.
        if not self._lease and now.timestamp() < float(held) <= (now + HOUR).timestamp():
            return False
        until = str((now + length).timestamp())
        self._lease = until if await self._facts.swap(_JOB, held, until) else None
        return self._lease is not None

    async def _see_to(self, reminder: Reminder, today: Day) -> timedelta | None:
        """Send one reminder if it is called for, and return how long to wait if Discord takes none."""
        store, player_id = self._reminders, reminder.player_id
        played = await store.last_played(player_id, today.day)
        unanswered = 0 if played >= reminder.day else reminder.unanswered
        # A day that has not come was noted under a wrong clock, and its reminder was perhaps today's.
        if played == today.day or reminder.day > today.day:
            await store.claim(reminder, day=today.day, unanswered=0)
        elif unanswered >= MOST_UNANSWERED:
            await store.claim(reminder, state=State.SILENCE)
        else:
            streak = (await self._standings.daily_stats(player_id)).streak.current
            await self._pace.turn()
            if await store.claim(reminder, day=today.day, unanswered=unanswered + 1):
                return await self._deliver(Nudge(reminder, today, streak, unanswered + 1 == MOST_UNANSWERED))
        return None

    async def _deliver(self, nudge: Nudge) -> timedelta | None:
        """One that may have arrived is not repeated: a lost reminder is better than two."""
        store, reminder, sent = self._reminders, nudge.reminder, await self._send(nudge)
        if sent in _BACK_OFF and isinstance(sent, Delivery):
            await store.change(reminder.player_id, day=reminder.day, unanswered=reminder.unanswered)
            return _BACK_OFF[sent]
        if sent in (Delivery.REFUSED, Delivery.GONE):
            await store.change(reminder.player_id, state=State.CLOSED_DM, channel_id=None)
        elif isinstance(sent, int) and sent != reminder.channel_id:
            await store.change(reminder.player_id, channel_id=sent)
        return None
