"""Players' preferences, and the export and erasure of all that names a player."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, delete, select

from bot.storage.database import Database
from bot.storage.records import Preferences
from bot.storage.tables import metadata, players, spent_tries

# Found, not listed, so that a new table cannot be forgotten. `games` comes first, as it does in a move.
_PERSONAL = [table for table in metadata.tables.values() if "player_id" in table.c]
_PREFERENCES = select(players).where(players.c.player_id == bindparam("player"))


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, player_id: int) -> Preferences:
        row = await self._database.row(_PREFERENCES, {"player": player_id})
        return Preferences(**row) if row else Preferences(player_id)

    async def change(self, player_id: int, **changes: str | bool) -> None:
        await self._database.write(self._database.upsert(players, asdict(Preferences(player_id)), changes))

    async def export(self, player_id: int) -> dict[str, list[dict[str, Any]]]:
        queries = {table.name: select(table).filter_by(player_id=player_id) for table in _PERSONAL}
        return {
            name: [dict(row) for row in await self._database.rows(query)] for name, query in queries.items()
        }

    async def erase(self, player_id: int, tries: Mapping[str, datetime]) -> None:
        """Delete everything of a player's, leaving the digests of `tries` until their days close."""
        async with self._database.transaction() as connection:
            for table in _PERSONAL:
                await connection.execute(delete(table).filter_by(player_id=player_id))
            for digest, closes_at in tries.items():
                values = {"digest": digest, "closes_at": closes_at}
                await connection.execute(self._database.insert_new(spent_tries, values))
        await self._database.empty_log()

    async def delete_spent_tries(self, now: datetime) -> None:
        await self._database.write(delete(spent_tries).where(spent_tries.c.closes_at <= now))
