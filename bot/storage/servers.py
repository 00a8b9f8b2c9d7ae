"""Servers' settings and the names of their players."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import date, datetime

from sqlalchemy import delete, select, update

from bot.storage.database import Database
from bot.storage.records import Member, Server
from bot.storage.tables import members, results, servers


class ServerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, server_id: int) -> Server:
        row = await self._database.row(select(servers).filter_by(server_id=server_id))
        return Server(**row) if row else Server(server_id)

    async def all(self) -> list[Server]:
        return [Server(**row) for row in await self._database.rows(select(servers))]

    async def change(self, server_id: int, **changes: int | date | None) -> None:
        await self._database.write(self._database.upsert(servers, asdict(Server(server_id)), changes))

    async def set_removed(self, server_ids: Collection[int], removed_at: datetime | None) -> None:
        those = update(servers).where(servers.c.server_id.in_(server_ids))
        await self._database.write(those.values(removed_at=removed_at))

    async def awaiting_post(self, day: date) -> list[Server]:
        query = select(servers).filter_by(removed_at=None)
        query = query.where(servers.c.channel_id.is_not(None), servers.c.posted_day < day)
        return [Server(**row) for row in await self._database.rows(query)]

    async def claim_post(self, server_id: int, day: date) -> bool:
        """Mark a day as posted. Of all the processes that try, one succeeds."""
        claim = update(servers).filter_by(server_id=server_id).where(servers.c.posted_day < day)
        return await self._database.write(claim.values(posted_day=day, post_failed=False))

    async def members(self, server_id: int) -> list[Member]:
        query = select(members).filter_by(server_id=server_id).order_by(members.c.name)
        return [Member(**row) for row in await self._database.rows(query)]

    async def member(self, server_id: int, player_id: int) -> Member | None:
        row = await self._database.row(select(members).filter_by(server_id=server_id, player_id=player_id))
        return Member(**row) if row else None

    async def set_hidden(self, member: Member, hidden: bool) -> None:
        which = update(members).filter_by(server_id=member.server_id, player_id=member.player_id)
        await self._database.write(which.values(hidden=hidden))

    async def delete_removed(self, removed_by: datetime) -> None:
        gone = select(servers.c.server_id).where(servers.c.removed_at <= removed_by)
        async with self._database.transaction() as connection:
            for table in (results, members, servers):
                await connection.execute(delete(table).where(table.c.server_id.in_(gone)))
