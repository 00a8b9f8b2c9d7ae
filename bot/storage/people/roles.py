"""Champion roles, and who has been given one."""

from dataclasses import asdict
from datetime import date

from sqlalchemy import delete, select, update

from bot.storage.engine.database import Database, Write
from bot.storage.people.records import Holder, Holding
from bot.storage.people.tables import role_holders, servers


class RoleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def awaiting(self, monday: date) -> list[int]:
        """Return the servers whose role may not be with the champions of that week."""
        has_role = servers.c.champion_role_id.is_not(None)
        has_holders = servers.c.server_id.in_(select(role_holders.c.server_id))
        query = select(servers.c.server_id).filter_by(removed_at=None).where(has_role | has_holders)
        return await self._database.column(query.where(servers.c.role_week.is_distinct_from(monday)))

    async def holders(self, **which: int) -> dict[Holder, Holding]:
        rows = map(dict, await self._database.rows(select(role_holders).filter_by(**which)))
        return {
            Holder(row["server_id"], row["player_id"], row["role_id"]): Holding(row["state"]) for row in rows
        }

    def putting(self, holder: Holder, state: Holding) -> Write:
        return Write(self._database.upsert(role_holders, asdict(holder), {"state": state}))

    def changing(self, holder: Holder, before: Holding, after: Holding | None) -> Write:
        """Change a holder's state, or with None forget them, unless it has changed since it was read."""
        change = update(role_holders).values(state=after) if after else delete(role_holders)
        return Write(change.filter_by(**asdict(holder), state=before))
