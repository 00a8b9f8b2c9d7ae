"""The job that gives each server that asked for it one post a day. `chat` does the sending."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import date, datetime, timedelta
from enum import Enum, auto

from bot.play.base.clock import Clock, Witness
from bot.play.base.days import ONE_DAY, Calendar, Days
from bot.play.base.jobs import RETRY, Jobs
from bot.play.base.live import LiveMessages
from bot.play.daily.dailies import Dailies
from bot.play.game.games import Games
from bot.play.people.servers import Servers
from bot.play.people.standings import Standings
from bot.storage.records.people import Server
from bot.storage.store import Store

# Discord drops the repeat of a message that did arrive, but only for a few minutes.
_SAFE_TO_REPEAT = timedelta(minutes=2)
# Longer than discord.py's own retries.
_LEASE = timedelta(seconds=45)
_FIRST_WAIT = timedelta(seconds=1)

log = logging.getLogger(__name__)


class Delivery(Enum):
    SENT = auto()
    NEVER_LEFT = auto()
    UNSURE = auto()
    REFUSED = auto()
    CHANNEL_GONE = auto()


Send = Callable[[Server, Calendar], Awaitable[Delivery]]


class Posts:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        witness: Witness,
        days: Days,
        servers: Servers,
        jobs: Jobs,
        live: LiveMessages,
        dailies: Dailies,
        standings: Standings,
        games: Games,
    ) -> None:
        self._store = store
        self._clock = clock
        self._witness = witness
        self._days = days
        self._servers = servers
        self._jobs = jobs

    def send_with(self, send: Send) -> None:
        self._send = send
        self._jobs.add("daily posts", self._post_what_is_due)

    async def post_in(self, server_id: int, channel_id: int | None) -> None:
        """Choose the channel, or none. A post newly turned on starts at the next close."""
        if (await self._servers.get(server_id)).channel_id is None:
            await self._store.posts.settle(
                server_id, (await self._days.calendar()).last_closed, self._clock()
            )
        await self._servers.change(server_id, channel_id=channel_id, post_failed=False)

    async def _post_what_is_due(self) -> datetime:
        began, calendar = self._clock(), await self._days.calendar()
        day, due = calendar.last_closed, calendar.next_close
        if day != calendar.today.day - ONE_DAY:
            return due
        if self._witness.latest() - began > ONE_DAY:
            return began + RETRY  # The clock is behind, and the post would be of a day long gone.
        # Claims of days that have not come were made under a wrong clock, and would silence those days.
        await self._store.posts.keep_only(self._witness.earliest().date() - 7 * ONE_DAY, day + ONE_DAY)
        for server in await self._store.posts.awaiting(day):
            if self._servers.is_ours(server.server_id):
                posting = asyncio.create_task(self._post(server, calendar, day))
                try:
                    if not await asyncio.shield(posting):
                        due = min(due, self._clock() + RETRY)
                except asyncio.CancelledError:
                    await asyncio.wait([posting])
                    raise
                except Exception:
                    log.exception("The daily post for server %s failed", server.server_id)
        return min(due, await self._store.posts.next_retry(day, began) or due)

    async def _post(self, server: Server, calendar: Calendar, day: date) -> bool:
        """Return False if Discord could not be reached at all, so that any later try is safe."""
        posts, server_id, now = self._store.posts, server.server_id, self._clock()
        first_tried = await posts.claim(server_id, day, now, now + _LEASE)
        if first_tried is None:
            return True
        waited = now - first_tried
        delivery = await self._send(server, calendar) if waited <= _SAFE_TO_REPEAT else Delivery.REFUSED
        if delivery is Delivery.NEVER_LEFT and waited < _FIRST_WAIT:
            await posts.release(server_id, day)
            return False
        if delivery in (Delivery.NEVER_LEFT, Delivery.UNSURE):
            await posts.retry_at(server_id, day, self._clock() + max(_FIRST_WAIT, waited / 2) + _FIRST_WAIT)
            return True
        await posts.settle(server_id, day, now)
        forget = {"channel_id": None} if delivery is Delivery.CHANNEL_GONE else {}
        await self._servers.change(server_id, post_failed=delivery is not Delivery.SENT, **forget)
        return True
