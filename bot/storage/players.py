"""Players' preferences, and the export and erasure of all that names a player."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import asdict

from sqlalchemy import RowMapping, bindparam, delete, select

from bot.storage.database import Database, Write
from bot.storage.records.people import Preferences
from bot.storage.tables import metadata
from bot.storage.tables.people import players

# Found, not listed, so that a new table cannot be forgotten. `games` comes first, as it does in a move.
_PERSONAL = [table for table in metadata.tables.values() if "player_id" in table.c]
_PREFERENCES = select(players).where(players.c.player_id == bindparam("player"))


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, player_id: int) -> Preferences:
        row = await self._database.row(_PREFERENCES, {"player": player_id})
        return Preferences(**row) if row else Preferences(player_id)

    async def change(self, player_id: int, **changes: object) -> None:
        await self._database.write(self._database.upsert(players, asdict(Preferences(player_id)), changes))

    def rows_of(self, player_id: int) -> dict[str, AsyncGenerator[RowMapping, None]]:
        """Return a stream of a player's rows for each table. A stream reads nothing until it is used."""
        return {
            table.name: self._database.stream(select(table).filter_by(player_id=player_id))
            for table in _PERSONAL
        }

    async def erase(self, player_id: int, marks: Sequence[Write]) -> None:
        """Delete everything of a player's, and leave `marks` in the same transaction."""
        deleting = [Write(delete(table).filter_by(player_id=player_id)) for table in _PERSONAL]
        await self._database.apply(*deleting, *marks)
