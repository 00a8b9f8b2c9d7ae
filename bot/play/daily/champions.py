"""The job that moves a server's champion role to the champions of the week that closed last."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import date, datetime

from bot.play.base.clock import Clock
from bot.play.base.days import ONE_DAY, Days
from bot.play.base.jobs import RETRY, Jobs
from bot.play.daily.bulletins import week_before
from bot.play.daily.deals import DAILY_KEYS
from bot.play.daily.sending import Delivery, Pace
from bot.play.people.servers import Servers
from bot.play.people.standings import Standings
from bot.storage.records.people import Holder
from bot.storage.roles import RoleStore
from bot.storage.store import Store

_JOB = "champion roles"
_AT_ONCE = 8
_DONE = {Delivery.SENT, Delivery.GONE}

log = logging.getLogger(__name__)

Assign = Callable[[Holder, bool], Awaitable[Delivery]]
"""Gives a role, or takes it away. Doing either twice does no harm, so nothing is claimed."""


class ChampionRoles:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        days: Days,
        servers: Servers,
        jobs: Jobs,
        standings: Standings,
        pace: Pace,
    ) -> None:
        self._roles = RoleStore(store.database)
        self._clock = clock
        self._days = days
        self._servers = servers
        self._jobs = jobs
        self._standings = standings
        self._pace = pace
        self._room = asyncio.Semaphore(_AT_ONCE)
        self._changed: set[int] = set()

    def assign_with(self, assign: Assign) -> None:
        self._assign = assign
        self._jobs.add(_JOB, self._move_what_is_due)

    async def choose(self, server_id: int, role_id: int | None) -> None:
        await self._servers.change(server_id, champion_role_id=role_id)
        await self.look_again(server_id)

    async def look_again(self, server_id: int) -> None:
        self._changed.add(server_id)
        await self._servers.change(server_id, role_week=None, role_failed=False)
        self._jobs.wake(_JOB)

    async def take_from(self, player_id: int) -> None:
        """Take back the roles of a player who is about to be erased: afterwards nobody knows of them."""
        for holder in await self._roles.holders(player_id=player_id):
            await self._assign(holder, False)

    async def _move_what_is_due(self) -> datetime:
        calendar = await self._days.calendar()
        monday = week_before(calendar.last_closed + ONE_DAY)
        self._changed.clear()
        ours = filter(self._servers.is_ours, await self._roles.awaiting(monday))
        settled = await asyncio.gather(*(self._move_in_turn(server_id, monday) for server_id in ours))
        return calendar.next_close if all(settled) else min(calendar.next_close, self._clock() + 5 * RETRY)

    async def _move_in_turn(self, server_id: int, monday: date) -> bool:
        """Return False if it is worth another try before tomorrow."""
        try:
            async with self._room:
                outcomes = await self._move(server_id, monday)
                if server_id not in self._changed:
                    week, failed = monday if outcomes <= _DONE else None, Delivery.REFUSED in outcomes
                    await self._servers.change(server_id, role_week=week, role_failed=failed)
        except Exception:
            log.exception("The champion role of server %s could not be moved", server_id)
            return False
        return outcomes <= _DONE | {Delivery.REFUSED}

    async def _move(self, server_id: int, monday: date) -> set[Delivery]:
        champions, outcomes = set(), set()
        if role_id := (await self._servers.get(server_id)).champion_role_id:
            for key in DAILY_KEYS:
                for standing in await self._standings.champions(server_id, key, monday):
                    champions.add(Holder(server_id, standing.total.player_id, role_id))
        holders = await self._roles.holders(server_id=server_id)
        for holder in (*(holders - champions), *champions):
            if crowned := holder in champions:
                # Noted first, so that no crash leaves a holder of whom nobody knows.
                await self._roles.add(holder)
            await self._pace.turn()
            outcomes.add(outcome := await self._assign(holder, crowned))
            never_given = crowned and outcome is Delivery.REFUSED and holder not in holders
            if never_given or (not crowned and outcome in _DONE):
                await self._roles.remove(holder)
        return outcomes
