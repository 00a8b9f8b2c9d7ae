"""The job that gives each server its post once: many at a time, at an even pace."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import date, datetime, timedelta

from bot.play.base import jobs
from bot.play.base.clock import Clock, Witness
from bot.play.base.days import ONE_DAY, Days
from bot.play.daily.bulletins import Bulletin, Bulletins
from bot.play.daily.hours import hours_come, next_hour
from bot.play.daily.sending import Delivery, Pace, to_the_end
from bot.play.people.servers import Servers
from bot.storage.store import Store

# Discord drops the repeat of a message that did arrive, but only for a few minutes.
_SAFE_TO_REPEAT = timedelta(minutes=2)
# Longer than discord.py's own retries.
_LEASE = timedelta(seconds=45)
_FIRST_WAIT = timedelta(seconds=1)
# Claimed and not yet sent. A stop waits for these, and they share the database with players.
_AT_HAND = 4

log = logging.getLogger(__name__)

Deliver = Callable[[Bulletin], Awaitable[Delivery]]


class Rounds:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        witness: Witness,
        days: Days,
        servers: Servers,
        bulletins: Bulletins,
        pace: Pace,
        deliver: Deliver,
    ) -> None:
        self._claims = store.posts
        self._clock = clock
        self._witness = witness
        self._days = days
        self._servers = servers
        self._bulletins = bulletins
        self._pace = pace
        self._deliver = deliver
        self._at_hand = asyncio.Semaphore(_AT_HAND)

    async def post_what_is_due(self) -> datetime:
        began, calendar = self._clock(), await self._days.calendar()
        day, today = calendar.last_closed, calendar.today
        if day != today.day - ONE_DAY:
            return calendar.next_close
        if self._witness.latest() - began > ONE_DAY:
            return began + jobs.RETRY  # The clock is behind, and the post would be of a day long gone.
        # Claims of days that have not come were made under a wrong clock, and would silence those days.
        await self._claims.keep_only(self._witness.earliest().date() - 7 * ONE_DAY, day + ONE_DAY)
        posting = []
        async with asyncio.TaskGroup() as group:
            for server in await self._claims.awaiting(day, hours_come(today, began)):
                if self._servers.is_ours(server.server_id):
                    # Each joins the queue only when there is room, so that a repeat is not behind them all.
                    async with self._at_hand:
                        posting.append(group.create_task(self._post(server.server_id, day)))
                    await asyncio.sleep(0)
        due = next_hour(today, began)
        return due if all(task.result() for task in posting) else min(due, self._clock() + jobs.RETRY)

    async def _post(self, server_id: int, day: date) -> bool:
        """Try until the post is settled. Return False if it is left for a later round."""
        try:
            while isinstance(again := await to_the_end(self._attempt(server_id, day)), datetime):
                await jobs.sleep(max(again - self._clock(), _FIRST_WAIT).total_seconds())
        except Exception:
            log.exception("The daily post for server %s failed", server_id)
            return False
        return again

    async def _attempt(self, server_id: int, day: date) -> bool | datetime:
        """Return when to try again, or else whether the post is done with."""
        claims = self._claims
        async with self._at_hand:
            server, now = await self._servers.get(server_id), self._clock()
            if server.channel_id is None:
                return True
            bulletin = await self._bulletins.of(server, day + ONE_DAY)
            first_tried = await claims.claim(server_id, day, now, now + _LEASE)
            if first_tried is None:
                held = await claims.held_until(server_id, day)
                return held if held and held - now <= _SAFE_TO_REPEAT else held is None
            await self._pace.turn()
        waited = now - first_tried
        delivery = await self._deliver(bulletin) if waited <= _SAFE_TO_REPEAT else Delivery.REFUSED
        if delivery is Delivery.NEVER_LEFT and waited < _FIRST_WAIT:
            await claims.release(server_id, day)
            return False
        if delivery in (Delivery.NEVER_LEFT, Delivery.UNSURE, Delivery.TOO_FAST):
            again = self._clock() + max(_FIRST_WAIT, waited / 2) + _FIRST_WAIT
            await claims.retry_at(server_id, day, again)
            return again
        await claims.settle(server_id, day, now)
        if delivery is not Delivery.SENT:
            forget = {"channel_id": None} if delivery is Delivery.GONE else {}
            await self._servers.change(server_id, post_failed=True, **forget)
        return True
