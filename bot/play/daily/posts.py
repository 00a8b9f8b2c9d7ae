"""A server's daily post: where and when it goes, and keeping it up to date. `chat` does the sending."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import date, datetime, timedelta
from functools import partial

from bot.play.base.clock import Clock, Witness
from bot.play.base.days import ONE_DAY, Days
from bot.play.base.jobs import Jobs
from bot.play.base.live import EDITS_PER_SECOND, LiveMessages
from bot.play.daily.bulletins import Bulletin, Bulletins
from bot.play.daily.champions import ChampionRoles
from bot.play.daily.dailies import Dailies
from bot.play.daily.hours import moment_of, next_time
from bot.play.daily.rounds import Rounds
from bot.play.daily.sending import Delivery, Pace
from bot.play.game.game import Game
from bot.play.game.games import Games
from bot.play.people.servers import Servers
from bot.play.people.standings import Standings
from bot.storage.entries import EntryStore
from bot.storage.records.live import LiveMessage
from bot.storage.records.people import Server
from bot.storage.store import Store

KIND = "post"
# With roles, for all processes together. Live edits take 25 of Discord's 50, and reminders 4.
REQUESTS_PER_SECOND = 20
_DOUBLE_TAP = timedelta(minutes=1)
_LIFETIME = timedelta(days=2)
_JOB = "daily posts"

Send = Callable[[Bulletin, bool], Awaitable[int | Delivery]]
"""Sends a post, which is the scheduled one or not, and returns the message's id or what went wrong."""


def subject_of(server_id: int, day: date) -> str:
    return f"{server_id} {day}"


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
        self._claims = store.posts
        self._entries = EntryStore(store.database)
        self._clock = clock
        self._days = days
        self._servers = servers
        self._jobs = jobs
        self._live = live
        self._pace = Pace(REQUESTS_PER_SECOND)
        self.edit_pace = Pace(EDITS_PER_SECOND)
        """Edits are claimed a second's worth at a time. Unpaced, two such batches can leave in one second."""
        self.bulletins = Bulletins(store, days, standings, games)
        self.roles = ChampionRoles(store, clock, days, servers, jobs, standings, self._pace)
        deliver = partial(self._deliver, scheduled=True)
        self._rounds = Rounds(store, clock, witness, days, servers, self.bulletins, self._pace, deliver)
        dailies.listeners.append(self._show)

    def send_with(self, send: Send, share: float) -> None:
        """`share` is this process's part of the shards, and so of the requests."""
        self._send = send
        self._pace.per_second = REQUESTS_PER_SECOND * share
        self._jobs.add(_JOB, self._rounds.post_what_is_due)

    async def post_in(self, server_id: int, channel_id: int | None) -> None:
        """Choose the channel, or none. A post newly turned on starts when its hour next comes."""
        server, calendar, now = await self._servers.get(server_id), await self._days.calendar(), self._clock()
        later_today = server.post_hour > 1 and now < moment_of(calendar.today, server.post_hour)
        if server.channel_id is None and not later_today:
            await self._claims.skip(server_id, calendar.last_closed, now)
        await self._servers.change(server_id, channel_id=channel_id, post_failed=False)

    async def post_at(self, server_id: int, hour: int) -> None:
        """Choose the hour. Today's post, if it was still to come and that hour has passed, goes at once."""
        today = (await self._days.calendar()).today
        await self._servers.change(server_id, post_hour=hour)
        if self._clock() < moment_of(today, hour):
            await self._claims.unskip(server_id, today.day - ONE_DAY)
        self._jobs.wake(_JOB)

    async def next_post(self, server: Server) -> datetime:
        today = (await self._days.calendar()).today
        done = await self._claims.is_settled(server.server_id, today.day - ONE_DAY)
        return next_time(today, server.post_hour, done=done)

    async def post_now(self, server: Server, first: Callable[[], Awaitable[None]]) -> Delivery:
        """Send today's post ahead of its hour, or again, after doing `first`.

        While yesterday is open it can have no recap, so the one at its hour still follows.
        """
        calendar, now, delivery = await self._days.calendar(), self._clock(), Delivery.REFUSED
        claim = server.server_id, calendar.last_closed
        was_settled = await self._claims.is_settled(*claim)
        if not await self._claims.seize(*claim, now, now - _DOUBLE_TAP):
            return Delivery.TOO_FAST
        try:
            await first()
            delivery = await self._deliver(
                await self.bulletins.of(server, calendar.today.day), scheduled=False
            )
        finally:
            if delivery not in (Delivery.SENT, Delivery.UNSURE):
                await (
                    self._claims.unseize(*claim, now - ONE_DAY)
                    if was_settled
                    else self._claims.release(*claim)
                )
        return delivery

    async def players_changed(self, server_id: int) -> None:
        """Bring posts and the champion role into line with who is hidden."""
        today = (await self._days.calendar()).today.day
        await self._live.mark_stale(KIND, [subject_of(server_id, day) for day in (today - ONE_DAY, today)])
        await self.roles.look_again(server_id)

    @asynccontextmanager
    async def erasing(self, player_id: int) -> AsyncIterator[None]:
        """Around an erasure: the player leaves the posts, and their role goes to whoever came next."""
        entered = await self._entries.servers_of_player(player_id)
        await self.roles.take_from(player_id)
        yield
        for server_id in entered:
            await self.players_changed(server_id)

    async def _show(self, game: Game) -> None:
        if day := game.day:
            entered = await self._entries.servers_of(game.id)
            await self._live.mark_stale(KIND, [subject_of(server_id, day) for server_id in entered])

    async def _deliver(self, bulletin: Bulletin, *, scheduled: bool) -> Delivery:
        sent, server = await self._send(bulletin, scheduled), bulletin.server
        if isinstance(sent, Delivery):
            return sent
        subject = subject_of(server.server_id, bulletin.day)
        message = LiveMessage(
            kind=KIND,
            subject=subject,
            server_id=server.server_id,
            channel_id=server.channel_id or 0,
            message_id=sent,
        )
        await self._live.track(message, _LIFETIME)
        if bulletin.crowns or server.post_failed:
            crowned_on = bulletin.day if bulletin.crowns else server.crowned_on
            await self._servers.change(server.server_id, post_failed=False, crowned_on=crowned_on)
        # Whoever finished while it was on its way found no message to mark.
        if await self.bulletins.finished(server.server_id, bulletin.day) != bulletin.finished:
            await self._live.mark_stale(KIND, [subject])
        return Delivery.SENT
