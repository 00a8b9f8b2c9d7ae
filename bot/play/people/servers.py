"""What admins set for a server, and what becomes of one the bot has left."""

from collections.abc import Callable
from datetime import date, timedelta

from bot.play.base.clock import Clock
from bot.play.base.days import ONE_DAY, Days
from bot.play.base.refusals import RefusalError
from bot.storage.records import Member, Server
from bot.storage.store import Store

KEEP_AFTER_REMOVAL = timedelta(days=30)


class Servers:
    def __init__(self, store: Store, clock: Clock, days: Days) -> None:
        self._servers = store.servers
        self._clock = clock
        self._days = days

    async def get(self, server_id: int) -> Server:
        return await self._servers.get(server_id)

    async def members(self, server_id: int) -> list[Member]:
        return await self._servers.members(server_id)

    async def post_in(self, server_id: int, channel_id: int | None) -> None:
        """Choose the daily post's channel, or none. A post newly turned on starts at the next close."""
        if (await self.get(server_id)).channel_id is None:
            await self._servers.change(server_id, posted_day=(await self._days.calendar()).last_closed)
        await self._servers.change(server_id, channel_id=channel_id, post_failed=False)

    async def set_role(self, server_id: int, role_id: int | None) -> None:
        await self._servers.change(server_id, role_id=role_id)

    async def set_private_practice(self, server_id: int, private: bool) -> None:
        await self._servers.change(server_id, private_practice=private)

    async def set_hidden(self, member: Member, hidden: bool) -> None:
        await self._servers.set_hidden(member, hidden)

    async def find_member(self, server_id: int, who: str) -> Member:
        """Return a player, given by id, mention or stored name, who may have left the server."""
        members, wanted = await self.members(server_id), who.strip().casefold()
        found = [member for member in members if str(member.player_id) == wanted.strip("<@!>")]
        found = found or [
            member for member in members if member.name.casefold() in (wanted, wanted.lstrip("@"))
        ]
        if len(found) != 1:
            cause = (
                "Several players here have that name." if found else "Nobody of that name has a result here."
            )
            raise RefusalError(f"{cause} Pick the player from the list.")
        return found[0]

    async def awaiting_post(self, day: date) -> list[Server]:
        return await self._servers.awaiting_post(day)

    async def claim_post(self, server_id: int, day: date) -> bool:
        return await self._servers.claim_post(server_id, day)

    async def release_post(self, server_id: int, day: date) -> None:
        """Give back a claim whose post certainly did not reach Discord."""
        await self._servers.change(server_id, posted_day=day - ONE_DAY)

    async def note_failed_post(self, server_id: int, *, channel_gone: bool) -> None:
        forget = {"channel_id": None} if channel_gone else {}
        await self._servers.change(server_id, post_failed=True, **forget)

    async def set_present(self, server_id: int, present: bool) -> None:
        await self._servers.set_removed([server_id], None if present else self._clock())

    async def catch_up(self, is_present: Callable[[int], bool], is_ours: Callable[[int], bool]) -> None:
        """Note which of this process's servers added or removed the bot while it was not connected."""
        for server in await self._servers.all():
            here = is_present(server.server_id)
            if is_ours(server.server_id) and here != (server.removed_at is None):
                await self.set_present(server.server_id, here)
