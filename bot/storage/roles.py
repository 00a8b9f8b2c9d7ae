"""Champion roles, and who has been given one."""

from dataclasses import asdict
from datetime import date

from sqlalchemy import delete, select

from bot.storage.database import Database
from bot.storage.records.people import Holder
from bot.storage.tables.people import role_holders, servers


class RoleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def awaiting(self, monday: date) -> list[int]:
        """Return the servers whose role may not be with the champions of that week."""
        has_role = servers.c.champion_role_id.is_not(None)
        has_holders = servers.c.server_id.in_(select(role_holders.c.server_id))
        query = select(servers.c.server_id).filter_by(removed_at=None).where(has_role | has_holders)
        return await self._database.column(query.where(servers.c.role_week.is_distinct_from(monday)))

    async def holders(self, **which: int) -> set[Holder]:
        return {Holder(**row) for row in await self._database.rows(select(role_holders).filter_by(**which))}

    async def add(self, holder: Holder) -> None:
        await self._database.write(self._database.insert_new(role_holders, asdict(holder)))

    async def remove(self, holder: Holder) -> None:
        await self._database.write(delete(role_holders).filter_by(**asdict(holder)))
