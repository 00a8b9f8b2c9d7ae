"""The games that were entered in a server, as far as that server may see them."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import select

from bot.storage.database import Database
from bot.storage.games import SELECT_GAMES
from bot.storage.records.games import SavedGame
from bot.storage.tables.games import games
from bot.storage.tables.people import members
from bot.storage.tables.results import OWN, results

_SHOWN = results.join(
    members, (members.c.server_id == results.c.server_id) & (members.c.player_id == results.c.player_id)
)


class EntryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def keys(self, server_id: int, keys: Sequence[str], day: date) -> list[str]:
        """Return which of these games anybody entered on a day."""
        query = select(results.c.key).filter_by(server_id=server_id, day=day).where(results.c.key.in_(keys))
        entered = await self._database.column(query.distinct())
        return [key for key in keys if key in entered]

    async def games(
        self, server_id: int, key: str, day: date, player_id: int | None = None
    ) -> list[SavedGame]:
        """Return the games of all players who are not hidden, or of one."""
        entered = select(results.c.game_id).select_from(_SHOWN).where(~members.c.hidden, results.c.moves > 0)
        entered = entered.where(results.c.server_id == server_id, results.c.key == key, results.c.day == day)
        if player_id is not None:
            entered = entered.where(results.c.player_id == player_id)
        return [
            SavedGame(**row) for row in await self._database.rows(SELECT_GAMES.where(games.c.id.in_(entered)))
        ]

    async def servers_of(self, game_id: str) -> list[int]:
        query = select(results.c.server_id).filter_by(game_id=game_id)
        return [server_id for server_id in await self._database.column(query) if server_id != OWN]

    async def servers_of_player(self, player_id: int) -> list[int]:
        query = select(results.c.server_id).filter_by(player_id=player_id).distinct()
        return [server_id for server_id in await self._database.column(query) if server_id != OWN]
